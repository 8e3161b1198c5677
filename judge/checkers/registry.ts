import { NO_MESSAGE } from '../messages/message.ts';
import type { Content } from '../model/content.ts';
import type { BuiltInChecker } from '../model/problem.ts';
import type { CaseVerdict } from '../model/report/report.ts';
import { checkAsBoj } from './built-in/boj.ts';
import { checkExactly } from './built-in/exact.ts';
import { checkExactlyInAnyCase } from './built-in/exact-any-case.ts';
import { checkLines } from './built-in/lines.ts';
import { checkTokens } from './built-in/tokens.ts';
import { checkUnordered } from './built-in/unordered.ts';
import { compareExactly } from './compare/bytes.ts';
import { findMismatch } from './compare/verdicts.ts';

/** Gives the verdict of an output that the checker rejects, and undefined for one that it accepts. */
type Check = (output: Content, answer: Content, options: BuiltInChecker) => CaseVerdict | undefined;

/** The built-in checkers, by the name that a problem gives under `checker`. */
const CHECKERS: Readonly<Record<string, Check>> = {
  lines: checkLines,
  tokens: checkTokens,
  exact: checkExactly,
  'exact-any-case': checkExactlyInAnyCase,
  boj: checkAsBoj,
  unordered: checkUnordered,
  'unordered-deep': checkUnordered,
};

export const CHECKER_NAMES: readonly string[] = Object.keys(CHECKERS);

export function checkOutput(checker: BuiltInChecker, output: Content, answer: Content): CaseVerdict {
  const check = CHECKERS[checker.kind];
  if (!check) throw new Error(`There is no checker "${checker.kind}".`);
  // Most outputs are identical to their answers. Every checker accepts that, and it is the quickest to find out.
  const isIdentical = !findMismatch(compareExactly, output, answer);
  return (isIdentical ? undefined : check(output, answer, checker)) ?? { verdict: 'AC', message: NO_MESSAGE };
}
