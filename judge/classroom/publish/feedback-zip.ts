import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import type { Student } from '../../model/class/class.ts';
import { resultsByStudent } from '../../model/class/named.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Report } from '../../model/report/report.ts';
import { renderFeedback } from '../../reporters/html/feedback/page.ts';
import type { View } from '../../reporters/shared/view.ts';
import { renderFeedbackText } from '../../reporters/text/feedback.ts';
import { siteLayoutNamed } from '../intake/layouts/registry.ts';
import { FEEDBACK_ZIP } from '../report-folder.ts';

/** The zip's comment, which marks it as written by the judge. */
const STAMP = 'judge feedback';
/** A zip stores local time, so this date gives the same bytes in every time zone. */
const ENTRY = { mtime: new Date(2000, 0, 1), forceDosTimestamp: true, mode: 0o100644 };

interface HandIn {
  readonly students: readonly Student[];
  /** The names under which the site takes the page back. */
  readonly names: readonly string[];
}

/** Zips the pages under the names that the download's site takes back. Without such a page, there are no bytes. */
export async function zipFeedback(report: Report, view: View): Promise<{ bytes?: Buffer; warnings: string[] }> {
  const resultsOf = resultsByStudent(report.results);
  const zip = new ZipFile();
  const warnings: string[] = [];
  let hasPages = false;
  for (const { students, names } of report.complete ? listHandIns(report) : []) {
    const [first] = students;
    if (!first) continue;
    const obstacle = findObstacle({ students, names });
    if (obstacle) {
      const ids = students.map(({ id }) => id).join(', ');
      warnings.push(`${FEEDBACK_ZIP} has no page for ${ids}, because ${obstacle}. Send their pages from feedback/.`);
      continue;
    }
    const reader = students.length === 1 ? first : asTeam(first, students);
    for (const name of names) {
      const render = name.endsWith('.html') ? renderFeedback : renderFeedbackText;
      zip.addBuffer(
        Buffer.from(render(reader, resultsOf(first.id), report.problems, view, report.assignment?.title)),
        name,
        ENTRY,
      );
    }
    hasPages = true;
  }
  zip.end({ comment: STAMP, forceZip64Format: false });
  return { bytes: hasPages ? await buffer(zip.outputStream) : undefined, warnings };
}

/** Students who have the same files are one team. */
function listHandIns({ assignment, students = [] }: Report): HandIn[] {
  const nameFeedback = assignment && siteLayoutNamed(assignment.layout)?.nameFeedback;
  if (!nameFeedback) return [];
  const files = groupBy(assignment.files, ({ student }) => student);
  const pathsOf = ({ id }: Student): string[] => files.get(id)?.map(({ path }) => path) ?? [];
  const handedIn = students.filter(({ id }) => files.has(id));
  return [...groupBy(handedIn, (student) => pathsOf(student)[0]).values()].map((team) => {
    const ids = team.map(({ id }) => id);
    return { students: team, names: nameFeedback(team.flatMap(pathsOf), ids) };
  });
}

function findObstacle({ students, names }: HandIn): string | undefined {
  if (names.length === 0) return 'the site has no name for a page on their hand-in';
  const grades = students.map(({ status, total, late, penalty, manual, adjust, comment, notes, marks }) =>
    JSON.stringify([status, total, late, penalty, manual, adjust, comment, notes, marks.map(({ score }) => score)]),
  );
  if (new Set(grades).size === 1) return undefined;
  return 'their grades or comments differ, and the site shows one page to the whole team';
}

/** The team's page names every member, and shows no student number where there is a name. */
function asTeam(first: Student, students: readonly Student[]): Student {
  return { ...first, id: students.map(({ id, name }) => name || id).join(' · '), name: '' };
}
