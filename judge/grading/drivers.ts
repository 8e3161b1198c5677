import type { Invocation } from '../executor/executor.ts';
import { causeOfError, MessageError } from '../messages/error.ts';
import type { Message } from '../messages/message.ts';
import { PROBLEM_FAULTS } from '../messages/problems.ts';
import { groupBy } from '../model/group-by.ts';
import type { Problem, Solution, Source } from '../model/problem.ts';
import type { Result } from '../model/report/report.ts';
import type { ProblemPrograms } from './problem-programs/programs.ts';

/** A student was asked for the part that a driver calls, so their file must not be graded as a whole program. */
export function requireDriver({ student, language }: Solution, { id, drivers, callee }: Problem): void {
  if (student === undefined || !drivers || callee || drivers[language]) return;
  throw new MessageError(PROBLEM_FAULTS.noDriver({ language, id }));
}

/** Builds the reference with the same driver as this source, if there is one. A failure means the driver is wrong. */
export async function buildDriverReference(source: Source, programs: ProblemPrograms): Promise<Invocation | undefined> {
  const { referenceProgram } = programs.problem;
  if (!source.driver || referenceProgram?.readSource().language !== source.language) return undefined;
  return programs.invoke('reference', referenceProgram).catch((error: unknown) => {
    throw driverError(source, programs.problem, causeOfError(error));
  });
}

export function driverError({ language }: Source, { drivers }: Problem, cause: Message): Error {
  return new MessageError(PROBLEM_FAULTS.driverFails({ file: drivers?.[language]?.path ?? '', cause }));
}

/** Without a reference in its language, only the results can show that a driver is wrong or missing. */
export function warnOfDrivers(problems: readonly Problem[], results: readonly Result[]): Message[] {
  const byProblem = groupBy(results, ({ problem }) => problem);
  return problems.flatMap(({ id, drivers, callee }) => {
    if (!drivers) return [];
    const scored = (byProblem.get(id) ?? []).filter(
      // In a class, such results become judge errors.
      ({ score, expected, student }) => score !== null && expected.includes('AC') && student === undefined,
    );
    return [...groupBy(scored, ({ language }) => language)].flatMap(([language, own]) => {
      if (own.some(({ cases }) => cases.some(({ verdict }) => verdict === 'AC'))) return [];

      const driver = drivers[language];
      if (driver) return PROBLEM_FAULTS.checkDriver({ language, problem: id, file: driver.path });
      return callee ? [] : PROBLEM_FAULTS.ranWhole({ language, problem: id });
    });
  });
}
