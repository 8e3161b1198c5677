// Texts here are read as Latin-1, so that an offset is a count of bytes and no encoding is assumed.

import { bytesOf, contentOf } from '../files/content.ts';
import { DIFFERENCES } from '../messages/cases.ts';
import type { Content } from '../model/content.ts';
import type { BuiltInChecker } from '../model/problem.ts';
import type { CaseVerdict, DifferenceSide } from '../model/report/report.ts';
import { MB } from '../model/units.ts';
import { differenceAt } from './compare/difference.ts';
import { checkOutput } from './registry.ts';

/** From `offset` of the output without prompts on, the real output is `removed` bytes ahead. */
export interface Cut {
  readonly offset: number;
  readonly removed: number;
}

export const LARGEST_OUTPUT_BYTES = 64 * MB;
const LONGEST_PROMPT_BYTES = 300;
const asBytes = (text: string): string => Buffer.from(text).toString('latin1');
const END_SIGN = `(?:[:=?>]|${asBytes('：|？')})`;
/** A prompt starts with a word, so that a value before it is not swallowed. "1st" is a word too. */
const START = String.raw`(?=[(\[]?[A-Za-z\x80-\xff]|\d{1,3}(?:(?:st|nd|rd|th) |${asBytes('번째|개의')}))`;
const BRACKETS = String.raw`\([^()\n]{0,60}\)`;
// The two alternatives exclude each other, so a failed match tries no other way to read the text.
const BODY = String.raw`(?:${BRACKETS}|(?!${BRACKETS}|${END_SIGN})[^\n]){1,${LONGEST_PROMPT_BYTES}}`;
const PROMPT = new RegExp(
  String.raw`[ \t]{0,200}(?:${START}${BODY}${END_SIGN}|>)(?:[ \t]?${END_SIGN}(?=[ \t])|>){0,8}`,
  'y',
);
const TOKEN = /[^ \t-\r]+/g;
const SPACE = /[ \t-\r]*/y;

/** Like `checkOutput`, but prompts and labels at the start of the output's lines do not count. */
export function checkIgnoringPrompts(checker: BuiltInChecker, output: Content, answer: Content): CaseVerdict {
  const strict = checkOutput(checker, output, answer);
  if (strict.verdict === 'AC' || Math.max(output.sizeBytes, answer.sizeBytes) > LARGEST_OUTPUT_BYTES) return strict;
  const { text, cuts } = removePrompts(bytesOf(output).toString('latin1'), bytesOf(answer).toString('latin1'));
  if (cuts.length === 0) return strict;
  return placeInOutput(checkOutput(checker, contentOf(Buffer.from(text, 'latin1')), answer), text, cuts, output);
}

/** Restates a verdict on `text`, which is the output without its prompts, so that it shows the real output. */
export function placeInOutput(lenient: CaseVerdict, text: string, cuts: readonly Cut[], output: Content): CaseVerdict {
  if (!lenient.difference) return lenient;
  const actual = toRealSide(lenient.difference.actual, text, cuts, output);
  const { id, values } = lenient.message;
  const isAboutOutputLine = id === DIFFERENCES.mismatch.id || id === DIFFERENCES.extraOutput.id;
  const renumbered = isAboutOutputLine ? { id, values: { ...values, line: actual.line } } : lenient.message;
  const message = id === DIFFERENCES.nothing.id ? DIFFERENCES.onlyPrompts() : renumbered;
  return { ...lenient, message, difference: { ...lenient.difference, actual } };
}

function removePrompts(output: string, answer: string): { text: string; cuts: Cut[] } {
  const place = new AnswerPlace(answer);
  const kept: string[] = [];
  const cuts: Cut[] = [];
  let removed = 0;
  for (let start = 0; start < output.length; ) {
    const end = output.indexOf('\n', start) + 1 || output.length;
    const line = output.slice(start, end);
    const length = lengthToRemove(line, place);
    if (length > 0) cuts.push({ offset: start - removed, removed: removed + length });
    removed += length;
    kept.push(line.slice(length));
    place.pass(line.slice(length));
    start = end;
  }
  return { text: kept.join(''), cuts };
}

