import { detailsMessages } from '../../../messages/pages/details.ts';
import type { Result } from '../../../model/report/report.ts';
import { compilerWarningLines } from '../../shared/compiler-warnings.ts';
import type { View } from '../../shared/view.ts';
import { type HtmlContent, html } from '../markup.ts';
import { listing, part } from './rows.ts';

export function warningsPart(result: Result, view: View): HtmlContent {
  const lines = compilerWarningLines(result);
  if (lines.length === 0) return undefined;
  const words = detailsMessages(view);
  return html`${part(words.warnings, listing(lines))}<small>${words.warningsMeaning}</small>`;
}
