import { detailsMessages } from '../../../messages/pages/details.ts';
import type { View } from '../../shared/view.ts';
import { type HtmlContent, html, type Markup } from '../markup.ts';

export const ELLIPSIS = html`<i>…</i>`;

export interface ListingOptions {
  /** The number of the first line. */
  readonly first?: number;
  /** The number of the line at fault. */
  readonly marked?: number;
  /** The text goes on past the last line. */
  readonly cut?: boolean;
  /** Gives the CSS class of a line, by its number. */
  readonly classOf?: (line: number) => string | undefined;
  readonly view?: View;
}

export function listing(lines: readonly HtmlContent[], options: ListingOptions = {}): Markup {
  const { first = 1, marked, cut = false, classOf, view = {} } = options;
  const rows = lines.map((line, index) => {
    const number = first + index;
    const name = classOf?.(number);
    const attributes = [name && html` class="${name}"`, number === marked && html` aria-current="true"`];
    const text = html`<code>${line}${cut && index === lines.length - 1 && ELLIPSIS}</code>`;
    return html`<div data-line="${number}"${attributes}>${text}</div>`;
  });
  const content = rows.length > 0 ? rows : html`<p>${detailsMessages(view).empty}</p>`;
  return html`<div class="listing" tabindex="0">${content}</div>`;
}

export function part(title: string, content: Markup): Markup {
  return html`<section><h4>${title}</h4>${content}</section>`;
}

/** `html` escapes a "::" that starts a string. A piece from the middle of a line must keep it. */
export function midLine(piece: string): HtmlContent {
  return piece.split(/(?<=:)(?=:)/);
}
