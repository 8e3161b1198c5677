// Wording for a class's report. The strings hold users' text, which each format must escape.

import { classMessages } from '../../messages/pages/class.ts';
import type { Assignment, FileRecord, Mark, Student } from '../../model/class/class.ts';
import { studentLabel } from '../../model/class/named.ts';
import type { SimilarPair } from '../../model/class/similarity.ts';
import type { RankedCase, Spread } from '../../model/class/statistics.ts';
import { needsAttention, STATUSES } from '../../model/class/status.ts';
import type { Report, Result } from '../../model/report/report.ts';
import { roundScore } from '../../model/score.ts';
import { causeOf, createLookup, type Summary } from './outline.ts';
import type { View } from './view.ts';

export const NO_SCORE = '–';

const findMark = createLookup(({ problem }: Mark) => problem);
const findResult = createLookup(({ problem }: Result) => problem);

export function classSummaryOf(report: Report, view: View = {}): Summary {
  const say = classMessages(view);
  const { students = [], results, complete } = report;
  const parts = STATUSES.flatMap((status) => {
    const count = students.filter((student) => student.status === status).length;
    if (count === 0) return [];
    return status === 'error' ? say.withError(count) : say.withStatus(count, statusOf({ status }, report, view));
  });
  const unlisted = students.filter((student) => student.unlisted).length;
  const unmatched = filesOf(report, 'unmatched').length;
  const text = [
    [say.students(students.length), parts.join(', ')].filter(Boolean).join(': '),
    ...(unlisted > 0 ? [say.unlistedCount(unlisted)] : []),
    ...(unmatched > 0 ? [say.unmatchedCount(unmatched)] : []),
  ].join('; ');
  const isUnmarked = !isDryRun(report) && students.some(({ status }) => status === 'unmarked');
  if (unmatched > 0 || isUnmarked || students.some(needsAttention) || results.some(({ verdict }) => verdict === 'JE'))
    return { expectation: 'error', text };
  return { expectation: students.length > 0 && (complete || isDryRun(report)) ? 'expected' : 'undecided', text };
}

export function isDryRun({ assignment }: Report): boolean {
  return assignment?.dryRun === true;
}

export function statusOf({ status }: Pick<Student, 'status'>, report: Report, view: View = {}): string {
  return classMessages(view).kinds[status === 'graded' && isDryRun(report) ? 'ready' : status];
}

export function problemIdsOf({ assignment, problems }: Report): string[] {
  return assignment?.problems ?? problems.map(({ id }) => id);
}

export function markOn({ marks }: Student, problem: string): Mark | undefined {
  return findMark(marks, problem);
}

export function resultOn(results: readonly Result[], problem: string): Result | undefined {
  return findResult(results, problem);
}

export function filesOf({ assignment }: Report, fate: FileRecord['fate']): FileRecord[] {
  return assignment?.files.filter((file) => file.fate === fate) ?? [];
}

/** A team's file has a record for each member, and counts once. */
export function countFiles(files: readonly FileRecord[]): number {
  return new Set(files.map(({ path }) => path)).size;
}

export function fileCountsOf(report: Report, view: View = {}): string {
  const say = classMessages(view);
  const counts = (['used', 'ignored', 'unmatched'] as const).map((fate) =>
    say.fates[fate](countFiles(filesOf(report, fate))),
  );
  return `${say.fileCount(countFiles(report.assignment?.files ?? []))}: ${counts.join(', ')}`;
}

/** Shows a score, or both scores ("100 → 80") where the policy changed the judge's score. */
export function scoreText(raw: number | null, final: number | null): string {
  return raw === final ? String(final ?? NO_SCORE) : `${raw ?? NO_SCORE} → ${final ?? NO_SCORE}`;
}

/** The word that is shown in place of a verdict where a mark has no result. */
export function stateText(mark: Mark | undefined, view: View = {}): string {
  const state = mark?.state ?? 'absent';
  return state === 'found' ? '' : classMessages(view).kinds[state === 'absent' ? 'none' : state];
}

