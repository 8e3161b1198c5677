import type { Report } from '../model/report.ts';
import { standingOf } from '../model/result.ts';

export const EXIT = { ok: 0, attention: 1, badInput: 2, judgeError: 3, interrupted: 130 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

export function exitCodeOf({ results }: Report): ExitCode {
  const standings = new Set(results.map(standingOf));
  if (standings.has('error')) return EXIT.judgeError;
  return standings.has('unexpected') ? EXIT.attention : EXIT.ok;
}
