import { SIMILARITY } from '../../messages/class.ts';
import { restoreList, storeList } from '../../messages/stored.ts';
import { distinctMessages } from '../../messages/words.ts';
import type { Assignment, Student } from '../class/class.ts';
import { findMistakes } from '../class/mistakes.ts';
import { resultsByStudent } from '../class/named.ts';
import type { Similarity, SimilarPair } from '../class/similarity.ts';
import { InputError } from '../diagnostic.ts';
import type { Report, Result } from './report.ts';
import { compareResults, compareText } from './result.ts';

export interface MergedStudents
  extends Pick<Report, 'results' | 'students' | 'assignment' | 'mistakes' | 'similarity'> {
  /** The ids of the students on whom the reports disagree. */
  readonly contested: string[];
}

interface StudentResults {
  readonly student: Student;
  readonly results: readonly Result[];
}

/** Each student's grade and results come from one report, so that they always agree. */
export function mergeClass(oldestFirst: readonly Report[]): MergedStudents {
  refuseUnlike(oldestFirst);
  const chosen = new Map<string, StudentResults>();
  const contested = new Set<string>();
  for (const { students = [], results } of oldestFirst) {
    const resultsOf = resultsByStudent(results);
    for (const student of students) {
      const entry = { student, results: resultsOf(student.id) };
      const earlier = chosen.get(student.id);
      if (earlier && disagree(entry, earlier)) contested.add(student.id);
      if (!earlier || replaces(entry, earlier)) chosen.set(student.id, entry);
    }
  }
  const entries = [...chosen.values()].sort((a, b) => compareText(a.student.id, b.student.id));
  const assignment = mergeAssignments(oldestFirst.flatMap((report) => report.assignment ?? []));
  const similarity = mergeSimilarity(oldestFirst);
  const results = entries.flatMap((entry) => entry.results).sort(compareResults);
  // A redacted report does not say how a hidden case failed, so its students cannot be compared.
  const mistakes = oldestFirst.some(({ redacted }) => redacted) ? undefined : findMistakes(results);
  return {
    results,
    ...(mistakes && { mistakes }),
    students: entries.map(({ student }) => student),
    ...(assignment && { assignment }),
    ...(similarity && { similarity }),
    contested: [...contested],
  };
}

function refuseUnlike(reports: readonly Report[]): void {
  const kinds = new Set(reports.map(kindOf));
  if (kinds.size === 1) return;
  throw new InputError(
    `These reports are not of one assignment, so their grades cannot be merged: ${[...kinds].join('; ')}. Render each by itself.`,
  );
}

function kindOf({ students, assignment, problems }: Report): string {
  if (!students) return 'a run without students';
  const ids = (assignment?.problems ?? problems.map(({ id }) => id)).toSorted(compareText);
  return `${assignment?.dryRun ? 'a dry run' : 'a class'} on ${ids.join(', ')}`;
}

function disagree(a: StudentResults, b: StudentResults): boolean {
  return a.student.status !== 'missing' && b.student.status !== 'missing' && JSON.stringify(a) !== JSON.stringify(b);
}

/** `missing` never replaces a grade: sections may share a roster. Nor does an error, unless the source changed. */
function replaces(later: StudentResults, earlier: StudentResults): boolean {
  if (later.student.status === 'missing') return earlier.student.status === 'missing';
  if (later.student.status !== 'error' || !['graded', 'unmarked'].includes(earlier.student.status)) return true;
  const known = new Set(['', ...earlier.results.map(({ sourceHash }) => sourceHash)]);
  return later.results.some(({ sourceHash }) => !known.has(sourceHash));
}

function mergeAssignments(assignments: readonly Assignment[]): Assignment | undefined {
  const latest = assignments.at(-1);
  if (!latest) return undefined;
  const joined = (key: 'input' | 'layout'): string => [...new Set(assignments.map((one) => one[key]))].join('; ');
  const files = new Map(
    assignments.flatMap((one) => one.files.map((file) => [`${one.input}\0${file.path}\0${file.student}`, file])),
  );
  const sorted = [...files.values()].sort((a, b) => compareText(a.path, b.path));
  return { ...latest, input: joined('input'), layout: joined('layout'), files: sorted };
}

function mergeSimilarity(reports: readonly Report[]): Similarity | undefined {
  const parts = reports.flatMap(({ similarity }) => similarity ?? []);
  if (parts.length === 0) return undefined;
  const alike = new Set(reports.map(({ similarity }) => JSON.stringify(similarity))).size === 1;
  const [first] = parts;
  if (alike && first && first.pairs.length > 0) return first;
  const pairs = new Map<string, SimilarPair>();
  let offset = 0;
  for (const part of parts) {
    for (const pair of part.pairs) {
      const { problem, left, right } = pair;
      pairs.set(JSON.stringify([problem, ...[left.student, right.student].sort()]), {
        ...pair,
        left: { ...left, listing: left.listing + offset },
        right: { ...right, listing: right.listing + offset },
      });
    }
    offset += part.listings.length;
  }
  const copies = new Map(parts.flatMap((part) => part.copies ?? []).map((one) => [JSON.stringify(one), one]));
  const apart = SIMILARITY.merged();
  return {
    pairs: [...pairs.values()].sort((a, b) => b.similarity - a.similarity),
    ...(copies.size > 0 && { copies: [...copies.values()] }),
    listings: parts.flatMap(({ listings }) => listings),
    ...storeList(
      'notes',
      distinctMessages([...parts.flatMap(({ notes, notesData }) => restoreList(notes, notesData)), apart]),
    ),
  };
}
