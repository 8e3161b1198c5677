import type { Message } from '../../../messages/message.ts';
import { SHEETS } from '../../../messages/sheets.ts';
import { distinctMessages, word } from '../../../messages/words.ts';
import { InputError } from '../../../model/diagnostic.ts';
import type { CourseFiles } from '../../course-files.ts';
import { siteLayoutNamed } from '../../intake/layouts/registry.ts';
import type { DownloadOwners, Intake, OwnerFacts, Team } from '../../intake/submission.ts';
import { type ClassMember, createMemberSearch, listMembers } from '../../members.ts';
import type { ClassList } from '../class-list.ts';
import type { Gradebook } from '../gradebook/gradebook.ts';
import { joinByName } from './by-name.ts';
import { checkNames, withStatuses } from './cross-check.ts';
import { openSheets, type Sheets } from './open.ts';
import { readGroups, readTeamColumn } from './teams.ts';

export interface JoinedSheets {
  readonly members: readonly ClassMember[];
  readonly gradebook?: Gradebook;
  /** True if the roster or the gradebook is Moodle's worksheet. */
  readonly hasWorksheet: boolean;
  /** The download's ids whose status in the worksheet cannot be read. */
  readonly unread?: readonly string[];
  readonly warnings: readonly Message[];
}

/** Reads what intake needs from the sheets before it looks at any file: the teams, and each student's other ids. */
export function readOwnerFacts(files: CourseFiles, { layout, owners }: DownloadOwners): OwnerFacts {
  const { gradebook, roster } = files;
  const site = siteLayoutNamed(layout);
  const list = roster ?? gradebook;
  const groups = site?.usesWorksheet
    ? ((gradebook && readGroups(gradebook, owners, files)) ?? (roster && readGroups(roster, owners, files)))
    : undefined;
  const named = site?.joinsByName && list ? joinByName(list, owners, files.rosterId) : undefined;
  const students = owners.flatMap((owner) => (groups ?? named)?.get(owner.id)?.members ?? owner);
  const submitted = students.map(({ id }) => id);
  const sheets = explainingAnonymity(files, layout, submitted, () => openSheets(files, submitted));
  const listed =
    groups || files.teams === undefined ? undefined : readTeamColumn(listsOf(sheets), files.teams, students);
  const teamOf = (id: string): Team | undefined => {
    const own = named?.get(id);
    return listed?.get(own?.members[0]?.id ?? id) ?? own;
  };
  const teams = groups ?? new Map(owners.flatMap(({ id }) => [teamOf(id) ?? []].flat().map((team) => [id, team])));
  const everyone = owners.flatMap((owner) => teams.get(owner.id)?.members ?? owner);
  const handedIn = everyone.map(({ id }) => ({ id, late: false, attempts: new Map() }));
  const members = listMembers(handedIn, listsOf(sheets)[0]?.students, sheets.gradebook?.list.students);
  const search = createMemberSearch(members);
  const aliases = members.map((member) => {
    const own = member.aliases.filter((alias) => search(alias).every((found) => found === member));
    return [member.submission?.id ?? member.id, own] as const;
  });
  return { teams, aliases: new Map(aliases) };
}

/** Joins the download to the roster, the gradebook or both. */
export function joinSheets(files: CourseFiles, intake: Intake, hasPenalty: boolean): JoinedSheets {
  const submitted = intake.submissions.map(({ id }) => id);
  const site = siteLayoutNamed(intake.layout);
  return explainingAnonymity(files, intake.layout, submitted, () => {
    const sheets = openSheets(files, submitted);
    const { gradebook } = sheets;
    const lists = listsOf(sheets);
    const worksheet = site?.usesWorksheet ? lists.findLast(({ isWorksheet }) => isWorksheet) : undefined;
    const nameWarnings = lists.flatMap((list) => checkNames(intake, list));
    const marked = worksheet && withStatuses(intake.submissions, worksheet, hasPenalty);
    const members = listMembers(
      marked?.submissions ?? intake.submissions,
      lists[0]?.students,
      gradebook?.list.students,
    );
    const warnings = [
      ...sheets.warnings,
      ...distinctMessages(nameWarnings),
      ...(marked?.warnings ?? []),
      ...rosterWarnings(members, site?.checkAnonymity?.(submitted)),
    ];
    return { members, gradebook, hasWorksheet: worksheet !== undefined, unread: marked?.unread, warnings };
  });
}

/** The first list says who is in the class. */
function listsOf({ roster, gradebook }: Sheets): ClassList[] {
  return [roster, gradebook?.list].filter((list) => list !== undefined);
}

/** An anonymous download is the likely cause of a sheet's refusal, so the error says so. */
function explainingAnonymity<Value>(
  { input }: CourseFiles,
  layout: string,
  submitted: readonly string[],
  read: () => Value,
): Value {
  try {
    return read();
  } catch (error) {
    const message = siteLayoutNamed(layout)?.checkAnonymity?.(submitted);
    if (!message || !(error instanceof InputError)) throw error;
    throw new InputError([...error.faults, { file: input.shownAs, message: word(message) }]);
  }
}

function rosterWarnings(members: readonly ClassMember[], anonymityWarning: Message | undefined): Message[] {
  const handedIn = members.filter(({ submission }) => submission);
  if (handedIn.length === 0 || !handedIn.every(({ unlisted }) => unlisted)) return [];
  if (anonymityWarning) return [anonymityWarning];
  const example = handedIn[0]?.id ?? '';
  return [SHEETS.nobodyListed({ example })];
}
