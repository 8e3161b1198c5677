import { posix } from 'node:path';
import type { SourceKind } from '../../model/settings.ts';
import type { Handout } from './given-files.ts';
import { fold } from './problem-id.ts';

interface NamedText {
  /** The path within the repository or the hand-in. */
  readonly name: string;
  readonly kind: SourceKind | undefined;
  text(): string;
}

/** Whether the file tests other code. A test is no solution and hides none, unless a problem asks for it. */
export function isTest({ name, kind, text }: NamedText): boolean {
  return kind?.isTest?.(name, text) ?? false;
}

/** Whether the problem wants this very file, as one does in which students write the tests. */
export function isAskedFor(path: string, problem: string, given: Handout | undefined): boolean {
  // tests/sum.py has the name of what it tests.
  if (!/test|spec/i.test(posix.basename(path))) return false;
  return fold(posix.parse(path).name) === fold(problem) || (given?.namesFile(path) ?? false);
}
