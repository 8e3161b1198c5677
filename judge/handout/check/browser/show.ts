import { SAMPLE_CHECK } from '../../../messages/pages/sample-check.ts';
import { word } from '../../../messages/words.ts';
import { sideBySide } from '../../../reporters/html/evidence/difference.ts';
import { listing, part } from '../../../reporters/html/evidence/rows.ts';
import { html, type Markup } from '../../../reporters/html/markup.ts';
import { proseLines } from '../../../reporters/shared/plain-text.ts';
import { type Lang, verdictName } from '../../../reporters/shared/view.ts';
import type { NoVerdict } from '../data.ts';
import type { Outcome } from './check-sample.ts';

const { labels, reasons } = SAMPLE_CHECK;
const LONGEST_DETAIL = 300;

export function explain({ reason, detail = '' }: NoVerdict, lang: Lang): string {
  return reasons[reason][lang](detail.slice(0, LONGEST_DETAIL));
}

export function showOutcome(name: string, outcome: Outcome, lang: Lang): HTMLElement {
  const article = document.createElement('article');
  article.innerHTML = markupOf(name, outcome, lang).source;
  return article;
}

function markupOf(name: string, outcome: Outcome, lang: Lang): Markup {
  if ('reason' in outcome) {
    return html`<div class="outcome undecided" data-reason="${outcome.reason}">
      <h3>${name}: <b>${labels.noVerdict[lang]}</b></h3>
      <p>${explain(outcome, lang)}</p>
    </div>`;
  }
  const { verdict, message, difference, printed } = outcome;
  return html`<div class="outcome ${verdict === 'AC' ? 'passed' : 'unexpected'}" data-verdict="${verdict}">
      <h3>${name}: <b>${verdict} ${verdictName(verdict, { lang })}</b></h3>
      ${verdict !== 'AC' && html`<p>${word(message, lang)}</p>`}
    </div>
    ${difference && sideBySide(difference, { lang })}
    ${printed && part(labels.printed[lang], listing(proseLines(printed), { view: { lang } }))}`;
}
