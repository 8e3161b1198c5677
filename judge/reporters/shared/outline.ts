// Wording that the formats share. The strings hold users' text, which each format must escape.

import { reportMessages } from '../../messages/pages/report.ts';
import { type NamedResult, namedResults, studentLabel } from '../../model/class/named.ts';
import { groupBy } from '../../model/group-by.ts';
import type { CaseResult, Report, Result } from '../../model/report/report.ts';
import { decidingCase, type Expectation, expectationOf, missesVerdict } from '../../model/report/result.ts';
import { formatBytes, formatTime } from '../../model/units.ts';
import { type View, verdictLabel } from './view.ts';

/** A time or memory use gets a warning when it reaches this share of its limit. */
export const NEAR_LIMIT = 0.8;

export interface Section {
  readonly problem: Report['problems'][number];
  readonly results: readonly NamedResult[];
}

export interface Summary {
  /** The worst expectation among the results. */
  readonly expectation: Expectation;
  readonly text: string;
}

type Identified = Pick<NamedResult, 'problem' | 'solution' | 'student' | 'studentName'>;

const WORST_FIRST: readonly Expectation[] = ['error', 'unexpected', 'undecided', 'expected'];
const MAX_CAUSE_LENGTH = 300;

const findProblem = createLookup(({ id }: Section['problem']) => id);

/** Finds a problem's id and title. If the report does not list the problem, its id is also its title. */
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

export function summaryOf({ results }: Report, view: View = {}): Summary {
  const messages = reportMessages(view);
  const groups = groupBy(results, expectationOf);
  const count = (expectation: Expectation): number => groups.get(expectation)?.length ?? 0;
  const expectation = WORST_FIRST.find((candidate) => groups.has(candidate));
  if (!expectation) return { expectation: 'undecided', text: messages.nothingJudged };
  if (results.every(({ verdict, finished }) => verdict === 'AC' && !finished))
    return { expectation, text: messages.allPassedChosen(results.length) };
  if (expectation === 'expected') return { expectation, text: messages.allAsExpected(results.length) };
  const parts = WORST_FIRST.filter(count).map((kind) => messages[`${kind}Count`](count(kind)));
  return { expectation, text: messages.mixed(results.length, parts.join(', ')) };
}

/** What a reader must know before trusting the figures, apart from the report's own warnings. */
export function caveatsOf(report: Report, view: View = {}): string[] {
  const { complete, chosenCases, redacted, timeScale, machine, assignment, shard } = report;
  const messages = reportMessages(view);
  if (assignment?.dryRun) return [messages.dryRun];
  return [
    shard && messages.shard(shard.index, shard.count),
    !complete && (chosenCases ? messages.chosenCases(chosenCases.join(', ')) : messages.incomplete),
    redacted && messages.redacted,
    timeScale !== 1 && messages.timeScale(timeScale),
    machine.approximate && messages.approximate,
  ].filter((caveat) => typeof caveat === 'string');
}

/** Describes the limits: in one entry, or in one entry for each set of languages that has its own limits. */
export function limitsOf(results: readonly Result[]): string[] {
  const groups = groupBy(results, ({ limits }) => `${formatTime(limits.cpuMs)}, ${formatBytes(limits.memoryBytes)}`);
  if (groups.size === 1) return [...groups.keys()];
  return [...groups].map(
    ([limits, members]) => `${[...new Set(members.map(({ language }) => language))].join(', ')}: ${limits}`,
  );
}

/** Says how many runs came from the cache, such as "all cached" or "12 of 40 runs cached". */
export function cacheUseOf(results: readonly Result[], view: View = {}): string | undefined {
  const runs = results.flatMap(({ cases }) => cases).filter(({ verdict }) => verdict !== 'SKIP');
  const cached = runs.filter((run) => run.cached).length;
  if (cached === 0) return undefined;
  const messages = reportMessages(view);
  return cached === runs.length ? messages.allCached : messages.someCached(cached, runs.length);
}

/** A result's name: its student, or the name that `expect` uses, or the whole path of a solution outside solutions/. */
export function nameOf({ problem, solution, student, studentName = '' }: Identified): string {
  if (student !== undefined) return studentLabel({ id: student, name: studentName });
  const folder = `solutions/${problem}/`;
  return solution.startsWith(folder) ? solution.slice(folder.length) : solution;
}

