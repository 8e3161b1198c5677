import { reportMessages } from '../../messages/pages/report.ts';
import { restore } from '../../messages/stored.ts';
import { word } from '../../messages/words.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Report } from '../../model/report/report.ts';
import type { View } from './view.ts';

const MAX_NAMED_PROBLEMS = 5;

/** Says once for each origin that its cases are not the site's own. The notes hold users' text. */
export function originNotesOf(problems: Report['problems'], view: View = {}): string[] {
  const messages = reportMessages(view);
  return [...groupBy(problems, ({ origin }) => origin)].flatMap(([origin, members]) => {
    if (!origin) return [];
    const note = word(restore(origin, members[0]?.originData), view.lang);
    if (members.length === problems.length) return note;
    const which =
      members.length > MAX_NAMED_PROBLEMS
        ? messages.someProblems(members.length, problems.length)
        : messages.namedProblems(members.map(({ id }) => id));
    return `${which}: ${note}`;
  });
}
