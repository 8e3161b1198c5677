// Finds the extent of a condition, or of one side of an `and` or an `or`, among tokens.
import type { Token } from '../../files/code.ts';

const OPENERS = ['(', '[', '{'];
const CLOSERS = [')', ']', '}'];
const OPERAND_ENDS = new Set('&& || and or , ; ? : = += -= => { } if elif else while for return assert'.split(' '));
const LONGEST_WALK = 200;

/**
 * Walks from the token at `from`, forwards or backwards, over whole brackets. Returns the last token before one that
 * `isEnd` accepts or that closes an outer bracket. It returns undefined if there is no such token nearby.
 */
export function lastTokenBefore(
  tokens: readonly Token[],
  from: number,
  step: 1 | -1,
  isEnd: (token: Token) => boolean = () => false,
): Token | undefined {
  const entering = step === 1 ? OPENERS : CLOSERS;
  const leaving = step === 1 ? CLOSERS : OPENERS;
  let depth = 0;
  let last: Token | undefined;
  for (let walked = 1; walked <= LONGEST_WALK; walked++) {
    const token = tokens[from + step * walked];
    if (!token || (depth === 0 && (isEnd(token) || leaving.includes(token.text)))) return last;
    if (entering.includes(token.text)) depth++;
    if (leaving.includes(token.text)) depth--;
    last = token;
  }
  return undefined;
}

/** Returns the far end of the operand on one side of the logical operator at `at`. It stays on the operand's line. */
export function operandEnd(tokens: readonly Token[], at: number, step: 1 | -1): Token | undefined {
  const line = tokens[at + step]?.line;
  return lastTokenBefore(tokens, at, step, (token) => OPERAND_ENDS.has(token.text) || token.line !== line);
}

/** Returns the range of the condition of the `if` at `at`. */
export function conditionRange(
  tokens: readonly Token[],
  at: number,
  language: string,
): { start: number; end: number } | undefined {
  const isBare = language === 'python' || language === 'rust';
  if (isBare ? tokens[at + 1]?.text === 'let' : tokens[at + 1]?.text !== '(') return undefined;
  const before = isBare ? at : at + 1;
  const ends = language === 'python' ? [':', 'else', 'for'] : ['{', '=>'];
  const first = tokens[before + 1];
  const last = lastTokenBefore(tokens, before, 1, ({ text }) => isBare && ends.includes(text));
  return first && last && { start: first.start, end: last.end };
}
