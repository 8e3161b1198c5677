// Wording for the result of `judge check`. The strings hold users' text, which each format must escape.
import {
  blocks,
  type ChangedAnswers,
  type CheckedSolution,
  type CheckReport,
  type CheckStatus,
  checkStatusOf,
  lostCases,
} from '../../model/commands/check.ts';
import type { Expectation } from '../../model/report/result.ts';
import { counted, formatTime } from '../../model/units.ts';
import { caseMovesOf, scoreMoveOf, verdictMoveOf } from './changes.ts';
import type { Summary } from './outline.ts';
import type { View } from './view.ts';

export interface CheckRow {
  readonly label: string;
  readonly tone: Expectation;
  readonly path: string;
  /** True if `path` is a phrase, and names no file. */
  readonly isPhrase?: boolean;
  readonly details: readonly string[];
}

const MAX_NAMES = 8;
const STATUS_LABELS: Readonly<Record<CheckStatus, readonly [string, Expectation]>> = {
  error: ['judge error', 'error'],
  worse: ['worse', 'unexpected'],
  new: ['new failure', 'unexpected'],
  old: ['old failure', 'undecided'],
  affected: ['affected', 'undecided'],
  undecided: ['unfinished', 'undecided'],
  fixed: ['fixed', 'expected'],
  fine: ['as expected', 'expected'],
};

/** The rows that make the check fail come first. */
export function checkRowsOf(check: CheckReport, view: View): CheckRow[] {
  const { checked, changedAnswers, removedSolutions, removedCases, unlisted = [] } = check;
  const removed = (path: string, details: string[]): CheckRow => ({
    label: 'removed',
    tone: 'undecided',
    path,
    details,
  });
  return [
    ...changedAnswers.map(answersRowOf),
    ...checked.toSorted((a, b) => Number(blocks(b)) - Number(blocks(a))).map((one) => rowOf(one, view)),
    ...unlisted
      .slice(0, MAX_NAMES)
      .map((path): CheckRow => ({ label: 'not judged', tone: 'undecided', path, details: [] })),
    ...removedSolutions.map((path) => removed(path, [])),
    ...removedCases.map(({ problem, names }) => ({
      ...removed(`${counted(names.length, 'case')} of problem ${problem}`, [listOf(names)]),
      isPhrase: true,
    })),
  ];
}

export function checkSummaryOf({ checked, changedAnswers, unchanged, unlisted = [] }: CheckReport): Summary {
  const statuses = checked.map(checkStatusOf);
  const blocking = checked.filter(blocks).length;
  const counts = `${checked.length} judged, ${unchanged} unchanged`;
  if (statuses.includes('error'))
    return { expectation: 'error', text: `The judge failed, so the check is not passed (${counts})` };
  if (changedAnswers.length > 0) {
    const problems = counted(changedAnswers.length, 'problem');
    const others = blocking > 0 ? `, and for ${counted(blocking, 'solution')}` : '';
    return {
      expectation: 'unexpected',
      text: `Check failed for the changed answers of ${problems}${others} (${counts})`,
    };
  }
  if (blocking > 0)
    return { expectation: 'unexpected', text: `Check failed for ${counted(blocking, 'solution')} (${counts})` };
  if (statuses.includes('undecided')) return { expectation: 'undecided', text: `The check did not finish (${counts})` };
  if (unlisted.length > 0) {
    const text = `The check left out ${counted(unlisted.length, 'changed file')}. Nothing else got worse (${counts})`;
    return { expectation: 'undecided', text };
  }
  if (checked.length + unchanged === 0) return { expectation: 'expected', text: 'There is no solution to judge' };
  return { expectation: 'expected', text: `Nothing got worse (${counts})` };
}

function answersRowOf({ reference, names }: ChangedAnswers): CheckRow {
  const details = [
    `the reference gives other answers than at the base to ${counted(names.length, 'case')}: ${listOf(names)}`,
    'if the new answers are right, write each as the "output" of its case',
  ];
  return { label: 'new answers', tone: 'unexpected', path: reference, details };
}

function listOf(names: readonly string[]): string {
  return [...names.slice(0, MAX_NAMES), ...(names.length > MAX_NAMES ? ['…'] : [])].join(', ');
}

function rowOf(checked: CheckedSolution, view: View): CheckRow {
  const { result, before, slowdown } = checked;
  const status = checkStatusOf(checked);
  const isSlow = slowdown && (slowdown.blocks ? !blocks({ ...checked, slowdown: undefined }) : status === 'fine');
  const [label, tone] = isSlow
    ? (['slower', slowdown.blocks ? 'unexpected' : 'undecided'] as const)
    : STATUS_LABELS[status];
  const change = { direction: 'moved', result, before, flips: lostCases(checked), times: [] } as const;
  const details = [
    `${verdictMoveOf(change, view)}; score ${scoreMoveOf(change)}`,
    ...(before && before.solution !== result.solution ? [`renamed from ${before.solution}`] : []),
    ...(status === 'new' && before ? ['the base could not be judged, so this failure counts as new'] : []),
    ...(status === 'affected' ? ['its verdict changed only where the answers changed'] : []),
    ...(status === 'worse' ? caseMovesOf(change, view) : []),
  ];
  if (slowdown) {
    const { caseName, beforeMs, afterMs } = slowdown;
    const times = `${formatTime(beforeMs)} → ${formatTime(afterMs)}`;
    const cause = slowdown.blocks ? 'past --max-slowdown' : 'warning';
    details.push(`${cause}: case ${caseName} is ${(afterMs / Math.max(0.1, beforeMs)).toFixed(1)}× slower, ${times}`);
  }
  return { label, tone, path: result.solution, details };
}
