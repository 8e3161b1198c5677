import type { Difference, DifferenceSide } from '../../model/report/report.ts';
import { plainText } from '../shared/plain-text.ts';
import { type HtmlContent, html, type Markup } from './markup.ts';

const ELLIPSIS = html`<i>…</i>`;
const LINE_BREAK = html`<i>↵</i>`;

interface Numbering {
  readonly first?: number;
  readonly marked?: number;
  readonly cut?: boolean;
}

export function listing(lines: readonly HtmlContent[], { first = 1, marked, cut = false }: Numbering = {}): Markup {
  const rows = lines.map((line, index) => {
    const number = first + index;
    const text = html`<code>${line}${cut && index === lines.length - 1 && ELLIPSIS}</code>`;
    return html`<div data-line="${number}"${number === marked && html` aria-current="true"`}>${text}</div>`;
  });
  return html`<div class="listing" tabindex="0">${rows.length > 0 ? rows : html`<p>(empty)</p>`}</div>`;
}

/** Shows the answer beside the output. Each is marked from the first difference to the end of that line. */
export function sideBySide({ expected, actual }: Difference): Markup {
  return html`<div class="difference">
    <section class="expected"><h4>Expected</h4>${side(expected)}</section>
    <section class="unexpected"><h4>Output</h4>${side(actual)}</section>
  </div>`;
}

function side({ line, before, after, cutBefore, cutAfter }: DifferenceSide): Markup {
  const earlier = linesOf(before);
  const head = earlier.at(-1)?.endsWith('\n') ? '' : (earlier.pop() ?? '');
  const [tail, ...later] = linesOf(after);
  const differing = html`${visible(head)}<mark>${tail === undefined ? html`<i>(end)</i>` : visible(tail)}</mark>`;
  const [opening, ...rest] = [...earlier.map(visible), differing, ...later.map(visible)];
  const numbering = { first: line - earlier.length, marked: line, cut: cutAfter };
  return listing([[cutBefore && ELLIPSIS, opening], ...rest], numbering);
}

/** Splits text into lines that keep their line breaks. */
function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** Spaces stay spaces so that they can be copied. The style sheet draws a dot on each. */
function visible(line: string): HtmlContent {
  return line.split(/( +|[\t\r\n])/).map((piece) => {
    if (piece === '\n') return LINE_BREAK;
    if (piece === '\t' || piece === '\r') return html`<i>${plainText(piece)}</i>`;
    return piece.startsWith(' ') ? html`<span class="spaces">${piece}</span>` : piece;
  });
}
