import type { Report } from '../../model/report/report.ts';
import type { Course } from '../course.ts';
import { solutionsOf } from '../grade-class.ts';
import type { findSimilar } from '../similarity/similarity.ts';

/** Compares the solutions of a whole class. The comparing code is loaded only when it is used. */
export async function findSimilarInClass(
  course: Course,
  options: Parameters<typeof findSimilar>[1],
): Promise<Pick<Report, 'similarity'>> {
  const similarity = await import('../similarity/similarity.ts');
  // The members of a team share one file, which must be compared only once.
  const distinct = new Map(solutionsOf(course).map((solution) => [`${solution.problem}/${solution.path}`, solution]));
  return {
    similarity: await similarity.findSimilar([...distinct.values()], { ...options, problems: course.problems }),
  };
}
