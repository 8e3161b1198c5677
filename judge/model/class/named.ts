import { groupBy } from '../group-by.ts';
import type { Report, Result } from '../report/report.ts';
import type { Student } from './class.ts';

/** A result with the student's name, for display. A stored result has only the student's id. */
export type NamedResult = Result & { readonly studentName?: string };

export function namedResults({ results, students }: Pick<Report, 'results' | 'students'>): NamedResult[] {
  if (!students) return results;
  const names = new Map<string | undefined, string>(students.map(({ id, name }) => [id, name]));
  return results.map((result) => ({ ...result, studentName: names.get(result.student) }));
}

/** The id comes first: two students may share a name. */
export function studentLabel({ id, name }: Pick<Student, 'id' | 'name'>): string {
  return name === '' || name === id ? id : `${id} ${name}`;
}

/** Finds a student's results without a search through the class. */
export function resultsByStudent(results: readonly Result[]): (id: string) => readonly Result[] {
  const owned = groupBy(results, ({ student }) => student);
  return (id) => owned.get(id) ?? [];
}
