// Which of a reference's words are prompts and labels, and so no part of an answer? Those that are the same in every case.
import { findPromptEnds } from './prompts.ts';

/** What the reference printed on one case, as Latin-1. */
export interface Talk {
  readonly input: string;
  /** What came before each read. */
  readonly pieces: readonly string[];
  /** What came after the last read. */
  readonly ending: string;
}

export interface Wording {
  /** Whole lines, without the white space around them. */
  readonly prompts: ReadonlySet<string>;
  readonly labels: ReadonlySet<string>;
}

const ASKS = /[:?>=]$/;
const HAS_WORDS = /[A-Za-z\x80-\xff]|[:?>=$#]$/;

export function learnWording(all: readonly Talk[]): Wording {
  const talks = [...new Map(all.map((talk) => [JSON.stringify(talk), talk])).values()];
  let prompts = findPrompts(talks);
  // If nothing else is ever printed, these words are the answer.
  if (talks.every((talk) => trim(dropPrompts(talk, prompts)) === '')) prompts = new Set();
  return { prompts, labels: findLabels(talks, prompts) };
}

/** Gives the output without the prompts at the end of each piece. */
export function dropPrompts({ pieces, ending }: Talk, prompts: ReadonlySet<string>): string {
  let text = '';
  let wasCut = false;
  const add = (part: string): void => {
    // A line break straight after a read only ends the prompt's line.
    text += wasCut && (text === '' || text.endsWith('\n')) ? part.replace(/^[\r\n]+/, '') : part;
  };
  for (const piece of pieces) {
    const lines = piece.split('\n');
    let count = lines.length;
    for (let at = count - 1; at >= 0; at--) {
      const line = trim(lines[at] ?? '');
      if (prompts.has(line)) count = at;
      else if (line !== '') break;
    }
    const isCut = count < lines.length;
    while (isCut && count > 0 && trim(lines[count - 1] ?? '') === '') count--;
    add(isCut ? [...lines.slice(0, count), ''].join('\n') : piece);
    if (piece !== '') wasCut = isCut && !piece.endsWith('\n');
  }
  add(ending);
  return text;
}

export function dropLabels(text: string, labels: ReadonlySet<string>): string {
  if (labels.size === 0) return text;
  return text.replace(/[^\n]+\n?/g, (line) => {
    const found = labelsOf(line);
    const kept = found.findIndex((label) => !labels.has(trim(label)));
    const length = found.slice(0, kept < 0 ? undefined : kept).join('').length;
    return length === 0 ? line : line.slice(length).replace(/^[ \t-\r]+/, '');
  });
}

function findPrompts(talks: readonly Talk[]): Set<string> {
  const prompts = new Set<string>();
  const results = new Set(talks.flatMap(({ ending }) => linesOf(ending)));
  const opening = talks[0]?.pieces[0] ?? '';
  const greets = trim(opening) !== '';
  const most = Math.max(0, ...talks.map(({ pieces }) => pieces.length));
  for (let index = 0; index < most; index++) {
    const pieces = talks.flatMap((talk) => talk.pieces[index] ?? []);
    const [lines = [], ...others] = pieces.map((piece) => linesOf(piece).reverse());
    const isUnended = trim(pieces[0]?.split('\n').at(-1) ?? '') !== '';
    for (const [back, line] of lines.entries()) {
      if (others.some((other) => other[back] !== line)) break;
      // Between reads, a line may also be an answer that happens to be the same in each case.
      const standsAsPrompt = back === 0 && (isUnended || (greets && opening.endsWith('\n')));
      const isRemark = greets && others.length > 0 && !results.has(line);
      const isPrompt = HAS_WORDS.test(line) && (standsAsPrompt || isRemark || ASKS.test(line));
      if (index > 0 && !isPrompt && !prompts.has(line)) break;
      prompts.add(line);
    }
  }
  return prompts;
}

/** A label is kept if another case has others in its place, or if it is a word of the input. */
function findLabels(talks: readonly Talk[], prompts: ReadonlySet<string>): Set<string> {
  const [first = [], ...others] = talks
    .map((talk) => dropPrompts(talk, prompts).split('\n').flatMap(labelsOf).map(trim))
    .filter((labels) => labels.length > 0)
    .map((labels) => new Set(labels));
  const words = new Set(talks.flatMap(({ input }) => input.split(/[ \t-\r]+/)));
  const isInput = (label: string): boolean => words.has(trim(label.slice(0, -1)));
  return new Set([...first].filter((label) => !isInput(label) && others.every((labels) => labels.has(label))));
}

function labelsOf(line: string): string[] {
  return findPromptEnds(line, 0, Number.POSITIVE_INFINITY).map((end, at, ends) => line.slice(ends[at - 1] ?? 0, end));
}

function linesOf(text: string): string[] {
  return text.split('\n').map(trim).filter(Boolean);
}

/** `String.trim` would also take the byte 0xA0, which is a part of many characters. */
function trim(text: string): string {
  const isSpace = (at: number): boolean => ' \t\n\r'.includes(text[at] ?? '.');
  let [start, end] = [0, text.length];
  while (isSpace(start)) start++;
  while (end > start && isSpace(end - 1)) end--;
  return text.slice(start, end);
}
