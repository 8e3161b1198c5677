// What the teacher has to look at. The strings hold users' text, which each format must escape.

import { classMessages } from '../../messages/pages/class.ts';
import type { Student } from '../../model/class/class.ts';
import { studentLabel } from '../../model/class/named.ts';
import { rankCases } from '../../model/class/statistics.ts';
import { needsAttention } from '../../model/class/status.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Report } from '../../model/report/report.ts';
import { filesOf, rateText } from './class-outline.ts';
import { forbiddenItemsOf } from './forbidden.ts';
import { sectionsOf } from './outline.ts';
import type { View } from './view.ts';

/** A submission or file that the teacher has to look at, and how to fix it. */
interface AttentionItem {
  readonly kind: 'ambiguous' | 'error' | 'unmarked' | 'unlisted' | 'unmatched' | 'forbidden';
  readonly subject: string;
  readonly fix: string;
  /** The id of the student whom it is about. */
  readonly student?: string;
}

export function attentionItemsOf(report: Report, view: View = {}): AttentionItem[] {
  // A student with an error already has an item. Listing their files too would hide the files that match no student.
  const listedIds = new Set<string | undefined>(
    report.students?.filter(({ status }) => status === 'error' || status === 'ambiguous').map(({ id }) => id),
  );
  const otherFiles = filesOf(report, 'unmatched').filter(({ student }) => !listedIds.has(student));
  const files = otherFiles.map(({ path, reason, student }): AttentionItem => {
    return { kind: 'unmatched', subject: path, fix: reason ?? classMessages(view).fixes.unmatched, student };
  });
  return [
    ...(report.students ?? [])
      .filter((one) => needsAttention(one) || one.status === 'unmarked')
      .flatMap((one) => attentionItemsFor(one, view).map((item) => ({ ...item, student: one.id }))),
    ...files,
    ...forbiddenItemsOf(report, view),
  ];
}

export function flaggedCasesOf(report: Report, view: View = {}): { subject: string; rate: string }[] {
  return sectionsOf(report).flatMap(({ problem, results }) =>
    rankCases(results)
      .filter(({ flagged }) => flagged)
      .map((rate) => ({ subject: classMessages(view).caseOf(problem.id, rate.name), rate: rateText(rate, view) })),
  );
}

function attentionItemsFor(student: Student, view: View): AttentionItem[] {
  const { fixes } = classMessages(view);
  const { status, marks, unlisted } = student;
  const subject = studentLabel(student);
  const failures = marks.flatMap(({ state, problem, message, overridden }) =>
    (state === 'ambiguous' || state === 'error') && !overridden
      ? { kind: state, problem, fix: message ?? fixes[state] }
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
    ...(isUnexplained ? [{ kind: status, subject, fix: student.message ?? fixes[status] }] : []),
    ...(unlisted ? [{ kind: 'unlisted' as const, subject, fix: fixes.unlisted }] : []),
  ];
}
