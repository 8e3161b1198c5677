import type { Result } from '../../model/report/report.ts';
import { decidingCase, isRedacted } from '../../model/report/result.ts';
import { shownCommand } from '../shared/shell.ts';

/** The flags of `judge run` that `judge profile` needs to find the same solution, and to give it the same time. */
export interface RepeatedFlags {
  readonly directory?: string;
  readonly problem?: readonly string[];
  readonly timeScale?: number;
}

/** Points to `judge profile` for the first TLE that was not expected. The command is never wrapped, so that it can be pasted. */
export function profileAdviceLines(results: readonly Result[], flags: RepeatedFlags): string[] {
  const slow = results.find(({ verdict, expected }) => verdict === 'TLE' && !expected.includes('TLE'));
  const run = slow && decidingCase(slow.cases);
  if (!slow || !run || isRedacted(run)) return [];
  const words = [
    ...(flags.directory === undefined ? [] : ['-C', flags.directory]),
    ...['profile', slow.solution, '--case', run.name],
    ...(flags.problem?.length ? ['--problem', slow.problem] : []),
    ...(flags.timeScale === undefined ? [] : ['--time-scale', String(flags.timeScale)]),
  ];
  return ['To see where the time goes:', `  ${shownCommand(['judge', ...words])}`];
}
