/// <reference path="../embed.d.ts" />

// Importing this file evaluates markdown-it and temml, so import it only from code that is loaded on use.
import MarkdownIt from 'markdown-it';
import { isOnClosedSite } from '../../shared/closed-site.ts';
import { html, Markup } from '../markup.ts';
import { addFormulaRules } from './formula-syntax.ts';
import { renderFormula } from './formulas.ts';
import { addTags } from './tags.ts';

export { default as STATEMENT_STYLE } from './statement.css?embed';

/** Gives the `data:` URI for an image's address, or undefined if the page cannot hold that image. */
export type StatementImages = (address: string) => string | undefined;

/** A page that shows a statement adds this to its Content-Security-Policy. */
export const STATEMENT_POLICY = { 'img-src': ['data:'] } as const;

type Parser = InstanceType<typeof MarkdownIt>;

const SAFE_LINK = /^(https?:\/\/|mailto:)/i;

/** Gives the tokens of what `renderStatement` shows, for a translation to another format. */
export function parseStatement(text: string): ReturnType<Parser['parse']> {
  return createParser().parse(text, {});
}

function createParser(): Parser {
  const parser = new MarkdownIt({ html: false, linkify: false });
  addTags(parser);
  addFormulas(parser);
  return parser;
}

/** Renders Markdown with formulas. Raw HTML stays text, except for the tags of tags.ts. Headings start at h2. */
export function renderStatement(text: string, images: StatementImages = () => undefined): Markup {
  const parser = createParser();
  addImages(parser, images);
  const tokens = parser.parse(text, {});
  const shift = tokens.some(({ tag }) => tag === 'h1') ? 1 : 0;
  for (const token of tokens) {
    if (/^h\d$/.test(token.tag)) token.tag = `h${Math.min(6, Number(token.tag[1]) + shift)}`;
    const alignment = token.attrGet('style');
    if (alignment) token.attrs = [['class', String(alignment).replace('text-align:', 'align-')]];
    let isSafe = true;
    for (const child of token.children ?? []) {
      if (child.type === 'link_open') isSafe = isLinkable(String(child.attrGet('href')));
      if (child.type === 'link_open') child.attrSet('rel', 'noreferrer');
      if (child.tag === 'a') child.hidden = !isSafe;
    }
  }
  return html`<div class="statement">${new Markup(parser.renderer.render(tokens, parser.options, {}))}</div>`;
}

function isLinkable(address: string): boolean {
  return SAFE_LINK.test(address) && !isOnClosedSite(address);
}

function addFormulas(parser: Parser): void {
  addFormulaRules(parser);
  parser.renderer.rules.formula = (tokens, index) => {
    const token = tokens[index];
    return renderFormula(token?.content ?? '', Boolean(token?.meta?.isDisplayed));
  };
}

function addImages(parser: Parser, images: StatementImages): void {
  parser.renderer.rules.image = (tokens, index, options, env, renderer) => {
    const address = String(tokens[index]?.attrGet('src') ?? '');
    const label = renderer.renderInlineAsText(tokens[index]?.children ?? [], options, env);
    // An image with no address shows only its label in a browser too.
    if (address === '') return html`${label}`.source;
    const uri = address.startsWith('data:') ? address : images(address);
    if (uri?.startsWith('data:image/')) return html`<img src="${uri}" alt="${label}">`.source;
    if (isLinkable(address)) return html`<a href="${address}" rel="noreferrer">${label || address}</a>`.source;
    // The address is not shown, because it may be a path on the author's machine.
    return html`<span class="missing-image">${label || '?'}</span>`.source;
  };
}
