import type { Invocation } from '../executor/executor.ts';
import { messageOf } from '../model/diagnostic.ts';
import { groupBy } from '../model/group-by.ts';
import type { Problem, Solution, Source } from '../model/problem.ts';
import type { Result } from '../model/report/report.ts';
import type { ProblemPrograms } from './problem-programs/programs.ts';

/** A student was asked for the part that a driver calls, so their file must not be graded as a whole program. */
export function requireDriver({ student, language }: Solution, { id, drivers, callee }: Problem): void {
  if (student === undefined || !drivers || callee || drivers[language]) return;
  throw new Error(
    `The problem has no driver for ${language}. Add "driver: { ${language}: PATH }" to problems/${id}.yaml, or give this student a score in the assignment file.`,
  );
}

/** Builds the reference with the same driver as this source, if there is one. A failure means the driver is wrong. */
export async function buildDriverReference(source: Source, programs: ProblemPrograms): Promise<Invocation | undefined> {
  const { referenceProgram } = programs.problem;
  if (!source.driver || referenceProgram?.readSource().language !== source.language) return undefined;
  return programs.invoke('reference', referenceProgram).catch((error: unknown) => {
    throw driverError(source, programs.problem, messageOf(error));
  });
}

export function driverError({ language }: Source, { drivers }: Problem, cause: string): Error {
  return new Error(`The driver ${drivers?.[language]?.path} fails with the reference too. Fix one of them.\n${cause}`);
}

/** Without a reference in its language, only the results can show that a driver is wrong or missing. */
export function warnOfDrivers(problems: readonly Problem[], results: readonly Result[]): string[] {
  const byProblem = groupBy(results, ({ problem }) => problem);
  return problems.flatMap(({ id, drivers, callee }) => {
    if (!drivers) return [];
    const scored = (byProblem.get(id) ?? []).filter(
      // In a class, such results become judge errors.
      ({ score, expected, student }) => score !== null && expected.includes('AC') && student === undefined,
    );
    return [...groupBy(scored, ({ language }) => language)].flatMap(([language, own]) => {
      if (own.some(({ cases }) => cases.some(({ verdict }) => verdict === 'AC'))) return [];
      const lead = `No ${language} solution of ${id} passes any case.`;
      const driver = drivers[language];
      if (driver) return `${lead} Check its driver, ${driver.path}, with a solution that you trust.`;
      return callee ? [] : `${lead} The problem has no driver for ${language}, so they were run as whole programs.`;
    });
  });
}
