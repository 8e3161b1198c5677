import type { Copies, SimilarPair } from './similarity.ts';

/** Students whose solutions to one problem are linked by similar pairs, directly or through one another. */
export interface Cluster {
  readonly students: readonly string[];
  readonly pairs: readonly SimilarPair[];
  readonly copies: readonly Copies[];
}

/** The clusters, and the pairs within each, keep the order of `pairs`. */
export function findClusters(pairs: readonly SimilarPair[], allCopies: readonly Copies[] = []): Cluster[] {
  const clusters: Cluster[] = [];
  const waiting = new Set(pairs);
  for (const { problem, left } of waiting) {
    const students = new Set([left.student]);
    const candidates = [...waiting].filter((pair) => pair.problem === problem);
    const groups = allCopies.filter((group) => group.problem === problem);
    const copies = new Set<Copies>();
    // The loop also visits the students that it adds.
    for (const student of students) {
      // A large group of copies has members who are in no listed pair.
      for (const group of groups) {
        if (copies.has(group) || !group.students.includes(student)) continue;
        copies.add(group);
        for (const member of group.students) students.add(member);
      }
      for (const pair of candidates) {
        if (pair.left.student === student) students.add(pair.right.student);
        if (pair.right.student === student) students.add(pair.left.student);
      }
    }
    const linked = candidates.filter((pair) => students.has(pair.left.student));
    for (const pair of linked) waiting.delete(pair);
    clusters.push({ students: [...students], pairs: linked, copies: [...copies] });
  }
  return clusters;
}