/** A name that is unique among the results of all problems. */
export function titleOf(result: Identified): string {
  return result.student === undefined ? result.solution : `${nameOf(result)} · ${result.problem}`;
}

/** Says how a result compares with its expected verdict. An ordinary AC and a student's finished work get no remark. */
export function remarkOf(result: Result, view: View = {}): string | undefined {
  const messages = reportMessages(view);
  const expectation = expectationOf(result);
  if (expectation === 'error') return messages.judgeError;
  if (result.verdict === 'AC' && !result.finished) return messages.chosenOnly;
  if (result.student !== undefined) return result.finished ? undefined : messages.unfinished;
  if (expectation === 'unexpected') return missedScoreOf(result, view) ?? messages.expected(result.expected);
  if (!result.finished && result.expectedScore !== undefined) return messages.unfinished;
  if (expectation === 'expected' && result.verdict !== 'AC') return messages.asExpected;
  return result.finished ? undefined : messages.unfinished;
}

/** Text such as "expected 30 points, got 100", for an unexpected result whose verdict is as expected. */
export function missedScoreOf(result: Result, view: View = {}): string | undefined {
  const { expectedScore, score } = result;
  if (expectedScore === undefined || missesVerdict(result)) return undefined;
  return reportMessages(view).expectedScore(expectedScore, score);
}

/** Sums up a result in one line, such as "WA on case n8, expected AC". */
export function headlineOf(result: Result, view: View = {}, deciding = decidingCase(result.cases)): string {
  const where = deciding ? ` on case ${deciding.name}` : '';
  const remark = remarkOf(result);
  return `${verdictLabel(result.verdict, view)}${where}${deciding ? creditNote(deciding) : ''}${remark ? `, ${remark}` : ''}`;
}

/** Text such as " (25% credit)", which follows the verdict of a partly right case. */
export function creditNote(run: Pick<CaseResult, 'credit'>, view: View = {}): string {
  const percent = creditPercentOf(run);
  return percent === undefined ? '' : ` (${reportMessages(view).credit(percent)})`;
}

/** The percentage that a partly right case earned. It never rounds to 0 or 100. */
function creditPercentOf({ credit = 0 }: Pick<CaseResult, 'credit'>): number | undefined {
  if (credit === 0 || credit === 1) return undefined;
  return Math.min(99.99, Math.max(0.01, Number((credit * 100).toFixed(2))));
}

/** The first line of a case's or a result's message, cut if it is long. */
export function causeOf({ message = '' }: Pick<Result, 'message'>): string {
  const [line = ''] = message.trim().split(/\r?\n/, 1);
  return line.length > MAX_CAUSE_LENGTH ? `${line.slice(0, MAX_CAUSE_LENGTH)}…` : line;
}

export function worstFirst(results: readonly Result[]): Result[] {
  const groups = groupBy(results, expectationOf);
  return WORST_FIRST.flatMap((expectation) => groups.get(expectation) ?? []);
}

export function needsExplaining(result: Result): boolean {
  const expectation = expectationOf(result);
  return expectation === 'unexpected' || expectation === 'error';
}

/** Whether any case ran, so that the result's time and memory mean something. */
export function hasFigures({ cases }: Result): boolean {
  return cases.some(({ verdict }) => verdict !== 'SKIP');
}

/** A JE has no count of passed cases, because a reader could mistake the count for a score. */
export function passedCountOf({ verdict, cases }: Result): number | undefined {
  return verdict === 'JE' ? undefined : cases.filter((run) => run.verdict === 'AC').length;
}

export function passedNearLimit({ verdict, cpuMs, memoryBytes, limits }: Result): boolean {
  return verdict === 'AC' && (isNearLimit(cpuMs, limits.cpuMs) || isNearLimit(memoryBytes, limits.memoryBytes));
}

export function isNearLimit(value: number, limit: number): boolean {
  return value >= NEAR_LIMIT * limit;
}

/**
 * Makes a function that finds the first item with a key. A format searches one list for every problem, so each list
 * is indexed once. A list must not change after that.
 */
export function createLookup<Item>(
  keyOf: (item: Item) => string,
): (items: readonly Item[], key: string) => Item | undefined {
  const indexes = new WeakMap<readonly Item[], Map<string, Item[]>>();
  return (items, key) => {
    const index = indexes.get(items) ?? groupBy(items, keyOf);
    indexes.set(items, index);
    return index.get(key)?.[0];
  };
}
