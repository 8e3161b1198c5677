import { detailsMessages } from '../../../messages/pages/details.ts';
import type { Result } from '../../../model/report/report.ts';
import { findCompileError } from '../../shared/compile-error.ts';
import { proseLines } from '../../shared/plain-text.ts';
import type { View } from '../../shared/view.ts';
import { type HtmlContent, html } from '../markup.ts';
import { listing, part } from './rows.ts';

/** Shows a result's own message with its `failingSource`. A CE leads with its first error, and folds the rest. */
export function messageWithSource(result: Result, failingSource: HtmlContent, view: View): HtmlContent {
  if (!result.message) return failingSource;
  const words = detailsMessages(view);
  const whole = listing(proseLines(result.message));
  const error = findCompileError(result);
  if (!error) return [part(result.verdict === 'CE' ? words.compiler : words.cause, whole), failingSource];
  return html`<section class="outcome unexpected">
      <h3>${words.firstError(error.location)}</h3>
      <p><code>${error.cause}</code></p>
    </section>
    ${failingSource}
    <details class="printed compiler"><summary>${words.wholeMessage}</summary>${whole}</details>`;
}
