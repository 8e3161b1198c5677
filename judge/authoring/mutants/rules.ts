import type { Token } from '../../files/code.ts';
import type { MutationKind } from '../../model/commands/mutants.ts';
import { conditionRange, lastTokenBefore, operandEnd } from './conditions.ts';

/** Replaces the text from `start` up to `end`. */
export interface Replacement {
  readonly kind: MutationKind;
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** A token, with what a rule needs to know about its surroundings. */
interface TokenContext {
  readonly tokens: readonly Token[];
  readonly at: number;
  readonly token: Token;
  readonly language: string;
}

const tableOf = (table: Record<string, string[]>): ReadonlyMap<string, string[]> => new Map(Object.entries(table));

const COMPARISONS = tableOf({
  '<': ['<=', '>'],
  '<=': ['<', '=='],
  '>': ['>=', '<'],
  '>=': ['>', '=='],
  '==': ['!=', '<=', '>='],
  '!=': ['==', '<', '>'],
  '===': ['!==', '<=', '>='],
  '!==': ['===', '<', '>'],
});
const BOUNDS = tableOf({ '<': ['+ 1 <'], '>': ['> 1 +'], '..': ['..='], '..=': ['..'] });
const BINARY_OPERATORS = tableOf({
  '+': ['-'],
  '-': ['+'],
  '*': ['+'],
  '/': ['*'],
  '//': ['%'],
  '%': ['/'],
  '**': ['*'],
  '+=': ['-=', '='],
  '-=': ['+='],
  '*=': ['+='],
  '%=': ['/='],
  '|=': ['^=', '='],
  '&=': ['|='],
  '^=': ['|='],
  '&': ['|'],
  '|': ['&', '^'],
  '^': ['|'],
  '<<': ['>>'],
  '>>': ['<<'],
  '&&': ['||'],
  '||': ['&&'],
  and: ['or'],
  or: ['and'],
});
const OTHER_OPERATORS = tableOf({ '-': [''], '!': [''], not: [''], '~': [''] });
const WORD_PAIRS = ['min max', 'floor ceil', 'any all', 'some every', 'true false', 'True False', 'break continue'];
const WORDS = new Map(
  WORD_PAIRS.map((pair) => pair.split(' ')).flatMap((pair) => pair.map((word, at) => [word, pair.toSpliced(at, 1)])),
);
/** An operator after one of these words is unary, or part of a type. */
const NOT_OPERANDS = new Set(
  `return case in of if elif else while and or not yield operator const mut auto void int long short char bool float
  double unsigned size_t string number boolean bigint`.split(/\s+/),
);
const STREAMS = ['cin', 'cout', 'cerr'];
/** A number from here up is probably the size of an array, which only a large change makes too small. */
const LARGE_NUMBER = 100n;

/** Lists every small change that the rules can make to these tokens. */
export function findReplacements(tokens: readonly Token[], language: string): Replacement[] {
  const streamLines = new Set(tokens.filter(({ text }) => STREAMS.includes(text)).map(({ line }) => line));
  return tokens.flatMap((token, at) => {
    if (streamLines.has(token.line) && /^(<<|>>)$/.test(token.text)) return [];
    const context = { tokens, at, token, language };
    return [swapToken, changeNumber, shortenRange, dropOperand, dropCondition].flatMap((rule) => rule(context));
  });
}

function replace(
  { start, end }: Pick<Token, 'start' | 'end'>,
  kind: MutationKind,
  texts: string[] = [],
): Replacement[] {
  return texts.map((text) => ({ kind, start, end, text }));
}

function swapToken(context: TokenContext): Replacement[] {
  const { tokens, at, token } = context;
  const { text } = token;
  const next = tokens[at + 1]?.text;
  if (WORDS.has(text)) {
    const isUsed = next === '(' || /^(true|false|break|continue)$/i.test(text);
    return isUsed ? replace(token, 'word', WORDS.get(text)) : [];
  }
  if (!followsOperand(context)) return replace(token, 'operator', OTHER_OPERATORS.get(text));
  if (isPointerType(context)) return [];
  // A comparison with a number gets its other bounds from `changeNumber`.
  const bounds = /^[<>]$/.test(text) && /^\d/.test(next ?? '') ? [] : BOUNDS.get(text);
  return [
    ...replace(token, 'comparison', COMPARISONS.get(text)),
    ...replace(token, 'bound', bounds),
    ...replace(token, 'operator', BINARY_OPERATORS.get(text)),
  ];
}

function followsOperand({ tokens, at }: TokenContext): boolean {
  const previous = tokens[at - 1]?.text ?? '';
  return /(?:[\p{L}\p{N}_$)\]"'`.]|\+\+|--)$/u.test(previous) && !NOT_OPERANDS.has(previous);
}

/** In `Node *next` and `Node& node`, the sign has a space on one side only. */
function isPointerType({ tokens, at, token }: TokenContext): boolean {
  return /^[*&]$/.test(token.text) && (tokens[at - 1]?.end === token.start) !== (tokens[at + 1]?.start === token.end);
}

function changeNumber({ tokens, at, token }: TokenContext): Replacement[] {
  const [, digits, suffix] = /^(0|[1-9][\d_']{0,40})(n|[uUlL]{0,3}|[iu](?:\d+|size))$/.exec(token.text) ?? [];
  const previous = tokens[at - 1]?.text ?? '';
  if (digits === undefined || previous === '.') return [];
  const value = BigInt(digits.replace(/[_']/g, ''));
  const texts = [value + 1n, value < LARGE_NUMBER ? value - 1n : value / 2n].map((other) =>
    other < 0n && previous.endsWith('-') ? `(${other}${suffix})` : `${other}${suffix}`,
  );
  return replace(token, 'constant', texts);
}

function shortenRange({ tokens, at, token, language }: TokenContext): Replacement[] {
  if (language !== 'python' || token.text !== 'range' || tokens[at + 1]?.text !== '(') return [];
  const last = lastTokenBefore(tokens, at + 1, 1);
  if (!last || /^\d/.test(last.text)) return [];
  return replace({ start: last.end, end: last.end }, 'bound', [' - 1', ' + 1']);
}

function dropOperand(context: TokenContext): Replacement[] {
  const { tokens, at, token } = context;
  const previous = tokens[at - 1];
  const next = tokens[at + 1];
  if (!/^(&&|\|\||and|or)$/.test(token.text) || !previous || !next || !followsOperand(context)) return [];
  const first = operandEnd(tokens, at, -1);
  const last = operandEnd(tokens, at, 1);
  return [
    ...(first ? replace({ start: first.start, end: next.start }, 'condition', ['']) : []),
    ...(last ? replace({ start: previous.end, end: last.end }, 'condition', ['']) : []),
  ];
}

function dropCondition({ tokens, at, token, language }: TokenContext): Replacement[] {
  const range = /^(el)?if$/.test(token.text) && conditionRange(tokens, at, language);
  if (!range) return [];
  if (language === 'python') return replace({ start: token.end, end: range.end }, 'condition', [' False', ' True']);
  return replace(range, 'condition', language === 'c' ? ['0', '1'] : ['false', 'true']);
}
