import type { Content } from '../../model/content.ts';
import type { BuiltInChecker } from '../../model/problem.ts';
import type { CaseVerdict } from '../../model/report/report.ts';
import { compareFloats } from '../compare/float.ts';
import { compareTokens } from '../compare/tokens.ts';
import { findWrongAnswer } from '../compare/verdicts.ts';

/** Compares the words between white space. With a tolerance, numbers may differ by that much. */
export function checkTokens(output: Content, answer: Content, options: BuiltInChecker): CaseVerdict | undefined {
  const { tolerance, ignoreCase = false } = options;
  return findWrongAnswer(tolerance ? compareFloats(tolerance, ignoreCase) : compareTokens(ignoreCase), output, answer);
}
