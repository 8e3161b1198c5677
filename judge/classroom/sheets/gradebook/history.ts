import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../../../model/diagnostic.ts';
import { gradedFoldersIn, identityOf, isSameAssignment } from '../../identity.ts';
import type { AssignmentRecord, Grade } from '../../out-folder.ts';
import { FILLED_GRADEBOOK } from '../../report-folder.ts';
import { type ClassList, readClassList } from '../class-list.ts';
import { cellOf } from '../sheet.ts';
import { siteKeyOf } from './grade-column.ts';

/** For each column of a gradebook, every grade that the judge has written for each student. The latest is last. */
export type FillHistory = NonNullable<AssignmentRecord['filled']>;

/** The output folder of this run, with its record as it was before the run. */
export interface OwnFolder {
  readonly path: string;
  readonly record: AssignmentRecord;
}

/** What earlier runs of this assignment wrote into one column. */
export interface ColumnHistory {
  readonly key: string;
  readonly written: ReadonlyMap<string, number[]>;
  /** The totals of the last run, if its record does not say what it wrote. */
  readonly totals: readonly Grade[];
  /** The column's cells in the copy that such a run filled in. */
  readonly copied: readonly string[];
}

/** A download with another name gets another folder, so the folders beside this one count too. */
export function readColumnHistory(list: ClassList, column: number, own: OwnFolder | undefined): ColumnHistory {
  const heading = cellOf(list.header, column);
  const key = siteKeyOf(heading) ?? heading;
  if (!own) return { key, written: new Map(), totals: [], copied: [] };
  const { record } = own;
  const others = gradedFoldersIn(dirname(own.path)).filter(
    ({ path, record: { filled, students } }) =>
      path !== own.path && filled?.[key] && students.some((id) => record.students.includes(id)),
  );
  const same = others.filter((other) => isSameAssignment(identityOf(other.record), identityOf(record)));
  const written = new Map<string, number[]>();
  for (const folder of [...same, own]) {
    for (const [id, grades] of Object.entries(folder.record.filled?.[key] ?? {})) {
      written.set(id, [...(written.get(id) ?? []), ...grades]);
    }
  }
  const totals = record.filled ? [] : (record.grades ?? []);
  const copied = totals.length > 0 ? readCopiedCells(own, list, heading) : [];
  const [rival] = others;
  // The export may be older than the other assignment's upload, so its blank cells prove nothing.
  if (rival && siteKeyOf(heading) !== undefined && written.size === 0 && copied.length === 0) {
    const cause = `"${heading}" was filled in for the assignment with ${rival.record.problems.join(', ')}.`;
    const fix = `Name this assignment's column with --column. If that assignment is dropped, delete assignment.json in ${rival.path}.`;
    throw new InputError({ file: list.sheet.shownAs, line: list.header.line, message: `${cause} ${fix}` });
  }
  return { key, written, totals, copied };
}

function readCopiedCells({ path: folder }: OwnFolder, list: ClassList, heading: string): string[] {
  const path = join(folder, FILLED_GRADEBOOK);
  if (!existsSync(path)) return [];
  try {
    const copy = readClassList(path, path, { submitted: [], idColumn: cellOf(list.header, list.keyColumns[0] ?? 0) });
    const column = copy.header.cells.indexOf(heading);
    return copy.students.map(({ row }) => cellOf(row, column)).filter(Boolean);
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}
