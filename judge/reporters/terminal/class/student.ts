import type { Mark, Student } from '../../../model/class/class.ts';
import { resultsByStudent, studentLabel } from '../../../model/class/named.ts';
import type { CaseResult, Report, Result } from '../../../model/report/report.ts';
import { expectationOf, hasFailed } from '../../../model/report/result.ts';
import { formatBytes, formatTime } from '../../../model/units.ts';
import { lateText, NO_SCORE, resultOn } from '../../shared/class-outline.ts';
import { compilerWarningLines } from '../../shared/compiler-warnings.ts';
import { forbiddenText } from '../../shared/forbidden.ts';
import { noteLine } from '../../shared/notes.ts';
import { originNotesOf } from '../../shared/origins.ts';
import { caveatsOf, headingOf } from '../../shared/outline.ts';
import { plainText, proseLines } from '../../shared/plain-text.ts';
import { ownFileNameOf, studentCopyOf } from '../../shared/student-copy.ts';
import { totalLineLabel, totalLinePoints, totalLinesOf } from '../../shared/total-lines.ts';
import { verdictLabel, verdictName } from '../../shared/view.ts';
import { caseLines, evidenceLines } from '../failure.ts';
import { noticeLines, paragraphsText } from '../report.ts';
import { bad, dim, EXPECTATION_STYLES, good, strong, type TerminalStyle } from '../style.ts';
import { padEnd, shortenMiddle, widest, wrap } from '../width.ts';
import { indented } from './lists.ts';

const EVIDENCE_MARGIN = '      ';
/** The width of a case's line without its name and verdict. */
const FIGURES_WIDTH = 36;
const STATES: Readonly<Record<Mark['state'], string>> = {
  found: 'It was not judged.',
  absent: 'Nothing was handed in for this problem.',
  ambiguous: 'It is not clear which file counts.',
  error: 'It could not be read or judged.',
};

/**
 * Explains a student's grade in full. The text ends with a line break. `publish` prints the report's warnings.
 * A redacted report is meant for the student, so it shows no hidden case's name and no note for the teacher.
 */
export function renderStudent(whole: Report, style: TerminalStyle): string {
  const report = whole.redacted ? asStudentsCopy(whole) : whole;
  const resultsOf = resultsByStudent(report.results);
  return paragraphsText([
    ...(report.students ?? []).flatMap((student) => [
      wrap(plainText(studentLabel(student)), style.columns).map((line) => strong(line, style)),
      ...student.marks.flatMap((mark) =>
        markParagraphs(mark, resultOn(resultsOf(student.id), mark.problem), report, style),
      ),
      gradeLines(student, style),
    ]),
    [...caveatsOf(report), ...originNotesOf(report.problems)].flatMap((caveat) => noticeLines('note', caveat, style)),
  ]);
}

function asStudentsCopy(report: Report): Report {
  return {
    ...report,
    results: report.results.map((result) => ({ ...studentCopyOf(result, {}), solution: ownFileNameOf(result) ?? '' })),
    students: report.students?.map(({ reason, message, marks, ...student }) => ({
      ...student,
      marks: marks.map((mark) => ({ ...mark, message: undefined })),
    })),
  };
}

