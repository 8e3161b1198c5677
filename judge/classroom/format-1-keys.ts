// The keys of an outcomes.log in format 1. They must stay as they are, byte for byte, or that log's outcomes are lost.

import { dataOf, judgingPartOf } from '../executor/keys.ts';
import { deepKeyOf, keyOf } from '../files/hash.ts';
import { limitsFor } from '../grading/limits.ts';
import type { OutcomeQuery } from '../grading/outcome-store.ts';
import type { Case, Problem } from '../model/problem.ts';
import type { Settings } from '../model/settings.ts';

const KEY_DIGITS = 24;

export function format1SubmissionKeyOf({ solution, source, problem }: OutcomeQuery, settings: Settings): string {
  // Format 1 gave every language its allowance, even under a limit that is marked "no extra time".
  const limits = limitsFor({ ...problem.limits, noExtraTime: false, noExtraMemory: false }, source.language, settings);
  return shorten(keyOf([solution.student, source, limits, settings.languages[source.language], settings.typecheck]));
}

/** A case has no key if the case or its problem uses a field that format 1 did not cover. */
export function format1CaseKeysFor(problem: Problem): (testCase: Case) => string | undefined {
  const { id, checker, interactor } = problem;
  const judges = checker.kind === 'program' || interactor ? deepKeyOf([checker, interactor]) : checker;
  const isCovered = hasOnly(judgingPartOf(problem), ['id', 'checker', 'interactor']);
  return (testCase) =>
    isCovered && hasOnly(dataOf(testCase), ['input', 'answer'])
      ? keyOf([id, judges, testCase.input, testCase.answer])
      : undefined;
}

export function shorten(key: string): string {
  return key.slice(0, KEY_DIGITS);
}

function hasOnly(value: object, names: readonly string[]): boolean {
  return Object.entries(value).every(([name, field]) => field === undefined || names.includes(name));
}