function lengthToRemove(line: string, place: AnswerPlace): number {
  const ends = findPromptEnds(line, 0, Number.POSITIVE_INFINITY);
  if (ends.length === 0) return 0;
  const labels = place.labels(ends.length);
  // The labels that the answer itself has here are part of the answer, so as many of the line's are kept.
  const cut = ends[ends.length - 1 - labels.count] ?? 0;
  const last = ends.at(-1) ?? 0;
  const isOnlyPrompts = skipSpace(line, last) === line.length;
  if (isOnlyPrompts && (labels.count === 0 || fold(line.slice(cut, last)) !== fold(labels.text))) {
    return line.length - (place.breaksDue > 0 ? (/\r?\n$/.exec(line)?.[0].length ?? 0) : 0);
  }
  return cut === 0 ? 0 : Math.max(cut, skipSpace(line, cut) - place.indent);
}

export function findPromptEnds(text: string, start: number, most: number): number[] {
  const ends: number[] = [];
  PROMPT.lastIndex = start;
  while (ends.length < most && PROMPT.test(text)) ends.push(PROMPT.lastIndex);
  return ends;
}

/** The token of the answer that the output has reached. */
class AnswerPlace {
  /** The line breaks that the answer has before this token, and the output has yet to print. */
  breaksDue = 0;
  /** The blanks between the start of this token's line and the token. */
  indent = 0;
  private offset = 0;
  private readonly answer: string;

  constructor(answer: string) {
    this.answer = answer;
    this.moveOverSpace(0);
  }

  labels(most: number): { count: number; text: string } {
    const ends = findPromptEnds(this.answer, this.offset, most);
    return { count: ends.length, text: this.answer.slice(this.offset, ends.at(-1) ?? this.offset) };
  }

  /** Moves on by as many tokens as a line of the output has. */
  pass(line: string): void {
    for (let count = line.match(TOKEN)?.length ?? 0; count > 0 && this.offset < this.answer.length; count--) {
      TOKEN.lastIndex = this.offset;
      TOKEN.test(this.answer);
      this.moveOverSpace(TOKEN.lastIndex);
    }
    if (line.endsWith('\n')) this.breaksDue--;
  }

  private moveOverSpace(start: number): void {
    this.offset = skipSpace(this.answer, start);
    const gaps = this.answer.slice(start, this.offset).split('\n');
    this.breaksDue = gaps.length - 1;
    this.indent = start === 0 || gaps.length > 1 ? (gaps.at(-1)?.length ?? 0) : 0;
  }
}

function skipSpace(text: string, start: number): number {
  SPACE.lastIndex = start;
  SPACE.test(text);
  return SPACE.lastIndex;
}

function fold(text: string): string {
  return text.replace(/[ \t]+/g, '').toLowerCase();
}

/** Finds the offset in `text` that one side of a difference shows. */
export function offsetOfSide({ line, before, after, cutBefore }: DifferenceSide, text: string): number {
  let lineStart = 0;
  for (let count = 1; count < line; count++) lineStart = text.indexOf('\n', lineStart) + 1;
  const lead = asBytes(before.slice(before.lastIndexOf('\n') + 1));
  // Far into a long line, only the excerpt's own text tells where it is.
  const start = cutBefore && !before.includes('\n') ? text.indexOf(lead + asBytes(after), lineStart) : lineStart;
  return Math.min(text.length, Math.max(lineStart, start) + lead.length);
}

function toRealSide(side: DifferenceSide, text: string, cuts: readonly Cut[], output: Content): DifferenceSide {
  const offset = offsetOfSide(side, text);
  const outputOffset = Math.min(
    output.sizeBytes,
    offset + (cuts.findLast((cut) => cut.offset <= offset)?.removed ?? 0),
  );
  return differenceAt({ outputOffset, answerOffset: 0 }, output, contentOf('')).actual;
}
