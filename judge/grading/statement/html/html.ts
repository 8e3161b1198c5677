// Importing this file evaluates the parsers of Markdown, HTML and CSS, so import it only on use.
import MarkdownIt from 'markdown-it';
import { addFormulaRules } from '../../../reporters/html/statement/formula-syntax.ts';
import { StatementError } from '../budget.ts';
import { removeHidden } from './hidden.ts';
import { createStyleReader } from './styles.ts';
import { parseHtml } from './tree.ts';
import { MarkdownWriter } from './writer.ts';

const FRONT_MATTER = /^---\n[\w-]+:.*\n(?:.+\n)*?(?:---|\.\.\.)(?:\n|$)/;

export function htmlToMarkdown(source: string, options: { folder?: string; keepsLoneTags: boolean }): string {
  const document = parseHtml(source);
  try {
    removeHidden(document, createStyleReader(document, options.folder));
  } catch (error) {
    throw error instanceof RangeError ? new StatementError('Its style sheets nest too deeply.') : error;
  }
  return `${new MarkdownWriter(options.keepsLoneTags ? source : undefined).blocks(document).join('\n\n')}\n`;
}

/** Gives the HTML of an author's preview, with the formulas still as text. */
export function markdownToHtml(text: string): string {
  const parser = new MarkdownIt({ html: true }).disable('text_join');
  const { escapeHtml } = parser.utils;
  addFormulaRules(parser);
  // A comment that starts within a line may span paragraphs, so its end is left for the HTML parser to find.
  parser.inline.ruler.before('html_inline', 'comment', (state, silent) => {
    if (!state.src.startsWith('<!--', state.pos)) return false;
    const rest = state.src.slice(state.pos, state.posMax);
    const close = /--!?>/.exec(rest);
    const content = close ? rest.slice(0, close.index + close[0].length) : rest;
    if (!silent) state.push('html_inline', '', 0).content = content;
    state.pos += content.length;
    return true;
  });
  // A span keeps an escaped sign or a formula from joining the text around it into another formula.
  parser.renderer.rules.text_special = (tokens, index) => {
    const sign = escapeHtml(tokens[index]?.content ?? '');
    return /[$\\]/.test(sign) ? `<span>${sign}</span>` : sign;
  };
  parser.renderer.rules.formula = (tokens, index) => {
    const { content = '', meta, block } = tokens[index] ?? {};
    const [tag, tex] = [block ? 'p' : 'span', escapeHtml(content)];
    return `<${tag}>${meta?.isDisplayed ? `$$${tex}$$` : `\\(${tex}\\)`}</${tag}>`;
  };
  return parser.render(text.replace(FRONT_MATTER, '')).replace(/--(!?)&gt;/g, '--$1>');
}
