/// <reference path="../embed.d.ts" />

// Importing this file evaluates markdown-it and temml, so import it only from code that is loaded on use.
import MarkdownIt from 'markdown-it';
import { html, Markup } from '../markup.ts';
import { readFormula, renderFormula } from './formulas.ts';

export { default as STATEMENT_STYLE } from './statement.css?embed';

/** Gives the `data:` URI for an image's address, or undefined if the page cannot hold that image. */
export type StatementImages = (address: string) => string | undefined;

/** A page that shows a statement adds this to its Content-Security-Policy. */
export const STATEMENT_POLICY = { 'img-src': ['data:'] } as const;

type Parser = InstanceType<typeof MarkdownIt>;

const SAFE_LINK = /^(https?:\/\/|mailto:)/i;

/** Renders Markdown with formulas. Raw HTML stays text, except that a comment is left out. Headings start at h2. */
export function renderStatement(text: string, images: StatementImages = () => undefined): Markup {
  const parser = new MarkdownIt({ html: false, linkify: false });
  addComments(parser);
  addFormulas(parser);
  addImages(parser, images);
  const tokens = parser.parse(text, {});
  const shift = tokens.some(({ tag }) => tag === 'h1') ? 1 : 0;
  for (const token of tokens) {
    if (/^h\d$/.test(token.tag)) token.tag = `h${Math.min(6, Number(token.tag[1]) + shift)}`;
    const alignment = token.attrGet('style');
    if (alignment) token.attrs = [['class', String(alignment).replace('text-align:', 'align-')]];
    let isSafe = true;
    for (const child of token.children ?? []) {
      if (child.type === 'link_open') isSafe = SAFE_LINK.test(String(child.attrGet('href')));
      if (child.type === 'link_open') child.attrSet('rel', 'noreferrer');
      if (child.tag === 'a') child.hidden = !isSafe;
    }
  }
  return html`<div class="statement">${new Markup(parser.renderer.render(tokens, parser.options, {}))}</div>`;
}

/** An author's preview hides `<!-- notes -->`, so the author does not expect readers to see them. */
function addComments(parser: Parser): void {
  parser.block.ruler.before(
    'fence',
    'comment',
    (state, first, last, silent) => {
      const start = (state.bMarks[first] ?? 0) + (state.tShift[first] ?? 0);
      const close = state.src.startsWith('<!--', start) ? state.src.indexOf('-->', start) : -1;
      if (close < 0) return false;
      let line = first;
      while (line < last && (state.eMarks[line] ?? 0) < close) line++;
      if (line === last) return false;
      if (silent) return true;
      const rest = state.src.slice(close + '-->'.length, state.eMarks[line]).trim();
      if (rest && line === first) return false;
      if (rest) {
        state.push('paragraph_open', 'p', 1);
        Object.assign(state.push('inline', '', 0), { content: rest, children: [] });
        state.push('paragraph_close', 'p', -1);
      }
      state.line = line + 1;
      return true;
    },
    { alt: ['paragraph'] },
  );
  parser.inline.ruler.before('escape', 'comment', (state) => {
    const close = state.src.startsWith('<!--', state.pos) ? state.src.indexOf('-->', state.pos) : -1;
    if (close < 0 || close >= state.posMax) return false;
    state.pos = close + '-->'.length;
    return true;
  });
}

function addFormulas(parser: Parser): void {
  parser.inline.ruler.before('escape', 'formula', (state, silent) => {
    const formula = readFormula(state.src, state.pos);
    if (!formula || formula.end > state.posMax) return false;
    if (!silent) Object.assign(state.push('formula', '', 0), { content: formula.tex, meta: formula });
    state.pos = formula.end;
    return true;
  });
  // Without this rule, a formula's line that starts with "-" or "+" would start a list.
  parser.block.ruler.before(
    'fence',
    'formula',
    (state, first, last, silent) => {
      const formula = readFormula(state.src, (state.bMarks[first] ?? 0) + (state.tShift[first] ?? 0));
      if (!formula?.isDisplayed) return false;
      let line = first;
      while (line < last && (state.eMarks[line] ?? 0) < formula.end) line++;
      if (line === last || state.src.slice(formula.end, state.eMarks[line]).trim() !== '') return false;
      if (silent) return true;
      const lines = state.getLines(first, line + 1, state.blkIndent, false).trim();
      Object.assign(state.push('formula', '', 0), { content: lines.slice(2, -2), meta: formula });
      state.line = line + 1;
      return true;
    },
    { alt: ['paragraph'] },
  );
  parser.renderer.rules.formula = (tokens, index) => {
    const token = tokens[index];
    return renderFormula(token?.content ?? '', Boolean(token?.meta?.isDisplayed));
  };
}

function addImages(parser: Parser, images: StatementImages): void {
  parser.renderer.rules.image = (tokens, index, options, env, renderer) => {
    const address = String(tokens[index]?.attrGet('src') ?? '');
    const label = renderer.renderInlineAsText(tokens[index]?.children ?? [], options, env);
    const uri = address.startsWith('data:') ? address : images(address);
    if (uri?.startsWith('data:image/')) return html`<img src="${uri}" alt="${label}">`.source;
    if (SAFE_LINK.test(address)) return html`<a href="${address}" rel="noreferrer">${label || address}</a>`.source;
    // The address is not shown, because it may be a path on the author's machine.
    return html`<span class="missing-image">${label || '?'}</span>`.source;
  };
}
