import { needsAttention } from '../model/class/status.ts';
import type { Report } from '../model/report/report.ts';
import { expectationOf } from '../model/report/result.ts';

export const EXIT = { ok: 0, attention: 1, badInput: 2, judgeError: 3, interrupted: 130 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

export function exitCodeOf({ results, students, assignment }: Report): ExitCode {
  const expectations = new Set(results.map(expectationOf));
  if (expectations.has('error')) return EXIT.judgeError;
  // In a class, a failing verdict is an ordinary grade, and does not need the teacher's attention.
  // Blank marks leave the grades unfinished, but they are to be expected in a dry run.
  const isUnmarked = !assignment?.dryRun && students?.some(({ status }) => status === 'unmarked');
  const needsLook = students
    ? isUnmarked || students.some(needsAttention) || assignment?.files.some(({ fate }) => fate === 'unmatched')
    : expectations.has('unexpected');
  return needsLook ? EXIT.attention : EXIT.ok;
}
