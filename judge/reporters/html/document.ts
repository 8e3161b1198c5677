import { createHash } from 'node:crypto';
import { plainJson } from '../shared/plain-text.ts';
import type { Lang } from '../shared/view.ts';
import { type HtmlContent, html, Markup } from './markup.ts';

/** The sources that a part of a page needs, by directive, such as `{ 'img-src': ['data:'] }`. */
export type PolicyAddition = Readonly<Record<string, readonly string[]>>;

export interface Page {
  readonly title: string;
  readonly lang?: Lang;
  readonly head?: HtmlContent;
  readonly body: HtmlContent;
  /** The style and the script must be the judge's own code, never users' text. */
  readonly style: string;
  readonly script?: string;
  /** The script reads this as JSON from the element `#data`. */
  readonly data?: unknown;
  readonly policy?: readonly PolicyAddition[];
}

/** Renders a whole document. Its Content-Security-Policy allows only this style and script, by their hashes, and what `policy` adds. */
export function renderPage({ title, lang = 'en', head, body, style, script, data, policy = [] }: Page): string {
  const own = { 'style-src': [hashOf(style)], ...(script && { 'script-src': [hashOf(script)] }) };
  const page = html`<!doctype html>
    <html lang="${lang}">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${new Markup(writePolicy([own, ...policy]))}">
        <meta http-equiv="x-dns-prefetch-control" content="off">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>${title}</title>${head}
        <style>${new Markup(style)}</style>
      </head>
      <body${script && html` class="scripted"`}>
        ${body}
        ${data !== undefined && html`<script type="application/json" id="data">${jsonOf(data)}</script>`}
        ${script && html`<script id="script">${new Markup(script)}</script>`}
      </body>
    </html>`;
  return `${page.source}\n`;
}

function writePolicy(additions: readonly PolicyAddition[]): string {
  const allowed = new Map<string, string[]>();
  for (const [directive, sources] of additions.flatMap((addition) => Object.entries(addition))) {
    allowed.set(directive, [...(allowed.get(directive) ?? []), ...sources]);
  }
  const directives = [...allowed].map(([directive, sources]) => [directive, ...new Set(sources)].join(' '));
  return ["default-src 'none'", "base-uri 'none'", "form-action 'none'", ...directives].join('; ');
}

export function hashOf(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}

function jsonOf(data: unknown): Markup {
  return new Markup(plainJson(JSON.stringify(data)).replaceAll('<', '\\u003c'));
}
