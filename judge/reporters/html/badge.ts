import type { CaseResult, Result } from '../../model/report/report.ts';
import { type Expectation, expectationOf } from '../../model/report/result.ts';
import { type View, verdictLabel, verdictName } from '../shared/view.ts';
import { html, type Markup } from './markup.ts';

/** Each sign repeats what a colour says, for readers who cannot see the colour. */
export const SIGNS: Readonly<Record<Expectation, string>> = {
  expected: '✓',
  unexpected: '✗',
  error: '!',
  undecided: '?',
};

export function resultBadge(result: Result, view: View): Markup {
  const expectation = expectationOf(result);
  return html`<span class="badge ${expectation}" title="${verdictName(result.verdict, view)}">
    ${SIGNS[expectation]} ${verdictLabel(result.verdict, view)}
  </span>`;
}

/** The CSS class that colours a case. A failure that the problem's `expect` lists counts as expected. */
export function toneOf({ verdict }: CaseResult, { expected }: Result): Expectation | 'passed' | 'skipped' {
  if (verdict === 'AC') return 'passed';
  if (verdict === 'SKIP') return 'skipped';
  if (verdict === 'JE') return 'error';
  return expected.includes(verdict) ? 'expected' : 'unexpected';
}
