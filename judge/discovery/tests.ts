import { posix } from 'node:path';
import type { Candidate } from './candidate.ts';
import type { GivenFiles } from './given-files.ts';
import { fold } from './problem-id.ts';

/** Whether the file tests other code. A test is no solution and hides none, unless a problem asks for it. */
export function isTest({ name, kind, text }: Pick<Candidate, 'name' | 'kind' | 'text'>): boolean {
  return kind?.isTest?.(name, text) ?? false;
}

/** Whether the problem wants this very file, as one does in which students write the tests. */
export function isAskedFor(path: string, problem: string, given: GivenFiles | undefined): boolean {
  // tests/sum.py has the name of what it tests.
  if (!/test|spec/i.test(posix.basename(path))) return false;
  return fold(posix.parse(path).name) === fold(problem) || (given?.namesFile(path) ?? false);
}
