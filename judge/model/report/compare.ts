import type { Student } from '../class/class.ts';
import { type NamedResult, namedResults } from '../class/named.ts';
import { type CasePair, matchCases } from './match-cases.ts';
import type { Report, Result } from './report.ts';
import { compareResults, expectationOf, hasFailed, identityOf } from './result.ts';

/** `moved` is neither worse nor better: times alone, a change that `expect` allows, or a result with no score. */
export const DIRECTIONS = ['worse', 'better', 'moved', 'new', 'removed'] as const;
export type Direction = (typeof DIRECTIONS)[number];

export interface Change {
  readonly direction: Direction;
  /** The new result, or the old one of a removed solution. */
  readonly result: NamedResult;
  /** The old result, where both reports have one. */
  readonly before?: Result;
  /** Cases that ran both times, to different verdicts. */
  readonly flips: readonly CasePair[];
  /** Cases that passed both times, in times that differ beyond noise. The largest difference is first. */
  readonly times: readonly CasePair[];
}

/** A student whose status or final total differs, or whom only one of two classes has. */
interface GradeChange {
  readonly student: Student;
  readonly before?: Student;
  readonly after?: Student;
}

export interface Comparison {
  /** The changes, sorted by problem and solution. */
  readonly changes: readonly Change[];
  readonly unchanged: number;
  /** This is given only for two classes. A policy can change a grade without changing any result. */
  readonly grades?: readonly GradeChange[];
  /** What makes the two reports hard to compare. */
  readonly caveats: readonly string[];
}

/** A time counts as changed only if it differs by this factor and by this many milliseconds. */
export const NOISE = { factor: 1.5, ms: 50 };

export function compareReports(old: Report, current: Report): Comparison {
  const olds = new Map(old.results.map((result) => [identityOf(result), result]));
  const present = new Set(current.results.map(identityOf));
  const alone = (direction: Direction, result: Result): Change => ({ direction, result, flips: [], times: [] });
  const changed = namedResults(current).flatMap((result) => {
    const before = olds.get(identityOf(result));
    return before ? (changeOf(before, result) ?? []) : alone('new', result);
  });
  const removed = namedResults(old).filter((result) => !present.has(identityOf(result)));
  return {
    changes: [...changed, ...removed.map((result) => alone('removed', result))].sort((a, b) =>
      compareResults(a.result, b.result),
    ),
    unchanged: current.results.length - changed.length,
    ...(old.students && current.students && { grades: gradeChangesOf(old.students, current.students) }),
    caveats: caveatsOf(old, current),
  };
}

export function hasRegressed({ changes }: Comparison): boolean {
  return changes.some(({ direction }) => direction === 'worse');
}

function gradeChangesOf(old: readonly Student[], current: readonly Student[]): GradeChange[] {
  const byId = (students: readonly Student[]): Map<string, Student> => new Map(students.map((one) => [one.id, one]));
  const befores = byId(old);
  const afters = byId(current);
  return [...new Map([...befores, ...afters])]
    .map(([id, student]) => ({ student, before: befores.get(id), after: afters.get(id) }))
    .filter(({ before, after }) => before?.status !== after?.status || before?.total !== after?.total);
}

function changeOf(before: Result, result: Result): Change | undefined {
  const ran = matchCases(before.cases, result.cases).filter(
    (pair) => pair.before.verdict !== 'SKIP' && pair.after.verdict !== 'SKIP',
  );
  const flips = ran.filter((pair) => pair.before.verdict !== pair.after.verdict);
  const times = ran.filter(isBeyondNoise).sort((a, b) => gapMs(b) - gapMs(a));
  const isSame =
    before.verdict === result.verdict &&
    before.score === result.score &&
    before.maxScore === result.maxScore &&
    expectationOf(before) === expectationOf(result);
  if (isSame && flips.length === 0 && times.length === 0) return undefined;
  return { direction: directionOf(before, result, flips), result, before, flips, times };
}

function directionOf(before: Result, after: Result, flips: readonly CasePair[]): Direction {
  const was = expectationOf(before);
  const is = expectationOf(after);
  if (is === 'error' || was === 'error' || is === 'undecided' || was === 'undecided') return 'moved';
  // Passing a few chosen cases does not show that a solution fails where it should, or gets the score that it should.
  const isUnproven = !after.finished && (before.verdict === 'AC' || after.expectedScore !== undefined);
  if (was !== is) return is === 'unexpected' ? 'worse' : isUnproven ? 'moved' : 'better';
  if (after.expectedScore !== undefined) return directionByScore(before, after, after.expectedScore);
  // `expect` allows the new verdict, or it is a TLE, in which cases near the limit vary from run to run.
  if (is === 'expected' && (before.verdict !== after.verdict || after.verdict === 'TLE')) return 'moved';
  const gain = shareOf(after) - shareOf(before);
  const hasLostCase = flips.some((pair) => pair.before.verdict === 'AC' && hasFailed(pair.after));
  const hasWonCase = flips.some((pair) => pair.after.verdict === 'AC');
  if (gain < 0 || hasLostCase || isBuildBroken(before, after)) return 'worse';
  return gain > 0 || hasWonCase || isBuildBroken(after, before) ? 'better' : 'moved';
}

/** A solution with an expected score gets better as it comes nearer to that score, from above or from below. */
export function directionByScore(before: Result, after: Result, expectedScore: number): Direction {
  if (before.score === null || after.score === null || before.expectedScore !== expectedScore) return 'moved';
  const gain = Math.abs(before.score - expectedScore) - Math.abs(after.score - expectedScore);
  return gain === 0 ? 'moved' : gain > 0 ? 'better' : 'worse';
}

/** A CE has no cases to compare, but it loses every case that passed before. */
function isBuildBroken(from: Result, to: Result): boolean {
  return to.verdict === 'CE' && from.cases.some(({ verdict }) => verdict === 'AC');
}

/** Gives NaN for a result with no score, so that it is neither above nor below another. */
function shareOf({ score, maxScore }: Result): number {
  return score === null ? Number.NaN : score / maxScore;
}

function isBeyondNoise(pair: CasePair): boolean {
  const { before, after } = pair;
  if (before.verdict !== 'AC' || after.verdict !== 'AC' || gapMs(pair) < NOISE.ms) return false;
  return Math.max(before.cpuMs, after.cpuMs) >= NOISE.factor * Math.min(before.cpuMs, after.cpuMs);
}

function gapMs({ before, after }: CasePair): number {
  return Math.abs(after.cpuMs - before.cpuMs);
}

function caveatsOf(old: Report, current: Report): string[] {
  return [
    !old.complete && 'The old report is incomplete.',
    !current.complete && 'The new report is incomplete.',
    (old.machine.cpu !== current.machine.cpu || old.machine.runner !== current.machine.runner) &&
      'The reports come from different machines or runners, which also moves times.',
    old.timeScale !== current.timeScale && `The time scale went from ${old.timeScale} to ${current.timeScale}.`,
    Boolean(old.redacted || current.redacted) && 'A report is redacted, so hidden cases are matched by name.',
  ].filter((caveat) => caveat !== false);
}
