import { WARNINGS } from '../../../messages/native.ts';
import { word } from '../../../messages/words.ts';
import type { Result } from '../../../model/report/report.ts';
import { proseLines } from '../../shared/plain-text.ts';
import type { View } from '../../shared/view.ts';
import { listing, part } from '../evidence/rows.ts';
import { type HtmlContent, html } from '../markup.ts';

/** Shows each of the compiler's warnings above the line that it is about. */
export function warningsPart({ compilerWarnings, sources }: Result, { lang }: View): HtmlContent {
  if (!compilerWarnings) return undefined;
  const lines = compilerWarnings.flatMap(({ file, line, text }) => {
    const source = sources?.find(({ path }) => path === file)?.text.split(/\r\n?|\n/)[line - 1];
    return proseLines(`${file}:${line}: ${text}${source ? `\n    ${source.trim().slice(0, 200)}` : ''}`);
  });
  return html`${part(word(WARNINGS.title(), lang), listing(lines))}<small>${word(WARNINGS.meaning(), lang)}</small>`;
}
