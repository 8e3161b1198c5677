import type MarkdownIt from 'markdown-it';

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

/** Reads the formula that starts at `start`, if one does. */
export function readFormula(text: string, start: number): Formula | undefined {
  const delimiter = DELIMITERS.find(({ open }) => text.startsWith(open, start));
  if (!delimiter) return undefined;
  const { open, close, isDisplayed } = delimiter;
  const first = start + open.length;
  const last = Math.min(text.length, first + MAX_CHARACTERS);
  let at = first;
  while (at < last && !text.startsWith(close, at)) {
    if (text.startsWith(open, at)) return undefined;
    at += text[at] === '\\' ? 2 : 1;
  }
  const tex = text.slice(first, at);
  if (at >= last || tex.trim() === '' || /`|<!--|<\/[a-z]+>/i.test(tex)) return undefined;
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

/** Makes a token of the type `formula` for each formula. */
export function addFormulaRules(parser: InstanceType<typeof MarkdownIt>): void {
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
}
