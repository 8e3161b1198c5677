// Puts a doubt about a student's entry to the teacher, who settles it in the policy.

import { posix } from 'node:path';
import type { CandidateSet } from '../../discovery/candidate.ts';
import { prefer } from '../../discovery/entry.ts';
import { isHeader } from '../../discovery/given-files.ts';
import type { LibraryAdder } from '../../discovery/libraries.ts';
import { INTAKE } from '../../messages/class.ts';
import type { Message, Part } from '../../messages/message.ts';
import { nameSome } from '../../messages/phrases.ts';
import type { StudentPolicy } from '../policy/schema.ts';
import type { HandIns } from './earlier-hand-ins.ts';
import type { UnpackStore } from './store.ts';
import type { StudentFile } from './student-files.ts';
import type { ProblemAttempt } from './submission.ts';

/** One student's files, and the problems to match them to. */
export interface MatchInput extends CandidateSet<StudentFile> {
  readonly student: string;
  readonly addLibraries?: LibraryAdder;
  readonly store: UnpackStore;
  readonly earlier: HandIns['earlier'];
  /** What the policy already says about this student. */
  readonly decision?: StudentPolicy;
  entryOf(problem: string): string | undefined;
}

export interface ProblemMatch {
  readonly attempt: ProblemAttempt;
  /** The solution's files, with the entry first. If the match failed, these are the files that caused the failure. */
  readonly files: readonly StudentFile[];
  /** The files that the policy could name. If there are any, `withPolicyLine` finishes the message. */
  readonly choices?: readonly StudentFile[];
  /** True if the files are of an earlier hand-in, so the teacher may also decide that none counts. */
  readonly isEarlier?: boolean;
}

const MOST_NAMED = 5;

export function ambiguous(input: MatchInput, files: readonly StudentFile[], cause: Message): ProblemMatch {
  const choices = files.filter(({ kind, item, name }) => (kind || isHeader(name)) && item.data);
  if (choices.length === 0) return { attempt: { state: 'ambiguous', message: INTAKE.askAgain({ cause }) }, files };
  const message = INTAKE.candidates({ cause, files: listOf(files, input) });
  return { attempt: { state: 'ambiguous', message }, files, choices };
}

export function failed(
  message: Message,
  files: readonly StudentFile[],
  choices?: readonly StudentFile[],
): ProblemMatch {
  return { attempt: { state: 'error', message }, files, choices };
}

export function listOf(named: readonly StudentFile[], { files }: MatchInput): Part {
  const names = named.map((file, index) => (index < MOST_NAMED ? nameForPolicy(file, files) : ''));
  return nameSome(names, MOST_NAMED);
}

/** Finds the files that a policy's `entry` names: by the student's path, the download's path, or the end of either. */
export function findFilesNamed(files: readonly StudentFile[], typed: string): StudentFile[] {
  const wanted = typed.normalize().replaceAll('\\', '/').replace(/^\.\//, '');
  const tests = [
    (path: string): boolean => path === wanted,
    (path: string): boolean => path.endsWith(`/${wanted}`),
    (path: string): boolean => path.endsWith(`_${wanted}`),
  ];
  for (const test of tests) {
    const found = files.filter(
      ({ item, name }) => item.type !== 'clutter' && (test(name) || test(item.path.normalize())),
    );
    if (found.length > 0) return prefer(found, ({ ignored }) => !ignored);
  }
  return [];
}

/** Returns the shortest name that identifies the file in a policy. */
export function nameForPolicy(file: StudentFile, files: readonly StudentFile[]): string {
  const isOwn = (name: string): boolean => findFilesNamed(files, name).every((one) => one === file);
  return [posix.basename(file.name), file.name].find(isOwn) ?? file.item.path;
}
