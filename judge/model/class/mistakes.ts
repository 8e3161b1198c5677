import { groupBy } from '../group-by.ts';
import { findCompileCause } from '../report/compile-cause.ts';
import type { CaseResult, Mistake, Result } from '../report/report.ts';
import { compareText, decidingCase } from '../report/result.ts';
import { withoutOwnNames } from './own-names.ts';

/** Groups the students who first fail on one case in one way, or get one compile error. The largest group is first. */
export function findMistakes(results: readonly Result[]): Mistake[] {
  const failures = results.flatMap((result) => {
    const { problem, student, solution } = result;
    const first = firstFailureOf(result);
    return first && student !== undefined ? { problem, student, solution, first } : [];
  });
  const alike = groupBy(failures, ({ problem, first }) =>
    JSON.stringify([problem, first.name, first.verdict, first.way]),
  );
  return [...alike.values()]
    .flatMap(([one, ...others]): Mistake[] => {
      // A team's members share one solution, and one solution makes no common mistake.
      if (!one || others.every(({ solution }) => solution === one.solution)) return [];
      const students = [one, ...others].map(({ student }) => student).sort(compareText);
      return [{ problem: one.problem, case: one.first.name, verdict: one.first.verdict, students }];
    })
    .sort((a, b) => b.students.length - a.students.length || compareText(keyOf(a), keyOf(b)));
}

function firstFailureOf(result: Result): (Pick<CaseResult, 'name' | 'verdict'> & { way: string }) | undefined {
  const { verdict, cases, message = '', messageData } = result;
  if (verdict === 'CE') {
    const cause = findCompileCause(message);
    // The judge's own messages differ only in what they quote, such as the file's name.
    return { name: '', verdict, way: cause ? withoutOwnNames(cause) : (messageData?.id ?? message) };
  }
  const run = verdict === 'JE' ? undefined : decidingCase(cases);
  return run && { name: run.name, verdict: run.verdict, way: wayOf(run) };
}

/** Two failures are alike if they printed the same, or threw the same exception at whatever line and with whatever names. */
function wayOf({ verdict, outputHash, message, location }: CaseResult): string {
  if (verdict === 'WA' || verdict === 'PE') return outputHash ?? message;
  if (verdict !== 'RE') return '';
  return withoutOwnNames(location ? message.replace(`${location.file}:${location.line}`, '') : message);
}

function keyOf({ problem, students }: Mistake): string {
  return `${problem}\n${students[0]}`;
}
