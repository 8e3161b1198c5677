import { InputError } from '../../model/diagnostic.ts';
import type { CourseFiles } from '../course-files.ts';
import { siteLayoutNamed } from '../intake/layouts/registry.ts';
import type { Intake, Owner, Teams } from '../intake/submission.ts';
import { type ClassMember, listMembers } from '../members.ts';
import type { ClassList } from './class-list.ts';
import { openRoster } from './class-list.ts';
import { checkNames, withStatuses } from './cross-check.ts';
import { type Gradebook, openGradebook } from './gradebook.ts';
import { readTeams } from './teams.ts';

export interface JoinedSheets {
  readonly members: readonly ClassMember[];
  readonly gradebook?: Gradebook;
  /** True if the roster or the gradebook is Moodle's worksheet. */
  readonly hasWorksheet: boolean;
  readonly warnings: readonly string[];
}

export function teamsIn({ gradebook, roster, rosterId }: CourseFiles, owners: readonly Owner[]): Teams | undefined {
  return (gradebook && readTeams(gradebook, owners, rosterId)) ?? (roster && readTeams(roster, owners, rosterId));
}

/** Joins the download to the roster, the gradebook or both. */
export function joinSheets(files: CourseFiles, intake: Intake, hasPenalty: boolean): JoinedSheets {
  const submitted = intake.submissions.map(({ id }) => id);
  const site = siteLayoutNamed(intake.layout);
  const anonymityWarning = site?.checkAnonymity?.(submitted);
  try {
    const { gradebook, roster } = openSheets(files, submitted);
    const lists = [roster, gradebook?.list].filter((list) => list !== undefined);
    const worksheet = site?.usesWorksheet ? lists.findLast(({ isWorksheet }) => isWorksheet) : undefined;
    const nameWarnings = lists.flatMap((list) => checkNames(intake, list));
    const marked = worksheet && withStatuses(intake.submissions, worksheet, hasPenalty);
    const members = listMembers(
      marked?.submissions ?? intake.submissions,
      lists[0]?.students,
      gradebook?.list.students,
    );
    const warnings = [
      ...new Set(nameWarnings),
      ...(marked?.warnings ?? []),
      ...rosterWarnings(members, anonymityWarning),
    ];
    return { members, gradebook, hasWorksheet: worksheet !== undefined, warnings };
  } catch (error) {
    if (!anonymityWarning || !(error instanceof InputError)) throw error;
    throw new InputError([...error.faults, { file: files.input.shownAs, message: anonymityWarning }]);
  }
}

function openSheets(files: CourseFiles, submitted: readonly string[]): { gradebook?: Gradebook; roster?: ClassList } {
  const { column, rosterId } = files;
  // If both files are given, --roster-id applies to the roster, unless the gradebook cannot be read without it.
  let gradebookUsedRosterId = false;
  let gradebook: Gradebook | undefined;
  if (files.gradebook) {
    const { path, shownAs } = files.gradebook;
    const open = (idColumn?: string): Gradebook => openGradebook(path, shownAs, { column, submitted, idColumn });
    const openNamed = (): Gradebook => {
      gradebookUsedRosterId = true;
      return open(rosterId);
    };
    gradebook = files.roster && rosterId !== undefined ? readOrFallBack(open, openNamed) : open(rosterId);
  }
  if (!files.roster) return { gradebook };
  const { path, shownAs } = files.roster;
  const read = (idColumn?: string): ClassList => openRoster(path, shownAs, { idColumn, submitted });
  return { gradebook, roster: gradebookUsedRosterId ? readOrFallBack(() => read(rosterId), read) : read(rosterId) };
}

function readOrFallBack<Value>(read: () => Value, readOtherwise: () => Value): Value {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return readOtherwise();
    throw error;
  }
}

function rosterWarnings(members: readonly ClassMember[], anonymityWarning: string | undefined): string[] {
  const handedIn = members.filter(({ submission }) => submission);
  if (handedIn.length === 0 || !handedIn.every(({ unlisted }) => unlisted)) return [];
  if (anonymityWarning) return [anonymityWarning];
  const example = handedIn[0]?.id;
  return [
    `No id of the download, such as ${example}, is on the roster. Name the column that has them with --roster-id.`,
  ];
}
