// Turns what the teacher did in the page into changes of cells and keys.

import { MessageError } from '../../messages/error.ts';
import { SAVING } from '../../messages/saving.ts';
import type { Note } from '../../model/class/class.ts';
import type { Change, Words } from '../../reporters/html/marking/protocol.ts';
import { faultPlaceOf } from '../../reporters/html/marking/work.ts';
import { proseLines } from '../../reporters/shared/plain-text.ts';
import { type Course, memberWithId } from '../course.ts';
import { forProblem } from '../policy/policy.ts';
import { noteLines } from '../sheets/marks/notes.ts';
import type { GradedClass } from './graded-class.ts';
import { addRubricItem, type Column, cellIn, saveCell, saveDecision, studentNow, writeNote } from './record.ts';

/** The cell no longer holds what the teacher saw. */
export class Conflict extends MessageError {}

/** Returns the course as it is afterwards. The page may send a change twice, and it then counts once. */
export async function applyChange(change: Change, course: Course, graded: GradedClass): Promise<Course> {
  switch (change.kind) {
    case 'cell': {
      const { student, mark, before, after } = change;
      return setCell(course, student, mark === undefined ? 'comment' : { mark }, after, before);
    }
    case 'addNote':
      return addNote(course, change.student, change.note);
    case 'removeNote': {
      const index = notesOf(course, change.student).findIndex((note) => isSameNote(note, change.note));
      const kept = noteLines(cellIn(course, change.student, 'notes')).filter((_line, at) => at !== index);
      return setCell(course, change.student, 'notes', kept.join('\n'));
    }
    case 'share': {
      let now = course;
      for (const student of change.students) now = await tell(now, graded, student, change.problem, change.words);
      return now;
    }
    case 'item':
      return addRubricItem(course, change.item.name, change.item);
    case 'entry': {
      const { student, problem, file } = change;
      if (forProblem(course.decisions.get(student)?.entry, problem) === file) return course;
      if (!graded.choicesOf(student, problem).some(({ path }) => path === file)) throw settledElsewhere();
      return saveDecision(course, student, { problem, entry: file });
    }
    case 'late': {
      const given = course.decisions.get(change.student)?.late;
      if (given !== undefined && given !== true && given !== change.days) throw settledElsewhere();
      return saveDecision(course, change.student, { late: change.days });
    }
  }
}

/** Free text joins the comment. An item goes to the failing line, unless the student has it for this problem. */
async function tell(course: Course, graded: GradedClass, id: string, problem: string, words: Words): Promise<Course> {
  if (words.item === undefined) {
    const comment = cellIn(course, id, 'comment');
    const isTold = `\n${comment}\n`.includes(`\n${words.text.trim()}\n`);
    return isTold ? course : setCell(course, id, 'comment', `${comment}\n${words.text.trim()}`);
  }
  const isOnlyProblem = course.problems.length === 1;
  const hasItem = ({ item, problem: own }: Note): boolean => item === words.item && (isOnlyProblem || own === problem);
  if (notesOf(course, id).some(hasItem)) return course;
  const result = graded.resultOf(id, problem);
  const fault = result && faultPlaceOf(result);
  const [entry] = result?.sources ?? [];
  const file = result?.sources?.find(({ path }) => path === fault?.file);
  // A compiler reports a missing bracket past the last line.
  const failing = file && fault && { file: file.path, line: Math.min(fault.line, proseLines(file.text).length || 1) };
  // Only its file tells which problem a note is about.
  const place = failing ?? (entry && !isOnlyProblem ? { file: entry.path, line: 1 } : undefined);
  return addNote(course, id, { ...words, ...(place && { problem, ...place }) });
}

async function addNote(course: Course, student: string, note: Note): Promise<Course> {
  const rubric = course.marking?.rubric ?? {};
  if (note.item !== undefined && !Object.hasOwn(rubric, note.item)) {
    throw new MessageError(SAVING.noItem({ item: note.item }));
  }
  if (notesOf(course, student).some((other) => isSameNote(other, note))) return course;
  const line = writeNote(note, rubric, memberWithId(course, student));
  return setCell(course, student, 'notes', `${cellIn(course, student, 'notes')}\n${line}`);
}

async function setCell(
  course: Course,
  student: string,
  column: Column,
  value: string,
  seen = cellIn(course, student, column),
): Promise<Course> {
  const after = await saveCell(course, { student, column, seen, value });
  if (!after.saved) throw new Conflict(SAVING.sheetChanged());
  return after.course;
}

function notesOf(course: Course, student: string): readonly Note[] {
  return studentNow(course, student, []).notes ?? [];
}

function isSameNote(a: Note, b: Note): boolean {
  const isSamePlace = a.problem === b.problem && a.file === b.file && a.line === b.line;
  return isSamePlace && a.item === b.item && (a.item !== undefined || a.text === b.text);
}

function settledElsewhere(): MessageError {
  return new MessageError(SAVING.settled());
}
