// Wording for a class's report. The strings hold users' text, which each format must escape.

import { type FileRecord, type Mark, needsAttention, STATUSES, type Student } from '../../model/class/class.ts';
import { studentLabel } from '../../model/class/named.ts';
import type { SimilarPair } from '../../model/class/similarity.ts';
import { type CaseRate, caseRatesOf, type Spread } from '../../model/class/statistics.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Report, Result } from '../../model/report/report.ts';
import { roundScore } from '../../model/score.ts';
import { counted } from '../../model/units.ts';
import { forbiddenItemsOf } from './forbidden.ts';
import { causeOf, createLookup, type Summary, sectionsOf } from './outline.ts';

/** A submission or file that the teacher has to look at, and how to fix it. */
interface AttentionItem {
  readonly kind: 'ambiguous' | 'error' | 'unmarked' | 'unlisted' | 'unmatched' | 'forbidden';
  readonly subject: string;
  readonly fix: string;
}

export const FOR_REVIEW =
  'These pairs are for review; nothing is deducted. Short solutions often look alike by chance.';
export const CHECK_THE_CASE = 'Check its answer and the limits. After you fix it, grade again.';
export const NO_SCORE = '–';

const findMark = createLookup(({ problem }: Mark) => problem);
const findResult = createLookup(({ problem }: Result) => problem);

const FIXES: Readonly<Record<Exclude<AttentionItem['kind'], 'forbidden'>, string>> = {
  ambiguous: 'Several files could be the solution. Name one under "entry" in the policy file.',
  error: 'It could not be read or judged. This is not a zero: grade again, or give a score in the policy file.',
  unmarked: 'A manual mark is blank, so there is no total yet. Fill in the marks sheet, and grade again.',
  unlisted: 'This student is not on the roster. Check the id, or add it to the roster.',
  unmatched: 'It matches no student or no problem. Rename it, or describe the names with --pattern.',
};

export function classSummaryOf(report: Report): Summary {
  const { students = [], results, complete } = report;
  const parts = STATUSES.flatMap((status) => {
    const count = students.filter((student) => student.status === status).length;
    return count > 0 ? `${count} ${status === 'error' ? 'with an error' : statusOf({ status }, report)}` : [];
  });
  const unlisted = students.filter((student) => student.unlisted).length;
  const unmatched = filesOf(report, 'unmatched').length;
  const text = [
    [counted(students.length, 'student'), parts.join(', ')].filter(Boolean).join(': '),
    ...(unlisted > 0 ? [`${unlisted} not on the roster`] : []),
    ...(unmatched > 0 ? [counted(unmatched, 'unmatched file')] : []),
  ].join('; ');
  const isUnmarked = !isDryRun(report) && students.some(({ status }) => status === 'unmarked');
  if (unmatched > 0 || isUnmarked || students.some(needsAttention) || results.some(({ verdict }) => verdict === 'JE'))
    return { expectation: 'error', text };
  return { expectation: students.length > 0 && (complete || isDryRun(report)) ? 'expected' : 'undecided', text };
}

export function isDryRun({ assignment }: Report): boolean {
  return assignment?.dryRun === true;
}

