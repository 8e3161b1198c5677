import { compareText } from '../model/report/result.ts';
import type { Submission } from './intake/submission.ts';
import { joinIds } from './sheets/ids.ts';

/** Someone who is on the roster, or has handed something in, or both. */
export interface ClassMember {
  /** The id as the roster spells it, or as the download does if the student is not on the roster. */
  readonly id: string;
  readonly name: string;
  readonly submission?: Submission;
  readonly unlisted: boolean;
}

export type Roster = readonly { readonly id: string; readonly name: string }[];

/** Joins the submissions to the roster, and sorts the members by id. */
export function listMembers(submissions: readonly Submission[], roster: Roster | undefined): ClassMember[] {
  const listed = new Map(roster?.map(({ id, name }) => [id, name]));
  const joined = joinIds(
    submissions.map(({ id }) => id),
    [...listed.keys()],
  );
  const members = new Map<string, ClassMember>([...listed].map(([id, name]) => [id, { id, name, unlisted: false }]));
  for (const submission of submissions) {
    const id = joined.get(submission.id) ?? submission.id;
    const name = listed.get(id) || submission.name || '';
    members.set(id, { id, name, submission, unlisted: roster !== undefined && !listed.has(id) });
  }
  return [...members.values()].sort((a, b) => compareText(a.id, b.id));
}

/** Returns the ids as the download spells them. */
export function submittedIds(members: readonly ClassMember[]): string[] {
  return members.flatMap(({ submission }) => submission?.id ?? []);
}
