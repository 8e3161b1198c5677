import type { Content } from '../../model/content.ts';
import type { CaseVerdict } from '../../model/report/report.ts';
import { compareExactly } from '../compare/bytes.ts';
import { findWrongLayout } from '../compare/verdicts.ts';

/** Every byte must match. */
export function checkExactly(output: Content, answer: Content): CaseVerdict | undefined {
  return findWrongLayout(compareExactly, output, answer);
}