export function statusOf({ status }: Pick<Student, 'status'>, report: Report): string {
  return status === 'graded' && isDryRun(report) ? 'ready' : status;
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

export function fileCountsOf(report: Report): string {
  const counts = (['used', 'ignored', 'unmatched'] as const).map((fate) => `${filesOf(report, fate).length} ${fate}`);
  return `${counted(report.assignment?.files.length ?? 0, 'file')}: ${counts.join(', ')}`;
}

export function attentionItemsOf(report: Report): AttentionItem[] {
  // A student with an error already has an item. Listing their files too would hide the files that match no student.
  const listedIds = new Set<string | undefined>(
    report.students?.filter(({ status }) => status === 'error' || status === 'ambiguous').map(({ id }) => id),
  );
  const otherFiles = filesOf(report, 'unmatched').filter(({ student }) => !listedIds.has(student));
  const files = otherFiles.map(({ path, reason }): AttentionItem => {
    return { kind: 'unmatched', subject: path, fix: reason ?? FIXES.unmatched };
  });
  return [
    ...(report.students ?? [])
      .filter((one) => needsAttention(one) || one.status === 'unmarked')
      .flatMap(attentionItemsFor),
    ...files,
    ...forbiddenItemsOf(report),
  ];
}

/** Shows a score, or both scores ("100 → 80") where the policy changed the judge's score. */
export function scoreText(raw: number | null, final: number | null): string {
  return raw === final ? String(final ?? NO_SCORE) : `${raw ?? NO_SCORE} → ${final ?? NO_SCORE}`;
}

/** The word that is shown in place of a verdict where a mark has no result. */
export function stateText(mark: Mark | undefined): string {
  return mark?.state === 'ambiguous' || mark?.state === 'error' ? mark.state : mark?.state === 'found' ? '' : 'none';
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

export function lateText(student: Student): string {
  if (!student.late) return '';
  const penalty = penaltyText(student);
  const late = student.lateDays ? `${counted(student.lateDays, 'day')} late` : 'late';
  if (!penalty) return late;
  return `${late}, -${penalty}${hasOverride(student) ? ' except on overrides' : ''}`;
}

/** Notes on a student: lateness, manual marks, absence from the roster, and overrides. The status is not among them. */
export function notesOf(student: Student): string[] {
  const { unlisted, reason = '' } = student;
  const overridden = hasOverride(student) ? 'override' : '';
  const decision = [overridden, causeOf({ message: reason })].filter(Boolean).join(': ');
  const manual = student.manual?.flatMap(({ name, score }) => (score === null ? [] : `${name} ${score}`)) ?? [];
  const adjust = student.adjust ? `adjust ${student.adjust > 0 ? '+' : ''}${student.adjust}` : '';
  return [lateText(student), ...manual, adjust, unlisted ? 'not on the roster' : '', decision].filter(Boolean);
}

export function gradeText({ status, total }: Pick<Student, 'status' | 'total'>): string {
  return String(total ?? status);
}

/** Lists the students whose grade changed when the class was graded again. */
export function movesOf({ students = [] }: Report): { subject: string; move: string }[] {
  return students.flatMap((student) =>
    student.previous
      ? { subject: studentLabel(student), move: `${gradeText(student.previous)} → ${gradeText(student)}` }
      : [],
  );
}

export function spreadText({ mean, median, lowest, highest }: Spread): string {
  return `mean ${mean}, median ${median}, lowest ${lowest}, highest ${highest}`;
}

export function flaggedCasesOf(report: Report): { subject: string; rate: string }[] {
  return sectionsOf(report).flatMap(({ problem, results }) =>
    caseRatesOf(results)
      .filter(({ flagged }) => flagged)
      .map((rate) => ({ subject: `${problem.id}, case ${rate.name}`, rate: rateText(rate) })),
  );
}

export function rateText({ passed, ran, skipped }: CaseRate): string {
  return `${passed} of ${ran} passed${skipped > 0 ? `, ${skipped} skipped` : ''}`;
}

/** The percentage is rounded down, so that 100% means all. */
export function percent(share: number): string {
  return `${Math.floor(roundScore(100 * share))}%`;
}

export function createPairNamer({ students = [] }: Report): (pair: SimilarPair) => [string, string] {
  const labels = new Map(students.map((student) => [student.id, studentLabel(student)]));
  return ({ left, right }) => [labels.get(left.student) ?? left.student, labels.get(right.student) ?? right.student];
}

function attentionItemsFor(student: Student): AttentionItem[] {
  const { status, marks, unlisted } = student;
  const subject = studentLabel(student);
  const failures = marks.flatMap(({ state, problem, message, overridden }) =>
    (state === 'ambiguous' || state === 'error') && !overridden
      ? { kind: state, problem, fix: message ?? FIXES[state] }
      : [],
  );
  // A damaged archive gives every problem the same message, so equal messages become one item.
  const attentionItems = [...groupBy(failures, ({ fix }) => fix)].map(([fix, alike]) => {
    const kind = alike.at(-1)?.kind ?? 'error';
    const problems = alike.map(({ problem }) => problem);
    return { kind, subject: problems.length < marks.length ? `${subject} (${problems.join(', ')})` : subject, fix };
  });
  const isOpen = status === 'ambiguous' || status === 'error' || status === 'unmarked';
  const isUnexplained = isOpen && (attentionItems.length === 0 || student.message !== undefined);
  return [
    ...attentionItems,
    ...(isUnexplained ? [{ kind: status, subject, fix: student.message ?? FIXES[status] }] : []),
    ...(unlisted ? [{ kind: 'unlisted' as const, subject, fix: FIXES.unlisted }] : []),
  ];
}

/** Whether a line of one solution in the pair, counted from 1, lies in a matching passage. */
export function isInPassage({ passages }: SimilarPair, side: 'left' | 'right', line: number): boolean {
  return passages.some(({ [side]: [first, last] }) => first <= line && line <= last);
}
