import { feedbackMessages } from '../../messages/pages/feedback.ts';
import type { Note, Student } from '../../model/class/class.ts';
import { compareText } from '../../model/report/result.ts';
import type { View } from './view.ts';

/** The notes on one problem's files, in the order of their lines. Without a problem, it gives the other notes. */
export function notesOn({ notes = [] }: Student, problem?: string): Note[] {
  return notes
    .filter((note) => note.problem === problem)
    .sort((a, b) => compareText(a.file ?? '', b.file ?? '') || (a.line ?? 0) - (b.line ?? 0));
}

/** Such as `style -1`. It is empty for a note without points. */
export function notePoints({ mark, points }: Note): string {
  return points ? `${mark} ${points > 0 ? '+' : ''}${points}` : '';
}

export function noteLine(note: Note): string {
  const points = notePoints(note);
  return `${note.file === undefined ? '' : `${note.file}:${note.line}: `}${note.text}${points && ` (${points})`}`;
}

/** Tells the student that the notes' points are not taken off a second time. */
export function notesRemark({ notes = [] }: Student, view: View): string | false {
  return notes.some(({ points }) => points) && feedbackMessages(view).notesCounted;
}
