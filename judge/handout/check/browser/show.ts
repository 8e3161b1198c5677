import { findNameUses } from '../../../files/name-uses.ts';
import { SAMPLE_CHECK } from '../../../messages/pages/sample-check.ts';
import { word } from '../../../messages/words.ts';
import { groupBy } from '../../../model/group-by.ts';
import { sideBySide } from '../../../reporters/html/evidence/difference.ts';
import { listing, part } from '../../../reporters/html/evidence/rows.ts';
import { html, type Markup } from '../../../reporters/html/markup.ts';
import { proseLines } from '../../../reporters/shared/plain-text.ts';
import { type Lang, verdictName } from '../../../reporters/shared/view.ts';
import type { NoVerdict } from '../data.ts';
import type { Outcome } from './check-sample.ts';

const { labels, reasons } = SAMPLE_CHECK;
const LONGEST_DETAIL = 300;
/** A difference shows an output of this many lines whole. */
const SHORT_LINES = 3;

export function explain({ reason, detail = '' }: NoVerdict, lang: Lang): string {
  return reasons[reason][lang](detail.slice(0, LONGEST_DETAIL));
}

export function showOutcome(name: string, outcome: Outcome, lang: Lang): HTMLElement {
  const article = document.createElement('article');
  article.innerHTML = html`${markupOf(name, outcome, lang)}${showPrinted(outcome, lang)}`.source;
  return article;
}

function markupOf(name: string, outcome: Outcome, lang: Lang): Markup {
  if ('reason' in outcome) {
    return html`<div class="outcome undecided" data-reason="${outcome.reason}">
      <h3>${name}: <b>${labels.noVerdict[lang]}</b></h3>
      <p>${explain(outcome, lang)}</p>
    </div>`;
  }
  const { verdict, message, difference } = outcome;
  return html`<div class="outcome ${verdict === 'AC' ? 'passed' : 'unexpected'}" data-verdict="${verdict}">
      <h3>${name}: <b>${verdict} ${verdictName(verdict, { lang })}</b></h3>
      ${verdict !== 'AC' && html`<p>${word(message, lang)}</p>`}
    </div>
    ${difference && sideBySide(difference, { lang })}`;
}

function showPrinted({ printed, ...outcome }: Outcome, lang: Lang): Markup {
  const { stdout = '', other = '' } = printed ?? {};
  const show = (label: string, text: string): Markup | false =>
    text !== '' && part(label, listing(proseLines(text), { view: { lang } }));
  const isKnown =
    'verdict' in outcome &&
    (outcome.verdict === 'AC' || (outcome.difference && stdout.split('\n').length <= SHORT_LINES));
  return html`${!isKnown && show(labels.stdout[lang], stdout)}${show(labels.printed[lang], other)}`;
}

/** Says which forbidden names the code uses, or gives ''. */
export function mentionForbidden(text: string, names: readonly string[], lang: Lang): string {
  const uses = groupBy(findNameUses([{ file: '', text }], names, 'javascript'), ({ name }) => name);
  return [...uses]
    .map(([name, all]) =>
      SAMPLE_CHECK.forbidden[lang](
        name,
        all.map(({ line }) => line),
      ),
    )
    .join(' ');
}
