// What the views of a check say alike. The strings still hold users' text, which each must make safe.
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
import { COMMENT_BYTES, fitText } from '../markdown/fit.ts';
import { codeSpan, ICONS, tableRow } from '../markdown/text.ts';
import { caseMovesOf, scoreMoveOf, verdictMoveOf } from './changes.ts';
import type { View } from './view.ts';

export interface CheckRow {
  readonly label: string;
  readonly tone: Expectation;
  readonly path: string;
  readonly details: readonly string[];
}

const MAX_NAMES = 8;
const LOOKS: Readonly<Record<CheckStatus, readonly [string, Expectation]>> = {
  error: ['judge error', 'error'],
  worse: ['worse', 'unexpected'],
  new: ['new failure', 'unexpected'],
  old: ['old failure', 'undecided'],
  affected: ['affected', 'undecided'],
  undecided: ['unfinished', 'undecided'],
  fixed: ['fixed', 'expected'],
  fine: ['as expected', 'expected'],
};

/** What blocks comes first. */
export function checkRowsOf(check: CheckReport, view: View): CheckRow[] {
  const { checked, changedAnswers, removedSolutions, removedCases } = check;
  const removed = (path: string, details: string[]): CheckRow => ({
    label: 'removed',
    tone: 'undecided',
    path,
    details,
  });
  return [
    ...changedAnswers.map(answersRowOf),
    ...checked.toSorted((a, b) => Number(blocks(b)) - Number(blocks(a))).map((one) => rowOf(one, view)),
    ...removedSolutions.map((path) => removed(path, [])),
    ...removedCases.map(({ problem, names }) =>
      removed(`${counted(names.length, 'case')} of problem ${problem}`, [listOf(names)]),
    ),
  ];
}

export function checkSummaryOf({ checked, changedAnswers, unchanged }: CheckReport): {
  tone: Expectation;
  text: string;
} {
  const findings = checked.map(checkStatusOf);
  const blocking = checked.filter(blocks).length;
  const counts = `${checked.length} judged, ${unchanged} unchanged`;
  if (findings.includes('error'))
    return { tone: 'error', text: `The judge failed, so the check is not passed (${counts})` };
  if (changedAnswers.length > 0) {
    const problems = counted(changedAnswers.length, 'problem');
    const others = blocking > 0 ? `, and for ${counted(blocking, 'solution')}` : '';
    return { tone: 'unexpected', text: `Check failed for the changed answers of ${problems}${others} (${counts})` };
  }
  if (blocking > 0)
    return { tone: 'unexpected', text: `Check failed for ${counted(blocking, 'solution')} (${counts})` };
  if (findings.includes('undecided')) return { tone: 'undecided', text: `The check did not finish (${counts})` };
  if (checked.length + unchanged === 0) return { tone: 'expected', text: 'There is no solution to judge' };
  return { tone: 'expected', text: `Nothing got worse (${counts})` };
}

export function renderMarkdownCheck(check: CheckReport, view: View, maxBytes: number = COMMENT_BYTES): string {
  const rows = checkRowsOf(check, view).map(({ label, tone, path, details }) =>
    tableRow([tone === 'undecided' ? '' : ICONS[tone], label, codeSpan(path), details.map(codeSpan).join(', ')]),
  );
  return fitText(maxBytes, rows.length, (most) => {
    const table = [tableRow(['', 'Finding', 'What', 'Details']), '|---|---|---|---|', ...rows.slice(0, most)];
    const rest = most < rows.length ? `\nThere is no room for ${counted(rows.length - most, 'more row')}.\n` : '';
    return `# Check\n\n**${checkSummaryOf(check).text}**\n${most > 0 ? `\n${table.join('\n')}\n` : ''}${rest}`;
  });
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
  const finding = checkStatusOf(checked);
  const isSlow = slowdown && (slowdown.blocks ? !blocks({ ...checked, slowdown: undefined }) : finding === 'fine');
  const [label, tone] = isSlow ? (['slower', slowdown.blocks ? 'unexpected' : 'undecided'] as const) : LOOKS[finding];
  const change = { direction: 'moved', result, before, flips: lostCases(checked), times: [] } as const;
  const details = [
    `${verdictMoveOf(change, view)}; score ${scoreMoveOf(change)}`,
    ...(before && before.solution !== result.solution ? [`renamed from ${before.solution}`] : []),
    ...(finding === 'new' && before ? ['the base could not be judged, and so excuses nothing'] : []),
    ...(finding === 'affected' ? ['its verdict moved only where the answers changed'] : []),
    ...(finding === 'worse' ? caseMovesOf(change, view) : []),
  ];
  if (slowdown) {
    const { caseName, beforeMs, afterMs } = slowdown;
    const times = `${formatTime(beforeMs)} → ${formatTime(afterMs)}`;
    const cause = slowdown.blocks ? 'past --max-slowdown' : 'warning';
    details.push(`${cause}: case ${caseName} is ${(afterMs / Math.max(0.1, beforeMs)).toFixed(1)}× slower, ${times}`);
  }
  return { label, tone, path: result.solution, details };
}
