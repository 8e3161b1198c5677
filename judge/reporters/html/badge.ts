import type { CaseResult, Result } from '../../model/report.ts';
import { type Standing, standingOf } from '../../model/result.ts';
import { type View, verdictLabel, verdictName } from '../view.ts';
import { html, type Markup } from './markup.ts';

/** What colour says, for whoever cannot see it. */
export const SIGNS: Readonly<Record<Standing, string>> = { expected: '✓', unexpected: '✗', error: '!', undecided: '?' };

export function resultBadge(result: Result, view: View): Markup {
  const standing = standingOf(result);
  return html`<span class="badge ${standing}" title="${verdictName(result.verdict, view)}">
    ${SIGNS[standing]} ${verdictLabel(result.verdict, view)}
  </span>`;
}

/** The class that colours a case. A failure that the problem's spec foresees is as expected. */
export function toneOf({ verdict }: CaseResult, { expected }: Result): Standing | 'passed' | 'skipped' {
  if (verdict === 'AC') return 'passed';
  if (verdict === 'SKIP') return 'skipped';
  if (verdict === 'JE') return 'error';
  return expected.includes(verdict) ? 'expected' : 'unexpected';
}
