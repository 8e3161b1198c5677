// What a student's feedback says, both as a page and as plain text.

import { feedbackMessages } from '../../messages/pages/feedback.ts';
import type { Student } from '../../model/class/class.ts';
import { groupBy } from '../../model/group-by.ts';
import type { CaseResult, Excerpt, Result } from '../../model/report/report.ts';
import { hasFailed, WHOLE_ANSWER_BYTES } from '../../model/report/result.ts';
import { formatBytes, formatTime } from '../../model/units.ts';
import { hasOverride, NO_SCORE, penaltyText } from './class-outline.ts';
import { ownFileNameOf } from './student-copy.ts';
import type { View } from './view.ts';

interface TitledGroup {
  readonly name: string | null;
  readonly title: string;
  readonly cases: readonly CaseResult[];
}

export function lateRemark(student: Student, view: View): string {
  const messages = feedbackMessages(view);
  const penalty = penaltyText(student);
  const remarks = [
    student.late && (penalty ? messages.latePenalty(penalty) : messages.late),
    penalty && hasOverride(student) && messages.noPenaltyOnOverride,
  ];
  return remarks.filter(Boolean).join(' ');
}

export function titledGroupsOf(result: Result, view: View): TitledGroup[] {
  const messages = feedbackMessages(view);
  const byGroup = groupBy(result.cases, ({ group }) => group);
  for (const { name, includes } of result.groups) if (includes && !byGroup.has(name)) byGroup.set(name, []);
  const titleOf = (name: string | null): string => {
    if (name === null) return messages.noPoints;
    if (result.groups.length > 1) return messages.group(name);
    return byGroup.size > 1 ? messages.cases : messages.allCases;
  };
  return [...byGroup].map(([name, cases]) => ({ name, title: titleOf(name), cases }));
}

/** A report does not say how a group is scored. A group that has 0 although some cases did not fail needs them all. */
export function lostGroupNotes({ groups, cases }: Result, view: View): string[] {
  const { oneFailureLosesGroup, oneFailureLosesAll, lostThroughIncluded } = feedbackMessages(view);
  const failed = new Set(cases.filter(hasFailed).map(({ group }) => group));
  const notAllFailed = new Set(cases.filter((run) => !hasFailed(run)).map(({ group }) => group));
  const lost = groups
    .filter(({ name, score, maxScore }) => score === 0 && maxScore > 0 && failed.has(name) && notAllFailed.has(name))
    .map(({ name }) => name);
  const ownNotes = lost.length === 0 ? [] : [groups.length > 1 ? oneFailureLosesGroup(lost) : oneFailureLosesAll];
  const includedNotes = groups.flatMap(({ name, score, maxScore, includes = [] }) => {
    const causes = includes.filter((one) => failed.has(one));
    return causes.length > 0 && score !== null && score < maxScore ? [lostThroughIncluded(name, causes)] : [];
  });
  return [...ownNotes, ...includedNotes];
}

export function factsLine(result: Result, view: View): string {
  const { language, limits, score, maxScore, sourceHash } = result;
  const messages = feedbackMessages(view);
  const items = [
    ownFileNameOf(result),
    language,
    messages.limits(formatTime(limits.cpuMs), formatBytes(limits.memoryBytes)),
    messages.judgeScore(`${score ?? NO_SCORE} / ${maxScore}`),
    messages.hash(sourceHash),
  ];
  return items.filter(Boolean).join(' · ');
}

/** A student is `ambiguous` if a file is not chosen, or else if the days of lateness are not known. */
export function whyNoGrade({ status, marks }: Student, view: View): string {
  const messages = feedbackMessages(view);
  const lacksFile = marks.some(({ state, overridden }) => state === 'ambiguous' && !overridden);
  return status === 'ambiguous' && !lacksFile ? messages.unsettledLateness : messages.whyNoGrade[status];
}

export function wholeAnswerTitle({ cut }: Excerpt, view: View): string {
  const messages = feedbackMessages(view);
  return cut ? messages.answerStart(formatBytes(WHOLE_ANSWER_BYTES)) : messages.wholeAnswer;
}
