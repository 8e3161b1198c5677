// What the formats say alike. The strings still hold users' text, which each format must make safe.

import { type NamedResult, namedResults, studentLabel } from '../../model/class/named.ts';
import { groupBy } from '../../model/group-by.ts';
import type { CaseResult, Report, Result } from '../../model/report/report.ts';
import { decidingCase, type Expectation, expectationOf } from '../../model/report/result.ts';
import { counted, formatBytes, formatTime } from '../../model/units.ts';
import { lookupBy } from './lookup.ts';
import { type View, verdictLabel } from './view.ts';

/** From this share of a limit on, a figure is worth a warning. */
export const NEAR_LIMIT = 0.8;

export interface Section {
  readonly problem: Report['problems'][number];
  readonly results: readonly NamedResult[];
}

export interface Summary {
  /** The worst among the results. */
  readonly standing: Expectation;
  readonly text: string;
}

type Identified = Pick<NamedResult, 'problem' | 'solution' | 'student' | 'studentName'>;

const WORST_FIRST: readonly Expectation[] = ['error', 'unexpected', 'undecided', 'expected'];
const MAX_CAUSE_LENGTH = 300;

const findProblem = lookupBy(({ id }: Section['problem']) => id);

/** A problem that the report does not list has its id for a title. */
export function headingOf(problems: Report['problems'], id: string): Section['problem'] {
  return findProblem(problems, id) ?? { id, title: id };
}

/** The problems that have results, in the results' order. */
export function sectionsOf(report: Report): Section[] {
  return [...groupBy(namedResults(report), ({ problem }) => problem)].map(([id, members]) => ({
    problem: headingOf(report.problems, id),
    results: members,
  }));
}

export function summaryOf({ results }: Report): Summary {
  const groups = groupBy(results, expectationOf);
  const count = (standing: Expectation): number => groups.get(standing)?.length ?? 0;
  const standing = WORST_FIRST.find((candidate) => groups.has(candidate));
  if (!standing) return { standing: 'undecided', text: 'No solution was judged' };
  const solutions = counted(results.length, 'solution');
  if (standing === 'expected')
    return { standing, text: `${solutions}, ${results.length > 1 ? 'all ' : ''}as expected` };
  const parts = [
    count('error') && counted(count('error'), 'judge error'),
    count('unexpected') && `${count('unexpected')} unexpected`,
    count('undecided') && `${count('undecided')} undecided`,
    count('expected') && `${count('expected')} as expected`,
  ];
  return { standing, text: `${solutions}: ${parts.filter(Boolean).join(', ')}` };
}

/** What a reader must know before trusting the figures, apart from the report's own warnings. */
export function caveatsOf({ complete, redacted, timeScale, machine, assignment, shard }: Report): string[] {
  if (assignment?.dryRun) return ['This is a dry run: nothing was judged.'];
  return [
    ...(shard
      ? [`This is shard ${shard.index}/${shard.count}, a part of the work. Merge all the shards with judge report.`]
      : []),
    ...(complete ? [] : ['This report is incomplete: not every case was judged.']),
    ...(redacted ? ['This report is redacted: only samples show their data.'] : []),
    ...(timeScale === 1 ? [] : [`The time scale is ${timeScale}: the time limits shown are already multiplied by it.`]),
    ...(machine.approximate ? ['Time and memory (~) are approximate: they were sampled while programs ran.'] : []),
  ];
}

/** One entry, or one for each set of languages that has limits of its own. */
export function limitsOf(results: readonly Result[]): string[] {
  const groups = groupBy(results, ({ limits }) => `${formatTime(limits.cpuMs)}, ${formatBytes(limits.memoryBytes)}`);
  if (groups.size === 1) return [...groups.keys()];
  return [...groups].map(
    ([limits, members]) => `${[...new Set(members.map(({ language }) => language))].join(', ')}: ${limits}`,
  );
}

/** Such as "all cached" or "12 of 40 runs cached". */
export function cacheUseOf(results: readonly Result[]): string | undefined {
  const runs = results.flatMap(({ cases }) => cases).filter(({ verdict }) => verdict !== 'SKIP');
  const cached = runs.filter((run) => run.cached).length;
  if (cached === 0) return undefined;
  return cached === runs.length ? 'all cached' : `${cached} of ${runs.length} runs cached`;
}

/** Its student; else the name by which `expect` knows it, or its whole path if it lies elsewhere. */
export function nameOf({ problem, solution, student, studentName = '' }: Identified): string {
  if (student !== undefined) return studentLabel({ id: student, name: studentName });
  const folder = `solutions/${problem}/`;
  return solution.startsWith(folder) ? solution.slice(folder.length) : solution;
}

/** Tells it from the results of other problems too. */
export function titleOf(result: Identified): string {
  return result.student === undefined ? result.solution : `${nameOf(result)} · ${result.problem}`;
}

/** How a result stands to its expectation. Nothing for an ordinary AC, and a student's work has no expectation. */
export function remarkOf(result: Result): string | undefined {
  const standing = expectationOf(result);
  if (standing === 'error') return 'judge error';
  if (result.student !== undefined) return result.finished ? undefined : 'unfinished';
  if (standing === 'unexpected') return `expected ${result.expected.join(' or ')}`;
  if (standing === 'expected' && result.verdict !== 'AC') return 'as expected';
  return result.finished ? undefined : 'unfinished';
}

/** Such as "WA on case n8, expected AC". */
export function headlineOf(result: Result, view: View = {}): string {
  const deciding = decidingCase(result.cases);
  const where = deciding ? ` on case ${deciding.name}` : '';
  const remark = remarkOf(result);
  return `${verdictLabel(result.verdict, view)}${where}${deciding ? creditNote(deciding) : ''}${remark ? `, ${remark}` : ''}`;
}

/** Such as " (25% credit)", to follow a partly right case's verdict. It never rounds to all or nothing. */
export function creditNote({ credit = 0 }: Pick<CaseResult, 'credit'>): string {
  if (credit === 0 || credit === 1) return '';
  return ` (${Math.min(99.99, Math.max(0.01, Number((credit * 100).toFixed(2))))}% credit)`;
}

/** The first line of a case's or a result's message, bounded. */
export function causeOf({ message = '' }: Pick<Result, 'message'>): string {
  const [line = ''] = message.trim().split(/\r?\n/, 1);
  return line.length > MAX_CAUSE_LENGTH ? `${line.slice(0, MAX_CAUSE_LENGTH)}…` : line;
}

export function worstFirst(results: readonly Result[]): Result[] {
  const groups = groupBy(results, expectationOf);
  return WORST_FIRST.flatMap((standing) => groups.get(standing) ?? []);
}

export function needsExplaining(result: Result): boolean {
  const standing = expectationOf(result);
  return standing === 'unexpected' || standing === 'error';
}

/** Whether any case ran, so that the result's time and memory mean something. */
export function hasFigures({ cases }: Result): boolean {
  return cases.some(({ verdict }) => verdict !== 'SKIP');
}

/** None for a JE, where a count would pass for a mark. */
export function passedCountOf({ verdict, cases }: Result): number | undefined {
  return verdict === 'JE' ? undefined : cases.filter((run) => run.verdict === 'AC').length;
}

export function isNearLimit(value: number, limit: number): boolean {
  return value >= NEAR_LIMIT * limit;
}
