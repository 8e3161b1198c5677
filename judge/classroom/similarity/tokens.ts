import { outlineOf, tokensIn } from '../../files/code.ts';
import type { Grammar } from './grammars.ts';

/** Tokens are what remains of a text without its names, values, comments and layout. */
export interface Tokens {
  readonly kinds: string[];
  /** The offset in the text at which each token starts. */
  readonly offsets: number[];
}

export const MAX_TOKENS = 20_000;

/** These signs are ignored, because formatters add and remove them. */
const LAYOUT = new Set([';', ',', '{', '}', '\\']);
const DECLARATION = /^(let|var|const)$/;

/** Splits a text into tokens. It parses nothing, so it works on any text. */
export function tokensOf(text: string, grammar: Grammar): Tokens {
  const tokens: Tokens = { kinds: [], offsets: [] };
  const words = new Map<string, string>();
  const add = (kind: string, offset: number): void => {
    tokens.kinds.push(kind);
    tokens.offsets.push(offset);
  };
  const kindOfWord = (word: string): string => {
    const kind = words.get(word) ?? (!grammar.isKeyword(word) ? 'name' : DECLARATION.test(word) ? 'let' : word);
    words.set(word, kind);
    return kind;
  };
  for (const { kind, text: found, start } of tokensIn(outlineOf(text, grammar.syntax))) {
    if (tokens.kinds.length >= MAX_TOKENS) break;
    if (kind !== 'sign') add(kind === 'word' ? kindOfWord(found) : kind, start);
    // An operator counts as its single signs, because spaces decide whether `> >` is one operator or two.
    else if (found !== '"') for (const sign of LAYOUT.has(found) ? [] : found) add(sign, start);
    else if (!isDocstring(text, start)) add('literal', start);
  }
  return tokens;
}

function isDocstring(text: string, offset: number): boolean {
  const opens = /^r?("""|''')/.test(text.slice(offset, offset + 4));
  return opens && /(^|\n)[ \t]*$/.test(text.slice(Math.max(0, offset - 200), offset));
}
