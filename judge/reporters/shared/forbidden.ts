// Wording for the names that a problem forbids. The strings hold users' text, which each format must escape.

import { classMessages } from '../../messages/pages/class.ts';
import { studentLabel } from '../../model/class/named.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Report, Result } from '../../model/report/report.ts';
import type { View } from './view.ts';

const MOST_PLACES = 3;

/** Gives a sentence such as "It uses sorted (a.py:3), which the problem forbids.", or '' if nothing was found. */
export function forbiddenText({ forbidden = [] }: Result, view: View = {}): string {
  const say = classMessages(view);
  const uses = [...groupBy(forbidden, ({ name }) => name)].map(([name, all]) => {
    const places = all
      .slice(0, MOST_PLACES)
      .map(({ file, line }) => `${file}:${line}`)
      .join(', ');
    return `${name} (${all.length > MOST_PLACES ? say.andMore(places) : places})`;
  });
  return uses.length > 0 ? say.usesForbidden(uses.join(', ')) : '';
}

/** The report's warnings. Outside a class, which has its own list for them, each use of a forbidden name is one. */
export function warningsToShow({ warnings, results, students }: Report, view: View = {}): string[] {
  const users = students ? [] : results.filter(({ forbidden }) => forbidden?.length);
  return [...warnings, ...users.map((result) => `${result.solution}: ${forbiddenText(result, view)}`)];
}

/** The results of a class that the teacher should review. */
export function forbiddenItemsOf(
  { students = [], results }: Report,
  view: View,
): { kind: 'forbidden'; student: string; subject: string; fix: string }[] {
  const labels = new Map(students.map((student) => [student.id, studentLabel(student)]));
  return results.flatMap((result) => {
    const { student = '', problem } = result;
    const fix = forbiddenText(result, view);
    return fix ? { kind: 'forbidden', student, subject: `${labels.get(student) ?? student} (${problem})`, fix } : [];
  });
}
