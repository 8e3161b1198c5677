import temml from 'temml';
import { html } from '../markup.ts';

export interface Formula {
  readonly tex: string;
  readonly isDisplayed: boolean;
  /** The position after the closing delimiter. */
  readonly end: number;
}

/** This bound keeps the search for a closing delimiter short, in a text with many opening ones. */
const MAX_CHARACTERS = 4000;
const DELIMITERS = [
  { open: '$$', close: '$$', isDisplayed: true },
  { open: '\\[', close: '\\]', isDisplayed: true },
  { open: '\\(', close: '\\)', isDisplayed: false },
  { open: '$', close: '$', isDisplayed: false },
];
/** The pages allow no `style` attribute, so the styles that carry meaning become classes of statement.css. */
const STYLE_CLASSES: readonly (readonly [RegExp, string])[] = [
  [/font-weight:\s*bold/, 'bold'],
  [/font-style:\s*italic/, 'italic'],
  [/padding-left:\s*0(em|pt)?(;|$)/, 'flush-left'],
  [/padding-right:\s*0(em|pt)?(;|$)/, 'flush-right'],
  [/border(-left)?:/, 'rule-left'],
  [/border(-right)?:/, 'rule-right'],
  [/border(-top)?:/, 'rule-top'],
  [/border(-bottom)?:/, 'rule-bottom'],
];

/** Reads the formula that starts at `start`, if one does. */
export function readFormula(text: string, start: number): Formula | undefined {
  const delimiter = DELIMITERS.find(({ open }) => text.startsWith(open, start));
  if (!delimiter) return undefined;
  const { open, close, isDisplayed } = delimiter;
  const first = start + open.length;
  const last = Math.min(text.length, first + MAX_CHARACTERS);
  let at = first;
  while (at < last && !text.startsWith(close, at)) at += text[at] === '\\' ? 2 : 1;
  const tex = text.slice(first, at);
  if (at >= last || tex.trim() === '' || tex.includes('`')) return undefined;
  const end = at + close.length;
  if (open === '$' && isMoney(tex, text[end] ?? '')) return undefined;
  // Markdown also escapes plain brackets in this way, as in a\[i\].
  if (open === '\\[' && /\S/.test(text[start - 1] ?? '')) return undefined;
  return { tex, isDisplayed, end };
}

/** In "$5 and $10" or "$5-$10", the second sign starts another amount. `$ x $` is a formula if both ends have a space. */
function isMoney(tex: string, next: string): boolean {
  if (/^[\d.,]+ \p{L}{2,} [^\\^_=<>]*$/u.test(tex)) return true;
  const isPadded = /^\s/.test(tex);
  return /\d/.test(next) || isPadded !== /\s$/.test(tex) || (isPadded && !/[\\^_=<>]|^\s+\w\s+$/.test(tex));
}

/** Renders MathML. A formula with a mistake is shown as it was typed. */
export function renderFormula(tex: string, isDisplayed: boolean): string {
  try {
    const mathml = temml.renderToString(tex, { displayMode: isDisplayed, throwOnError: true, trust: false });
    const markup = mathml.replace(/<[a-z][^<>]*>/g, replaceStyle);
    return isDisplayed ? `<span class="formula">${markup}</span>` : markup;
  } catch {
    return html`<code class="bad-formula">${tex.trim().replace(/\s+/g, ' ')}</code>`.source;
  }
}

/** Also removes the ids and links of `\label` and `\ref`, which could clash with the page's own. */
function replaceStyle(tag: string): string {
  const style = / style="([^"]*)"/.exec(tag)?.[1] ?? '';
  const own = / class="([^"]*)"/.exec(tag)?.[1];
  const classes = [...(own ? [own] : []), ...STYLE_CLASSES.flatMap(([sign, name]) => (sign.test(style) ? name : []))];
  const colour = /(?:^|;)color:\s*(#?\w+)/.exec(style)?.[1];
  const added = `${classes.length > 0 ? ` class="${classes.join(' ')}"` : ''}${colour ? ` mathcolor="${colour}"` : ''}`;
  return tag.replace(/ (style|class|id|href)="[^"]*"/g, '').replace(/^<\w+/, (name) => name + added);
}
