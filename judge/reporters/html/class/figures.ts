import { classMessages } from '../../../messages/pages/class.ts';
import { type RankedCase, rankCases, spreadOf } from '../../../model/class/statistics.ts';
import type { Report } from '../../../model/report/report.ts';
import { NO_SCORE, percent, spreadText } from '../../shared/class-outline.ts';
import type { Section } from '../../shared/outline.ts';
import type { View } from '../../shared/view.ts';
import { type HtmlContent, html, type Markup, problemName } from '../markup.ts';

const BAR_PIXELS = 96;
const UNFOLDED_CASES = 10;

export function spreadFigure({ students = [] }: Report, view: View): HtmlContent {
  const spread = spreadOf(students);
  if (!spread) return undefined;
  const say = classMessages(view);
  const tallest = Math.max(...spread.bands.map(({ count }) => count));
  const bars = spread.bands.map(({ label, count }) => {
    return html`<li title="${label}: ${count}"><b>${count || ''}</b>${bar(count / tallest)}<small>${label.replace(/–.*/, '')}</small></li>`;
  });
  return html`<figure>
    <figcaption><b>${say.spread}</b> <small>· ${say.withStatus(spread.count, say.kinds.graded)} · ${spreadText(spread, view)}</small></figcaption>
    <ol class="spread">${bars}</ol>
  </figure>`;
}

export function rateFigure({ problem, results }: Section, view: View): HtmlContent {
  const rates = rankCases(results);
  if (rates.length === 0) return undefined;
  const say = classMessages(view);
  const { name, share, passed, failed, unreached } = say.rateHeadings;
  const table = (rows: readonly RankedCase[]): Markup => html`<table class="rates">
    <thead><tr>
      <th scope="col">${name}</th><th scope="col">${share}</th><th scope="col" class="passed">${passed}</th>
      <th scope="col" class="unexpected">${failed}</th><th scope="col" class="skipped">${unreached}</th>
    </tr></thead>
    <tbody>${rows.map(rateRow)}</tbody>
  </table>`;
  const folded = rates.slice(UNFOLDED_CASES);
  return html`<figure>
    <figcaption><b>${problemName(problem)}</b> <small>· ${say.ratesLead}</small></figcaption>
    ${table(rates.slice(0, UNFOLDED_CASES))}
    ${folded.length > 0 && html`<details class="more"><summary>${say.moreCases(folded.length)}</summary>${table(folded)}</details>`}
  </figure>`;
}

function rateRow({ name, passed, ran, unreached, share, flagged }: RankedCase): Markup {
  return html`<tr${flagged && html` class="flagged"`}>
    <td title="${name}">${flagged && '! '}${name}</td>
    <td><div>
      <svg viewBox="0 0 ${ran + unreached || 1} 1" preserveAspectRatio="none" aria-hidden="true">
        <rect class="unexpected" width="${ran}" height="1"/><rect class="passed" width="${passed}" height="1"/>
      </svg>
      <span>${ran > 0 ? percent(share) : NO_SCORE}</span>
    </div></td>
    <td>${passed}</td><td>${ran - passed}</td><td>${unreached}</td>
  </tr>`;
}

/** The Content-Security-Policy allows no style attribute, so a bar is an SVG with a height attribute. */
function bar(share: number): Markup {
  return html`<svg height="${Math.ceil(share * BAR_PIXELS)}" aria-hidden="true"></svg>`;
}
