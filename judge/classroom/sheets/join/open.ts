import type { Message } from '../../../messages/message.ts';
import { atPlace } from '../../../messages/phrases.ts';
import { SHEETS } from '../../../messages/sheets.ts';
import type { Student } from '../../../model/class/class.ts';
import { studentLabel } from '../../../model/class/named.ts';
import { InputError } from '../../../model/diagnostic.ts';
import type { CourseFiles, NamedFile } from '../../course-files.ts';
import { type ClassList, openRoster, readClassList } from '../class-list.ts';
import { type Gradebook, openGradebook } from '../gradebook/gradebook.ts';
import { compareNames, countFound, findLink, type Link } from './link.ts';

export type SheetFiles = Pick<CourseFiles, 'roster' | 'rosterId' | 'gradebook' | 'column'>;

/** Both sheets give each student the download's id, even if only one of the files has it. */
export interface Sheets {
  readonly gradebook?: Gradebook;
  readonly roster?: ClassList;
  readonly warnings: readonly Message[];
}

/** `submitted` are the download's ids. */
export function openSheets(files: SheetFiles, submitted: readonly string[]): Sheets {
  const { roster, gradebook, rosterId, column } = files;
  const openBook = (file: NamedFile, ids: readonly string[], idColumn?: string): Gradebook =>
    openGradebook(file.path, file.shownAs, { column, submitted: ids, idColumn });
  const openList = (file: NamedFile, ids: readonly string[], idColumn?: string): ClassList =>
    openRoster(file.path, file.shownAs, { submitted: ids, idColumn });
  if (!roster || !gradebook) {
    return {
      gradebook: gradebook && openBook(gradebook, submitted, rosterId),
      roster: roster && openList(roster, submitted, rosterId),
      warnings: [],
    };
  }
  const peek = ({ path, shownAs }: NamedFile, ids: readonly string[], idColumn?: string): ClassList | undefined =>
    unlessRefused(() => readClassList(path, shownAs, { submitted: ids, idColumn }));
  // --roster-id applies to the roster, unless the gradebook cannot be read without it.
  const bookId = peek(gradebook, submitted) ? undefined : rosterId;
  const listId = bookId !== undefined && !peek(roster, submitted, rosterId) ? undefined : rosterId;
  const list = peek(roster, submitted, listId);
  const book = peek(gradebook, submitted, bookId);

  const toBook = list && findLink(list, (ids) => peek(gradebook, ids) ?? peek(gradebook, ids, bookId), submitted);
  if (toBook) {
    const idColumn = peek(gradebook, toBook.through) ? undefined : bookId;
    const linked = linkGradebook(openBook(gradebook, toBook.through, idColumn), toBook, roster.shownAs);
    return { gradebook: linked, roster: openList(roster, submitted, listId), warnings: toBook.warnings };
  }
  const opened = openBook(gradebook, submitted, bookId);
  const lacksIds = countFound(list, submitted) === 0;
  const toRoster = book && lacksIds ? findLink(book, (ids) => peek(roster, ids, listId), submitted) : undefined;
  if (!toRoster) {
    const direct = openList(roster, submitted, listId);
    return { gradebook: opened, roster: direct, warnings: compareNames(direct, opened.list) };
  }
  const linked = linkRoster(openList(roster, toRoster.through, listId), toRoster);
  return { gradebook: opened, roster: linked, warnings: toRoster.warnings };
}

/** A student whom the roster does not link fills no row, even if a row happens to have their id. */
function linkGradebook(gradebook: Gradebook, { rows }: Link, roster: string): Gradebook {
  const { list } = gradebook;
  const warnOf = (student: Student): Message => {
    const message = SHEETS.notLinked({
      roster,
      student: studentLabel(student),
      total: Number(student.total),
      maxTotal: student.maxTotal,
    });
    return atPlace(list.sheet.shownAs, undefined, message);
  };
  return {
    ...gradebook,
    list: { ...list, students: [...rows].map(([id, student]) => ({ ...student, id })) },
    fill(students, folder) {
      const linked = students.flatMap((student) => {
        const row = rows.get(student.id);
        return row ? [{ ...student, id: row.id }] : [];
      });
      const grades = folder?.record.grades?.map((grade) => ({ ...grade, id: rows.get(grade.id)?.id ?? grade.id }));
      const filled = gradebook.fill(linked, folder && { ...folder, record: { ...folder.record, grades } });
      const lost = students.filter(({ id, status }) => status === 'graded' && !rows.has(id));
      return { ...filled, warnings: [...filled.warnings, ...lost.map(warnOf)] };
    },
  };
}

function linkRoster(roster: ClassList, { rows }: Link): ClassList {
  const ids = new Map([...rows].map(([id, student]) => [student.id, id]));
  return { ...roster, students: roster.students.map((one) => ({ ...one, id: ids.get(one.id) ?? one.id })) };
}

function unlessRefused<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
