// Wording for a class's common mistakes. The strings hold users' text, which each format must escape.

import { FAILURES } from '../../messages/cases.ts';
import { classMessages } from '../../messages/pages/class.ts';
import { nameSome } from '../../messages/phrases.ts';
import { word } from '../../messages/words.ts';
import { resultsByStudent, studentLabel } from '../../model/class/named.ts';
import { findCompileCause } from '../../model/report/compile-cause.ts';
import type { CaseResult, DifferenceSide, Mistake, Report } from '../../model/report/report.ts';
import { resultOn } from './class-outline.ts';
import { causeOf } from './outline.ts';
import type { View } from './view.ts';

export interface DescribedMistake<Code> extends Mistake {
  /** Such as "12 students print 17 on full-10", in pieces. */
  readonly sentence: readonly (string | Code)[];
  /** The right answer, or else the judge's message for the first student. It may be empty. */
  readonly remark: string;
  /** The id and name of each student, in the order of `students`. */
  readonly labels: readonly string[];
}

const MAX_QUOTED_LENGTH = 40;
const ABOUT_FILES = [FAILURES.wrongFile.id, FAILURES.emptyFile.id];
/** A report from 0.1 has no ids. There, a message about a file starts with the file's name instead. */
const STORED_ABOUT_STDOUT = /^(line \d+:|printed nothing)/;

/** Puts each mistake into words. `code` formats a case's name or an output. */
export function describeMistakes<Code>(
  { mistakes = [], results, students: roster = [] }: Report,
  code: (text: string) => Code,
  view: View = {},
): DescribedMistake<Code>[] {
  const say = classMessages(view);
  const resultsOf = resultsByStudent(results);
  const labelsById = new Map(roster.map((student) => [student.id, studentLabel(student)]));
  return mistakes.map((mistake) => {
    const { problem, students, verdict } = mistake;
    const labels = students.map((id) => labelsById.get(id) ?? id);
    const result = resultOn(resultsOf(students[0] ?? ''), problem);
    if (verdict === 'CE') {
      const remark = findCompileCause(result?.message) ?? causeOf({ message: result?.message ?? '' });
      return { ...mistake, labels, sentence: [say.notCompiled(students.length)], remark };
    }
    const run = result?.cases.find(({ name }) => name === mistake.case);
    const printed = run && verdict === 'WA' ? shortOutputOf(run) : undefined;
    const answer = printed === undefined ? undefined : shortTextOf(run?.difference?.expected);
    const way = printed === '' ? 'nothing' : verdict in say.ways ? (verdict as keyof typeof say.ways) : 'other';
    const sentence = printed
      ? say.print(students.length, code(mistake.case), code(printed))
      : say.failOn(students.length, code(mistake.case), say.ways[way]);
    const message = causeOf({ message: run?.message ?? '' });
    return { ...mistake, labels, sentence, remark: answer ? say.answerIs(answer) : message };
  });
}

/** Names the first students of a group, and counts the others. */
export function listSome(names: readonly string[], most: number, { lang }: View = {}): string {
  return word(nameSome(names, most), lang);
}

/** Only `outputHash` shows that all the students printed the same. A call's result has none. */
function shortOutputOf({ outputHash, difference, message, messageData }: CaseResult): string | undefined {
  const isAboutStdout = messageData ? !ABOUT_FILES.includes(messageData.id) : STORED_ABOUT_STDOUT.test(message);
  return outputHash !== undefined && isAboutStdout ? shortTextOf(difference?.actual) : undefined;
}

/** The whole text, if it is one short line. */
function shortTextOf(side: DifferenceSide | undefined): string | undefined {
  if (!side || side.cutBefore || side.cutAfter || side.line > side.before.split('\n').length) return undefined;
  const text = (side.before + side.after).trim();
  return text.length <= MAX_QUOTED_LENGTH && !text.includes('\n') ? text : undefined;
}
