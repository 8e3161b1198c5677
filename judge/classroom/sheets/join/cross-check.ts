import type { Message } from '../../../messages/message.ts';
import { atPlace } from '../../../messages/phrases.ts';
import { SHEETS } from '../../../messages/sheets.ts';
import { word } from '../../../messages/words.ts';
import { InputError } from '../../../model/diagnostic.ts';
import { groupBy } from '../../../model/group-by.ts';
import { siteLayoutNamed } from '../../intake/layouts/registry.ts';
import type { Intake, Submission } from '../../intake/submission.ts';
import type { ClassList } from '../class-list.ts';
import { roleOf } from '../headings.ts';
import { joinIds } from '../ids.ts';
import { findMisplacedNames, namesAgree } from '../names.ts';
import { cellOf } from '../sheet.ts';
import { findStatusColumn, statusIn } from '../status.ts';

type Download = Pick<Intake, 'layout' | 'submissions'>;
type JoinedStudent = ClassList['students'][number] & { readonly submission: Submission };

const MOST_NAMED = 10;
const TEAM =
  /(^|[^\p{L}])(team|group|gruppe|groupe|grupo|gruppo|groep|équipe|equipo)(?!\p{L})|팀|모둠|그룹|\d조|グループ|小组/iu;
const HIDDEN_NAME = /^(part[ie]cipante?|teilnehmer(.?in)?|deelnemer|참[가여]자|参加者) ?\d*$/i;
const REMARKS = { draft: SHEETS.draft, reopened: SHEETS.reopened, absent: SHEETS.absent, unread: SHEETS.unreadStatus };

/** Warns of each id that has another name in the download. Throws if the ids and the names do not belong together. */
export function checkNames({ layout, submissions }: Download, list: ClassList): Message[] {
  const file = list.sheet.shownAs;
  const usesWorksheet = siteLayoutNamed(layout)?.usesWorksheet;
  const pairs = joinStudents(submissions, list);
  // With blind marking, Moodle calls everyone "Participant" in the site's language.
  const isBlind = submissions.length > 1 && new Set(submissions.map(({ name }) => name)).size === 1;
  // Moodle writes the same name into both of its files, so a name in another alphabet is another person.
  const isSameSource = usesWorksheet && list.isWorksheet;
  const agree = (ours: string, theirs: string): boolean | undefined =>
    namesAgree(ours, theirs) ?? (isSameSource && ours !== '' && theirs !== '' ? ours === theirs : undefined);
  const compared = pairs
    .filter(({ submission: { name = '' } }) => !isBlind && !HIDDEN_NAME.test(name))
    .map((pair) => ({ ...pair, agrees: agree(pair.submission.name ?? '', pair.name) }));
  const differing = compared.filter(({ agrees }) => agrees === false);
  const agreeing = compared.filter(({ agrees }) => agrees).length;
  const remarks = differing.map(({ id, name, row, submission }) =>
    atPlace(file, row.line, SHEETS.otherNameInDownload({ id, name, other: submission.name ?? '' })),
  );
  const mostlyDiffer = list.isWorksheet ? differing.length > agreeing : differing.length > 1 && agreeing === 0;
  const looksLikeTeams = agreeing === 0 && compared.some(({ submission }) => TEAM.test(submission.name ?? ''));
  if (usesWorksheet && (looksLikeTeams || mostlyDiffer)) {
    const message =
      "The download's numbers do not seem to be these students'. If teams handed in, the file needs a Group column with the teams' names. If not, export this assignment's own worksheet.";
    throw new InputError([...remarks.slice(0, 3).map((remark) => ({ message: word(remark) })), { file, message }]);
  }
  const rows = compared.map(({ id, name, row, submission }) => ({ id, name, line: row.line, known: submission.name }));
  const misplaced = findMisplacedNames(file, rows, submissions);
  if (misplaced.length > 0) throw new InputError(misplaced);
  const more = remarks.length - MOST_NAMED;
  const rest = more > 0 ? [atPlace(file, undefined, SHEETS.moreOtherNames({ count: more }))] : [];
  return [...remarks.slice(0, MOST_NAMED), ...rest];
}

/**
 * Adds the late marks of Moodle's worksheet to the submissions, and warns of what else its Status column says.
 * `unread` are the ids whose lateness it does not tell.
 */
export function withStatuses(
  submissions: readonly Submission[],
  worksheet: ClassList,
  hasPenalty: boolean,
): { submissions: readonly Submission[]; unread: string[]; warnings: Message[] } {
  const warning = (message: Message): Message => atPlace(worksheet.sheet.shownAs, undefined, message);
  const column = findStatusColumn(worksheet);
  if (column === undefined) {
    const isForeign = roleOf(cellOf(worksheet.header, 0)) === undefined;
    const message = SHEETS.noStatusColumn();
    return {
      submissions,
      unread: submissions.map(({ id }) => id),
      warnings: isForeign || hasPenalty ? [warning(message)] : [],
    };
  }
  // A team is as late as the member who handed its work in.
  const read = joinStudents(submissions, worksheet)
    .filter(({ submission: { id, handedInBy = id } }) => handedInBy === id)
    .map((pair) => ({ ...pair, cell: cellOf(pair.row, column) }))
    .filter(({ cell }) => cell !== '')
    .map((pair) => ({ ...pair, ...statusIn(pair.cell) }));
  const delays = new Map(read.map((status) => [status.submission.id, status]));
  const warnings = [...groupBy(read, ({ state }): keyof typeof REMARKS | 'submitted' => state ?? 'unread')].flatMap(
    ([state, own]) =>
      state === 'submitted'
        ? []
        : warning(REMARKS[state]({ ids: own.map(({ id }) => id).join(', '), status: own[0]?.cell ?? '' })),
  );
  const marked = submissions.map((submission) => {
    const { lateSeconds, extendedTo } = delays.get(submission.handedInBy ?? submission.id) ?? {};
    return lateSeconds === undefined ? submission : { ...submission, late: true, lateSeconds, extendedTo };
  });
  return {
    submissions: marked,
    unread: read.flatMap(({ state, submission }) => (state ? [] : submission.id)),
    warnings,
  };
}

function joinStudents(submissions: readonly Submission[], { students }: ClassList): JoinedStudent[] {
  const rows = new Map(students.map((student) => [student.id, student]));
  const joined = joinIds(
    submissions.map(({ id }) => id),
    [...rows.keys()],
  );
  return submissions.flatMap((submission) => {
    const student = rows.get(joined.get(submission.id) ?? '');
    return student ? [{ ...student, submission }] : [];
  });
}
