import { groupBy } from '../group-by.ts';
import type { CaseResult, Mistake, Result } from '../report/report.ts';
import { compareText, decidingCase } from '../report/result.ts';

/** Groups the students who first fail on the same case in the same way. The largest group comes first. */
export function findMistakes(results: readonly Result[]): Mistake[] {
  const failures = results.flatMap(({ problem, student, solution, verdict, cases }) => {
    const first = verdict === 'JE' ? undefined : decidingCase(cases);
    return first && student !== undefined ? { problem, student, solution, first } : [];
  });
  const alike = groupBy(failures, ({ problem, first }) => JSON.stringify([problem, first.name, wayOf(first)]));
  return [...alike.values()]
    .flatMap(([one, ...others]): Mistake[] => {
      // A team's members share one solution, and one solution makes no common mistake.
      if (!one || others.every(({ solution }) => solution === one.solution)) return [];
      const students = [one, ...others].map(({ student }) => student).sort(compareText);
      return [{ problem: one.problem, case: one.first.name, verdict: one.first.verdict, students }];
    })
    .sort((a, b) => b.students.length - a.students.length || compareText(keyOf(a), keyOf(b)));
}

/** Two failures are alike if they printed the same, or threw the same exception at whatever line. */
function wayOf({ verdict, outputHash, message, location }: CaseResult): string[] {
  if (verdict === 'WA' || verdict === 'PE') return [verdict, outputHash ?? message];
  if (verdict !== 'RE') return [verdict];
  return [verdict, location ? message.replace(`${location.file}:${location.line}`, '') : message];
}

function keyOf({ problem, students }: Mistake): string {
  return `${problem}\n${students[0]}`;
}
