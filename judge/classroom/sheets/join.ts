import { InputError } from '../../model/diagnostic.ts';
import type { CourseFiles } from '../course.ts';
import type { Intake, Owner, Teams } from '../intake/submission.ts';
import { type Member, membersOf } from '../members.ts';
import type { ClassList } from './class-list.ts';
import { checkNames, withStatuses } from './cross-check.ts';
import { type Gradebook, openGradebook } from './gradebook.ts';
import { openRoster } from './roster.ts';
import { readTeams } from './teams.ts';

export interface JoinedSheets {
  readonly members: readonly Member[];
  readonly gradebook?: Gradebook;
  /** Whether Moodle's worksheet was among them. */
  readonly hasWorksheet: boolean;
  readonly warnings: readonly string[];
}

const ANONYMOUS =
  "The download is anonymous, and Canvas's gradebook has none of its ids. Post the grades to end the anonymity and download again, or grade without this file.";

export function teamsIn({ gradebook, roster, rosterId }: CourseFiles, owners: readonly Owner[]): Teams | undefined {
  return (gradebook && readTeams(gradebook, owners, rosterId)) ?? (roster && readTeams(roster, owners, rosterId));
}

/** Joins the download to the roster, the gradebook or both. */
export function joinSheets(files: CourseFiles, intake: Intake, hasPenalty: boolean): JoinedSheets {
  const submitted = intake.submissions.map(({ id }) => id);
  const isAnonymous = intake.layout === 'canvas' && submitted.every((id) => id.startsWith('anon_'));
  try {
    const { gradebook, roster } = openSheets(files, submitted);
    const lists = [roster, gradebook?.list].filter((list) => list !== undefined);
    const worksheet = intake.layout === 'moodle' ? lists.findLast(({ isWorksheet }) => isWorksheet) : undefined;
    const nameWarnings = lists.flatMap((list) => checkNames(intake, list));
    const marked = worksheet && withStatuses(intake.submissions, worksheet, hasPenalty);
    const members = membersOf(marked?.submissions ?? intake.submissions, lists[0]?.students);
    const warnings = [...new Set(nameWarnings), ...(marked?.warnings ?? []), ...rosterWarnings(members, isAnonymous)];
    return { members, gradebook, hasWorksheet: worksheet !== undefined, warnings };
  } catch (error) {
    if (!isAnonymous || !(error instanceof InputError)) throw error;
    throw new InputError([...error.faults, { file: files.input.shownAs, message: ANONYMOUS }]);
  }
}

function openSheets(files: CourseFiles, submitted: readonly string[]): { gradebook?: Gradebook; roster?: ClassList } {
  const { column, rosterId } = files;
  // Of two files, --roster-id is the roster's, unless only the gradebook can use it.
  let isIdSpent = false;
  let gradebook: Gradebook | undefined;
  if (files.gradebook) {
    const { path, shownAs } = files.gradebook;
    const open = (idColumn?: string): Gradebook => openGradebook(path, shownAs, { column, submitted, idColumn });
    const openNamed = (): Gradebook => {
      isIdSpent = true;
      return open(rosterId);
    };
    gradebook = files.roster && rosterId !== undefined ? firstOf(open, openNamed) : open(rosterId);
  }
  if (!files.roster) return { gradebook };
  const { path, shownAs } = files.roster;
  const read = (idColumn?: string): ClassList => openRoster(path, shownAs, { idColumn, submitted });
  return { gradebook, roster: isIdSpent ? firstOf(() => read(rosterId), read) : read(rosterId) };
}

function firstOf<Value>(read: () => Value, readOtherwise: () => Value): Value {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return readOtherwise();
    throw error;
  }
}

function rosterWarnings(members: readonly Member[], isAnonymous: boolean): string[] {
  const handedIn = members.filter(({ submission }) => submission);
  if (handedIn.length === 0 || !handedIn.every(({ unlisted }) => unlisted)) return [];
  if (isAnonymous) return [ANONYMOUS];
  const example = handedIn[0]?.id;
  return [
    `No id of the download, such as ${example}, is on the roster. Name the column that has them with --roster-id.`,
  ];
}
