import { findExecutable } from '../../judge/files/paths.ts';

export function hasCommand(name: string): boolean {
  return findExecutable(name) !== undefined;
}

/** For `it.runIf(needs('javac'))`: a test is skipped where something is missing, but never in CI. */
export function needs(name: string, present: boolean = hasCommand(name)): boolean {
  if (!present && process.env.CI) throw new Error(`${name} is missing, and CI may not skip the tests that need it.`);
  return present;
}
