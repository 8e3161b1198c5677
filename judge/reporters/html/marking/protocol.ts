// What the marking page and its server say to each other.

import type { Note, Student } from '../../../model/class/class.ts';

export interface Item {
  readonly name: string;
  readonly mark: string;
  readonly points: number;
  readonly text: string;
}

export interface Place {
  readonly file: string;
  readonly line: number;
}

/** A rubric's item, or else free text. */
export type Words = Pick<Note, 'item' | 'text'>;

export interface Row extends Pick<Student, 'id' | 'otherIds' | 'name' | 'status' | 'total' | 'maxTotal' | 'manual'> {
  /** The sheet's own cells, before any note's points. The key is a mark's name. */
  readonly marks: Readonly<Record<string, string>>;
  readonly comment: string;
  readonly notes: readonly Note[];
  /** The labels and points that make up the total. */
  readonly lines: readonly (readonly [string, string])[];
  readonly needsDays: boolean;
}

export interface SharedMistake {
  readonly label: string;
  readonly problem: string;
  readonly students: readonly string[];
}

export interface ClassState {
  /** It changes whenever the class is graded again, and every `Work` is then out of date. */
  readonly grading: number;
  readonly title: string;
  /** It is absent if the assignment has no sheet of marks. */
  readonly sheet?: string;
  readonly rubric: readonly Item[];
  readonly mistakes: readonly SharedMistake[];
  readonly rows: readonly Row[];
  /** Why the teacher's files cannot be read now. The rest is then as it last was. */
  readonly fault?: string;
}

/** Each `…Html` was made by the `html` template, which has escaped the student's text. */
export interface ProblemWork {
  readonly problem: string;
  readonly headingHtml: string;
  readonly evidenceHtml: string;
  readonly files: readonly Listing[];
  /** The files that could be the one to judge. */
  readonly choices: readonly Listing[];
}

export interface Listing {
  readonly path: string;
  readonly linesHtml: readonly string[];
  readonly cut: boolean;
  readonly failingLine?: number;
}

export type Work = readonly ProblemWork[];

/** Sets a mark or, with no `mark`, the comment. It is refused if the cell no longer holds `before`. */
export interface CellChange {
  readonly kind: 'cell';
  readonly student: string;
  readonly mark?: string;
  readonly before: string;
  readonly after: string;
}

export type Change =
  | CellChange
  | { readonly kind: 'addNote' | 'removeNote'; readonly student: string; readonly note: Note }
  | { readonly kind: 'share'; readonly students: readonly string[]; readonly problem: string; readonly words: Words }
  | { readonly kind: 'item'; readonly item: Item }
  | { readonly kind: 'entry'; readonly student: string; readonly problem: string; readonly file: string }
  | { readonly kind: 'late'; readonly student: string; readonly days: number };

export interface Reply {
  readonly state: ClassState;
  /** Why the change was not saved. */
  readonly error?: string;
  /** The cell was changed meanwhile. The state has its present text. */
  readonly conflict?: boolean;
}

export function cellOf({ marks, comment }: Row, mark: string | undefined): string {
  return mark === undefined ? comment : (marks[mark] ?? '');
}