/** The late penalty, such as "20%". It is undefined unless it lowered a score or, in a dry run, will lower one. */
export function penaltyText({ penalty, marks }: Student): string | undefined {
  const isTaken = marks.some(({ overridden, state, rawScore, score }) => {
    if (overridden) return false;
    return rawScore === null ? state === 'found' : score !== rawScore;
  });
  return penalty > 0 && isTaken ? `${roundScore(100 * penalty)}%` : undefined;
}

export function hasOverride({ marks }: Student): boolean {
  return marks.some(({ overridden }) => overridden);
}

export function lateText(student: Student, view: View = {}): string {
  const say = classMessages(view);
  if (!student.late) return '';
  const penalty = penaltyText(student);
  const late = student.lateDays ? say.daysLate(student.lateDays) : say.kinds.late;
  if (!penalty) return late;
  return hasOverride(student) ? say.penaltyExceptOverrides(late, penalty) : say.penalty(late, penalty);
}

/** Notes on a student: lateness, manual marks, absence from the roster, and overrides. The status is not among them. */
export function notesOf(student: Student, view: View = {}): string[] {
  const say = classMessages(view);
  const { unlisted, reason = '' } = student;
  const overridden = hasOverride(student) ? say.override : '';
  const decision = [overridden, causeOf({ message: reason })].filter(Boolean).join(': ');
  const manual = student.manual?.flatMap(({ name, score }) => (score === null ? [] : `${name} ${score}`)) ?? [];
  const adjust = student.adjust ? say.adjust(`${student.adjust > 0 ? '+' : ''}${student.adjust}`) : '';
  return [lateText(student, view), ...manual, adjust, unlisted ? say.notOnRoster : '', decision].filter(Boolean);
}

export function gradeText({ status, total }: Pick<Student, 'status' | 'total'>, view: View = {}): string {
  return String(total ?? classMessages(view).kinds[status]);
}

/** Lists the students whose grade changed when the class was graded again. */
export function movesOf(
  { students = [] }: Report,
  view: View = {},
): { student: string; subject: string; move: string }[] {
  return students.flatMap((student) =>
    student.previous
      ? {
          student: student.id,
          subject: studentLabel(student),
          move: `${gradeText(student.previous, view)} → ${gradeText(student, view)}`,
        }
      : [],
  );
}

export function spreadText({ mean, median, lowest, highest }: Spread, view: View = {}): string {
  return classMessages(view).spreadText(mean, median, lowest, highest);
}

export function rateText({ passed, ran, unreached }: RankedCase, view: View = {}): string {
  const say = classMessages(view);
  return unreached > 0 ? `${say.rateText(passed, ran)}, ${say.unreached(unreached)}` : say.rateText(passed, ran);
}

/** The percentage is rounded down, so that 100% means all. */
export function percent(share: number): string {
  return `${Math.floor(roundScore(100 * share))}%`;
}

export function createPairNamer({ students = [] }: Report): (pair: SimilarPair) => [string, string] {
  const labels = new Map(students.map((student) => [student.id, studentLabel(student)]));
  return ({ left, right }) => [labels.get(left.student) ?? left.student, labels.get(right.student) ?? right.student];
}

/** Says so if the two solutions of a pair have the same code. */
export function likenessOf(
  { problem, left, right }: SimilarPair,
  { similarity }: Report,
  view: View = {},
): string | undefined {
  const groups = (similarity?.copies ?? []).filter(
    (group) => group.problem === problem && [left, right].every(({ student }) => group.students.includes(student)),
  );
  return groups.length > 0 ? classMessages(view).likeness(groups.some(({ exact }) => exact)) : undefined;
}

/** Whether a line of one solution in the pair, counted from 1, lies in a matching passage. */
export function isInPassage({ passages }: SimilarPair, side: 'left' | 'right', line: number): boolean {
  return passages.some(({ [side]: [first, last] }) => first <= line && line <= last);
}

export function assignmentHeading({ title, input }: Assignment): string {
  return title ? `${title} · ${input}` : input;
}
