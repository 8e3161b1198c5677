import { feedbackMessages } from '../../messages/pages/feedback.ts';
import type { Student } from '../../model/class/class.ts';
import { roundScore, sum } from '../../model/score.ts';
import type { View } from './view.ts';

/** One step from the judge's scores to a student's total. */
export interface TotalLine {
  /** `override` is a problem whose score the teacher set. `floor` brings a total that is below 0 back to 0. */
  readonly kind: 'problem' | 'override' | 'penalty' | 'manual' | 'adjust' | 'floor';
  /** The id of the problem, or the name of the manual mark. */
  readonly name?: string;
  readonly points: number;
  readonly maxPoints?: number;
}

/** Explains a total line by line. The lines add up to it. A student with no total has none. */
export function totalLinesOf({ total, marks, manual = [], adjust }: Student): TotalLine[] {
  if (total === null) return [];
  const judged = marks.filter(({ overridden }) => !overridden);
  const penalty = roundScore(sum(judged.map(({ score, rawScore }) => (score ?? 0) - (rawScore ?? 0))));
  const lines: TotalLine[] = [
    ...marks.map(({ problem, overridden, score, rawScore, maxScore }): TotalLine => {
      const points = (overridden ? score : rawScore) ?? 0;
      return { kind: overridden ? 'override' : 'problem', name: problem, points, maxPoints: maxScore };
    }),
    ...(penalty === 0 ? [] : [{ kind: 'penalty' as const, points: penalty }]),
    ...manual.map(({ name, score, maxScore }): TotalLine => {
      return { kind: 'manual', name, points: score ?? 0, maxPoints: maxScore };
    }),
    ...(adjust ? [{ kind: 'adjust' as const, points: adjust }] : []),
  ];
  const rest = roundScore(total - sum(lines.map(({ points }) => points)));
  if (total === 0 && rest > 0) return [...lines, { kind: 'floor', points: rest }];
  // A report of format 1 rounded its total once, so the penalty takes up a difference of 0.01.
  return lines.map((line) => (line.kind === 'penalty' ? { ...line, points: roundScore(line.points + rest) } : line));
}

export function totalLineLabel(
  { kind, name = '' }: TotalLine,
  { lateDays = 0, penalty }: Student,
  view: View = {},
): string {
  const messages = feedbackMessages(view);
  return {
    problem: messages.problemLine(name),
    override: messages.overrideLine(name),
    penalty: messages.penaltyLine(roundScore(100 * penalty), lateDays),
    manual: name,
    adjust: messages.adjustLine,
    floor: messages.floorLine,
  }[kind];
}

export function totalLinePoints({ kind, points, maxPoints }: TotalLine): string {
  if (maxPoints !== undefined) return `${points} / ${maxPoints}`;
  return kind !== 'problem' && points > 0 ? `+${points}` : String(points);
}
