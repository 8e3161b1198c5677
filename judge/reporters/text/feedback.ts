// A student's feedback as plain text, for a course site that cannot hand back a page.

import { feedbackMessages } from '../../messages/pages/feedback.ts';
import { VERDICT_ADVICE } from '../../messages/pages/verdict-advice.ts';
import type { Mark, Note, Student } from '../../model/class/class.ts';
import { studentLabel } from '../../model/class/named.ts';
import type { Report, Result } from '../../model/report/report.ts';
import { hasFailed, isRedacted } from '../../model/report/result.ts';
import { NO_SCORE, resultOn } from '../shared/class-outline.ts';
import {
  factsLine,
  lateRemark,
  lostGroupNotes,
  titledGroupsOf,
  wholeAnswerTitle,
  whyNoGrade,
} from '../shared/feedback.ts';
import { failuresOf, faultsOf, isJudged, summaryOf } from '../shared/feedback-summary.ts';
import { noteLine, notesOn, notesRemark } from '../shared/notes.ts';
import { originNotesOf } from '../shared/origins.ts';
import { headingOf } from '../shared/outline.ts';
import { plainLines, plainText } from '../shared/plain-text.ts';
import { hintsOf, studentCopyOf } from '../shared/student-copy.ts';
import { totalLineLabel, totalLinePoints, totalLinesOf } from '../shared/total-lines.ts';
import { type View, verdictName } from '../shared/view.ts';
import { caseLine, compileErrorParagraph, failureParagraph } from './case.ts';
import { indented, type Paragraph, prose, quoted, underlined } from './layout.ts';

export function renderFeedbackText(
  student: Student,
  results: readonly Result[],
  problems: Report['problems'],
  view: View,
  assignmentTitle?: string,
): string {
  const messages = feedbackMessages(view);
  const { total, maxTotal, comment = '' } = student;
  const lines = totalLinesOf(student).map((line) => `${totalLineLabel(line, student, view)}: ${totalLinePoints(line)}`);
  const paragraphs: Paragraph[] = [
    prose(assignmentTitle),
    underlined(messages.title(studentLabel(student)), '='),
    total === null
      ? prose(messages.noGrade, whyNoGrade(student, view))
      : [`${messages.total}: ${total} / ${maxTotal}`, ...indented(lines.length > 1 ? lines.map(plainText) : [])],
    prose(lateRemark(student, view)),
    prose(...originNotesOf(problems, view)),
    quoted(messages.comment, prose(comment)),
    prose(notesRemark(student, view)),
    notesParagraph(notesOn(student), undefined, view),
    ...student.marks.flatMap((mark) => {
      const { title } = headingOf(problems, mark.problem);
      const name = title === mark.problem ? title : `${mark.problem} ${title}`;
      const result = resultOn(results, mark.problem);
      const copy = result && studentCopyOf(result, view);
      return problemParagraphs(name, mark, copy, view).toSpliced(
        1,
        0,
        notesParagraph(notesOn(student, mark.problem), copy, view),
      );
    }),
  ];
  const filled = paragraphs.filter(({ length }) => length > 0);
  return `${filled.map((paragraph) => paragraph.join('\n')).join('\n\n')}\n`;
}

/** `result` is the student's copy. */
function problemParagraphs(name: string, mark: Mark, result: Result | undefined, view: View): Paragraph[] {
  const messages = feedbackMessages(view);
  const summary = [
    ...underlined(`${messages.problemLine(name)}: ${mark.score ?? NO_SCORE} / ${mark.maxScore}`, '-'),
    ...prose(summaryOf(mark, result, view).sentence, mark.overridden && messages.overridden),
  ];
  if (!result || !isJudged(result)) return [summary];
  const failures = failuresOf(result);
  const shown = failures.filter((run) => !isRedacted(run));
  const isScaled = mark.maxScore !== result.maxScore && result.cases.length > 0;
  return [
    summary,
    compileErrorParagraph(result, view),
    prose(shown.some(({ sample }) => !sample) && messages.revealed),
    ...shown.flatMap((run) => [
      failureParagraph(run, result, view),
      run.wholeAnswer ? quoted(`${wholeAnswerTitle(run.wholeAnswer, view)}:`, plainLines(run.wholeAnswer.text)) : [],
    ]),
    prose(shown.length < failures.length && messages.dataHidden),
    ...hintsOf(failures).map((hint) => quoted(messages.hint, prose(hint))),
    quoted(`${messages.whatToTry}:`, adviceLines(result, view)),
    prose(isScaled && messages.scaled(result.maxScore, mark.maxScore)),
    ...(result.cases.length > 0 ? groupParagraphs(result, view) : []),
    [plainText(factsLine(result, view))],
  ];
}

function notesParagraph(notes: readonly Note[], result: Result | undefined, view: View): Paragraph {
  const lines = notes.flatMap((note) => {
    const source = result?.sources?.find(({ path }) => path === note.file)?.text;
    const code = source
      ?.split(/\r\n?|\n/)
      [(note.line ?? 0) - 1]?.trim()
      .slice(0, 200);
    return [...prose(noteLine(note)), ...indented(code ? [plainText(code)] : [])];
  });
  return quoted(`${feedbackMessages(view).notes}:`, lines);
}

function adviceLines(result: Result, view: View): Paragraph {
  const advice = faultsOf([...failuresOf(result), result]).flatMap((fault) => {
    const { meaning, steps } = VERDICT_ADVICE[view.lang ?? 'en'][fault];
    return [`${verdictName(fault, view)} (${fault}). ${meaning}`, ...steps.map((step) => `- ${step}`)];
  });
  return prose(...advice, ...lostGroupNotes(result, view));
}

function groupParagraphs(result: Result, view: View): Paragraph[] {
  const messages = feedbackMessages(view);
  return titledGroupsOf(result, view).map(({ name, title, cases }) => {
    const points = result.groups.find((group) => group.name === name);
    const [passed = 0, skipped = 0] = ['AC', 'SKIP'].map(
      (one) => cases.filter(({ verdict }) => verdict === one).length,
    );
    const details = prose(
      points?.includes && messages.includes(points.includes),
      ...cases.filter(hasFailed).map((run) => caseLine(run, view)),
      passed > 0 && messages.passed(passed),
      skipped > 0 && `${messages.skipped(skipped)}. ${messages.whySkipped}`,
    );
    const score = points ? ` ${points.score ?? NO_SCORE} / ${points.maxScore}` : '';
    return [plainText(`${title}:${score}`), ...indented(details)];
  });
}
