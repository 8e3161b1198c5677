// How a teacher's file of unit tests is run. A language builds it with a solution into one program, whose harness reads
// a `SuiteRequest` from stdin as one line of JSON, before it loads any of the solution. The harness appends each
// `SuiteEvent` to `SUITE_EVENTS` at once, as one line of JSON, so that the events outlive a crash or a limit.

import type { Content } from './content.ts';

/** This file lies in the program's working folder. Nothing that the program prints is a result. */
export const SUITE_EVENTS = '.judge-events';

/** The name of the harness's own test, which goes through the framework's assertions and must end as `failed`. */
export const CONTROL_TEST = '<control>';

export const FRAMEWORKS = ['unittest', 'pytest', 'junit4', 'junit5', 'vitest'] as const;
export type Framework = (typeof FRAMEWORKS)[number];

/** A file of tests, as it is built with a solution. Its paths start from the folder of that file. */
export interface SuiteSource {
  readonly framework: Framework;
  readonly entry: string;
  /** The file of tests and its helpers. They outrank a solution's files of the same name. */
  readonly files: Readonly<Record<string, Content>>;
  /** The name of the reference's file, such as `stack.py`. The tests reach the solution's entry under this name. */
  readonly solutionName: string;
}

export interface SuiteRequest {
  /** The names of the tests to run, which run in the framework's order. Without this, every test runs. */
  readonly tests?: readonly string[];
}

/** Why a test did not pass, or why the suite did not load. It holds no frame of the judge's or the framework's. */
export interface TestFailure {
  /** The exception's class. */
  readonly name?: string;
  /** The framework's message, with the expected and the actual value. */
  readonly message: string;
  /** The innermost line of the solution's own files on the stack. */
  readonly file?: string;
  readonly line?: number;
}

/**
 * A test's name is unique in its file, and is the same for every solution. The control test runs after the solution is
 * loaded, once before the first test and once after the last.
 */
export type SuiteEvent =
  | { readonly type: 'load-failed'; readonly failure: TestFailure }
  /** This comes before the test's own set-up. */
  | { readonly type: 'started'; readonly test: string }
  | {
      readonly type: 'ended';
      readonly test: string;
      /** `failed` is a failed assertion, and `error` is any other exception. */
      readonly outcome: 'passed' | 'failed' | 'error' | 'skipped';
      readonly failure?: TestFailure;
      /** The process's CPU time from the test's start to its end. */
      readonly cpuMs: number;
      /** The start of what was printed during the test, up to 4 KB. */
      readonly printed?: string;
    }
  | { readonly type: 'finished' };

/** The languages whose solutions a suite in this language can test. */
export function languagesServedBy(language: string): readonly string[] {
  const scripts = ['typescript', 'javascript'];
  return scripts.includes(language) ? scripts : [language];
}
