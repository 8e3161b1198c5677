import type { Grammar } from './grammars.ts';

/** Tokens are what remains of a text without its names, values, comments and layout. */
export interface Tokens {
  readonly kinds: string[];
  /** The offset in the text at which each token starts. */
  readonly offsets: number[];
}

export const MAX_TOKENS = 20_000;

const LEXEME = /(\d[\w.]*)|([\p{L}_$][\p{L}\p{M}\p{N}_$]*)|("(?:\\.|[^"\\\n]){0,200}"|'(?:\\.|[^'\\\n]){0,200}')|\S/gu;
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
  // This also finds the usual comments and strings, for the generic grammar and for text after an unclosed quote.
  const addCode = (code: string, offset: number): void => {
    const lastClose = grammar.lineComments.includes('//') ? code.lastIndexOf('*/') : -1;
    LEXEME.lastIndex = 0;
    for (let match = LEXEME.exec(code); match && tokens.kinds.length < MAX_TOKENS; match = LEXEME.exec(code)) {
      const { 0: sign, 1: number, 2: word, 3: literal, index } = match;
      if (word) add(kindOfWord(word), offset + index);
      else if (number || literal) add(number ? 'number' : 'literal', offset + index);
      else if (grammar.lineComments.some((mark) => code.startsWith(mark, index))) {
        LEXEME.lastIndex = code.indexOf('\n', index) + 1 || code.length;
      } else if (code.startsWith('/*', index) && lastClose >= index + 2)
        LEXEME.lastIndex = code.indexOf('*/', index + 2) + 2;
      else if (!LAYOUT.has(sign)) add(sign, offset + index);
    }
  };
  let offset = 0;
  for (const { kind, length } of grammar.split(text)) {
    if (tokens.kinds.length >= MAX_TOKENS) break;
    if (kind === 'code') addCode(text.slice(offset, offset + length), offset);
    else if (kind === 'literal' && !isDocstring(text, offset)) add('literal', offset);
    offset += length;
  }
  return tokens;
}

function isDocstring(text: string, offset: number): boolean {
  const opens = /^r?("""|''')/.test(text.slice(offset, offset + 4));
  return opens && /(^|\n)[ \t]*$/.test(text.slice(Math.max(0, offset - 200), offset));
}