function markParagraphs(mark: Mark, result: Result | undefined, report: Report, style: TerminalStyle): string[][] {
  const { problem, rawScore, score, maxScore, overridden } = mark;
  const { title } = headingOf(report.problems, problem);
  const heading = strong(
    shortenMiddle(plainText(title === problem ? problem : `${problem} ${title}`), style.columns),
    style,
  );
  const scores = `score    raw ${rawScore ?? NO_SCORE}, final ${score ?? NO_SCORE}, of ${maxScore}${overridden ? ', set by the policy' : ''}`;
  if (!result) {
    const state = mark.lookedFor
      ? `No solution was found. The judge looked for ${mark.lookedFor}.`
      : STATES[mark.state];
    return [[heading, ...[...proseLines(mark.message ?? state), scores].flatMap((line) => indented(line, style))]];
  }
  const { limits, groups, cases, verdict } = result;
  const groupScores = groups.map((group) => `${group.name} ${group.score ?? NO_SCORE}/${group.maxScore}`);
  const facts = [
    `source   ${result.solution ? `${result.solution} (${result.language})` : result.language}`,
    ...(result.forbidden ? [`review   ${forbiddenText(result)}`] : []),
    `limits   ${formatTime(limits.cpuMs)}, ${formatBytes(limits.memoryBytes)}, ${formatBytes(limits.outputBytes)} of output`,
    scores,
    ...(groups.length > 1 ? [`groups   ${groupScores.join(', ')}`] : []),
  ];
  const inner = { ...style, columns: style.columns - EVIDENCE_MARGIN.length };
  const verdictWidth = widest(cases.map((run) => verdictLabel(run.verdict, style)));
  const names = cases.map(({ name }) =>
    shortenMiddle(plainText(name), Math.max(8, style.columns - FIGURES_WIDTH - verdictWidth)),
  );
  const nameWidth = widest(names);
  const caseBlocks = cases.flatMap((run, index) => {
    const paint = run.verdict === 'AC' ? good : run.verdict === 'SKIP' ? dim : bad;
    const label = paint(padEnd(verdictLabel(run.verdict, style), verdictWidth), style);
    const evidence = hasFailed(run) ? caseLines(run, result.sources, inner) : [];
    return [
      `  ${label}  ${padEnd(names[index] ?? '', nameWidth)}  ${figuresOf(run, style)}`,
      ...evidence.map((line) => EVIDENCE_MARGIN + line),
    ];
  });
  const cause = result.message ? evidenceLines({ ...result, cases: [] }, inner) : [];
  return [
    [
      heading,
      `  verdict  ${EXPECTATION_STYLES[expectationOf(result)].paint(`${verdict} ${verdictName(verdict, style)}`, style)}`,
      ...facts.flatMap((fact) => indented(fact, style)),
      // The hash is never wrapped, so that it can be copied.
      `  hash     ${plainText(result.sourceHash)}`,
    ],
    [...cause.map((line) => EVIDENCE_MARGIN + line), ...caseBlocks],
    warningLines(result, style),
  ];
}

function warningLines(result: Result, style: TerminalStyle): string[] {
  const lines = compilerWarningLines(result).flatMap((line) => indented(line, style, EVIDENCE_MARGIN.length));
  return lines.length > 0 ? [...indented("The compiler's warnings, which cost no points:", style), ...lines] : [];
}

function figuresOf({ verdict, cpuMs, memoryBytes, sample, cached }: CaseResult, style: TerminalStyle): string {
  if (verdict === 'SKIP') return dim('not run', style);
  const notes = [sample && 'sample', cached && 'cached'].filter(Boolean).join(', ');
  return `${formatTime(cpuMs).padStart(7)} ${formatBytes(memoryBytes).padStart(8)}${notes && dim(` ${notes}`, style)}`;
}

function gradeLines(student: Student, style: TerminalStyle): string[] {
  const { status, total, rawTotal, maxTotal, reason, unlisted, previous } = student;
  const lines = totalLinesOf(student);
  const facts = [
    ...(lines.length > 1 ? lines.map((line) => `${totalLineLabel(line, student)}: ${totalLinePoints(line)}`) : []),
    student.message,
    lateText(student),
    student.comment && `The comment for the student: ${student.comment}`,
    ...(student.notes ?? []).map((note) => `A note for the student: ${noteLine(note)}`),
    reason && `The policy's reason: ${reason}`,
    unlisted && 'This student is not on the roster.',
    previous && `Before this run: ${previous.total ?? previous.status}`,
  ];
  const grade =
    total === null ? `No grade: ${status}` : `Total: raw ${rawTotal ?? NO_SCORE}, final ${total}, of ${maxTotal}`;
  return [strong(grade, style), ...facts.flatMap((fact) => (fact ? indented(fact, style) : []))];
}
