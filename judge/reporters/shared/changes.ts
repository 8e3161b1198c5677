// Wording for a comparison of two reports. The strings hold users' text, which each format must escape.

import { studentLabel } from '../../model/class/named.ts';
import { type Change, type Comparison, DIRECTIONS, type Direction } from '../../model/report/compare.ts';
import type { CasePair } from '../../model/report/match-cases.ts';
import type { Result } from '../../model/report/report.ts';
import { type Expectation, expectationOf } from '../../model/report/result.ts';
import { counted, formatTime } from '../../model/units.ts';
import { gradeText } from './class-outline.ts';
import { remarkOf } from './outline.ts';
import { type View, verdictLabel } from './view.ts';

const MAX_CASES = 5;

export function gradeMovesOf({ grades = [] }: Comparison): { subject: string; move: string }[] {
  return grades.map(({ student, before, after }) => ({
    subject: studentLabel(student),
    move: [before, after].map((side) => (side ? gradeText(side) : 'not listed')).join(' → '),
  }));
}

export function changesSummaryOf({ changes, unchanged, grades = [] }: Comparison): string {
  if (changes.length + grades.length === 0) return `Nothing moved in ${counted(unchanged, 'solution')}`;
  const count = (wanted: Direction): number => changes.filter(({ direction }) => direction === wanted).length;
  const parts = DIRECTIONS.filter(count).map((direction) => `${count(direction)} ${direction}`);
  const solutions = [...parts, ...(unchanged > 0 ? [`${unchanged} unchanged`] : [])].join(', ');
  return grades.length > 0 ? `${counted(grades.length, 'grade')} moved; solutions: ${solutions || 'none'}` : solutions;
}

/** The expectation whose symbol and colour show this change. */
export function toneOf({ direction, result }: Change): Expectation {
  if (direction === 'worse') return 'unexpected';
  if (direction === 'better') return 'expected';
  const expectation = expectationOf(result);
  return direction !== 'removed' && (direction === 'new' || expectation === 'error') ? expectation : 'undecided';
}

/** Describes the change of verdict, such as "AC → WA, expected AC". */
export function verdictMoveOf(change: Change, view: View): string {
  const move = moveOf(change, ({ verdict }) => verdictLabel(verdict, view));
  return [move, remarkOf(change.result)].filter(Boolean).join(', ');
}

export function scoreMoveOf(change: Change): string {
  return moveOf(change, ({ score, maxScore }) => (score === null ? 'none' : `${score}/${maxScore}`));
}

/** Lists a few cases whose verdict changed, then a few whose time changed. */
export function caseMovesOf({ flips, times }: Change, view: View): string[] {
  const list = (pairs: readonly CasePair[], show: (run: CasePair['after']) => string): string[] => [
    ...pairs.slice(0, MAX_CASES).map(({ before, after }) => `case ${after.name}: ${show(before)} → ${show(after)}`),
    ...(pairs.length > MAX_CASES ? [`and ${counted(pairs.length - MAX_CASES, 'more case')}`] : []),
  ];
  return [
    ...list(flips, ({ verdict }) => verdictLabel(verdict, view)),
    ...list(times, ({ cpuMs }) => formatTime(cpuMs)),
  ];
}

function moveOf({ before, result }: Change, show: (result: Result) => string): string {
  return before && show(before) !== show(result) ? `${show(before)} → ${show(result)}` : show(result);
}
