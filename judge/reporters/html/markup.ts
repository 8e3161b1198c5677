import { linkAddressOf } from '../shared/closed-site.ts';
import type { Section } from '../shared/outline.ts';
import { plainText } from '../shared/plain-text.ts';

/** HTML that is safe to put in a page. Users' text becomes Markup only through the `html` template. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

/** `false` and `undefined` add nothing to the page. */
export type HtmlContent = Markup | string | number | false | undefined | readonly HtmlContent[];

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};
const HARMLESS = /^[\w .~-]*$/;
const unindented = new WeakMap<TemplateStringsArray, readonly string[]>();

/**
 * Escapes every string as one line of text, which is safe in an element or in a quoted attribute.
 * The template's own line breaks are removed, with the indentation after them.
 */
export function html(template: TemplateStringsArray, ...values: readonly HtmlContent[]): Markup {
  const parts = unindented.get(template) ?? template.map((part) => part.replace(/\n\s*/g, ''));
  unindented.set(template, parts);
  return new Markup(parts.reduce((source, part, index) => source + sourceOf(values[index - 1]) + part));
}

/** Makes a link if the URL can be followed. Otherwise it returns the label alone. */
export function webLink(label: HtmlContent, url: string | undefined): Markup {
  const address = linkAddressOf(url);
  return address ? html`<a href="${address}" rel="noreferrer">${label}</a>` : html`${label}`;
}

export function problemName({ id, title }: Pick<Section['problem'], 'id' | 'title'>): Markup {
  return title === id ? html`${id}` : html`<span class="id">${id}</span> ${title}`;
}

function sourceOf(content: HtmlContent): string {
  if (content === false || content === undefined) return '';
  if (content instanceof Markup) return content.source;
  if (typeof content === 'object') return content.map(sourceOf).join('');
  const text = String(content);
  return HARMLESS.test(text) ? text : plainText(text).replace(/[&<>"']/g, (sign) => ENTITIES[sign] ?? '');
}
