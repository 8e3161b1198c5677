import { InputError } from '../../../model/diagnostic.ts';
import { counted } from '../../../model/units.ts';
import { quoted } from '../../../workspace/yaml/schema-errors.ts';
import { findAnswerEnd, findInputEnd, type SampleEnd } from './sample-end.ts';
import type { Site } from './sites.ts';

const MAX_SAMPLES = 100;
const MAX_BUTTONS = 2;
const COPY_BUTTON = /^(?:Copy|복사)$/;

export interface Sample {
  readonly input: string;
  readonly answer: string;
  /** The lines after the sample that are not data. */
  readonly explanation: readonly string[];
}

export interface PageBody {
  /** The lines before the samples. */
  readonly statement: readonly string[];
  readonly samples: readonly Sample[];
  /** The part of the statement that follows the samples, with its heading. */
  readonly notes: readonly string[];
  readonly warnings: readonly string[];
}

/** Splits the lines that follow a page's limits. */
export function readBody(allLines: readonly string[], site: Site): PageBody {
  const lines = skipOriginal(allLines, site);
  const trimmed = lines.map((line) => line.trim());
  const find = (pattern: RegExp, from: number): number => {
    const found = trimmed.findIndex((line, index) => index >= from && pattern.test(line));
    return found < 0 ? lines.length : found;
  };
  const start = site.examples ? findExamples(trimmed, site, site.examples) : find(site.input, 0);
  const headings = findHeadings(trimmed, start, site);
  const afterHeadings = (headings.at(-1) ?? 0) + 1;
  const footer = find(site.footer, afterHeadings);
  const end = Math.min(footer, find(site.notes, afterHeadings));
  const warnings: string[] = [];
  const blocks = trimBlocks(
    headings.map((heading, index) => lines.slice(heading + 1, headings[index + 1] ?? end)),
    warnings,
  );
  const statement = lines.slice(0, start);
  const samples = Array.from({ length: blocks.length / 2 }, (_, index): Sample => {
    const input = blocks[2 * index] ?? [];
    const answer = blocks[2 * index + 1] ?? [];
    const isLast = 2 * index + 2 === blocks.length;
    const isUnmarked = isLast && end === lines.length;
    const inputEnd = site.explainsSamples ? findInputEnd(input, answer.join('\n')) : whole(input, false);
    const answerEnd = site.explainsSamples
      ? findAnswerEnd(answer, site, [...statement, ...input].join('\n'))
      : whole(answer, isUnmarked && answer.includes(''));
    warnings.push(
      ...describeDoubt(`input of sample ${index + 1}`, input, inputEnd),
      ...describeDoubt(`answer of sample ${index + 1}`, answer, answerEnd),
      ...(answer.length === 0 ? [`The answer of sample ${index + 1} is empty. Compare it with the page.`] : []),
    );
    return {
      input: textOf(input.slice(0, inputEnd.length)),
      answer: textOf(answer.slice(0, answerEnd.length)),
      explanation: [...input.slice(inputEnd.length), ...answer.slice(answerEnd.length)],
    };
  });
  return { statement, samples, notes: lines.slice(end, footer), warnings };
}

/** If the page holds the problem in two languages, this returns the second one, which is English. */
function skipOriginal(lines: readonly string[], { input, translation }: Site): readonly string[] {
  const firstSample = lines.findIndex((line) => input.test(line.trim()));
  const start = lines.findIndex((line, index) => index > firstSample && translation?.test(line.trim()));
  if (firstSample < 0 || start < 0) return lines;
  const second = lines.slice(start);
  const countSamples = (part: readonly string[]): number => part.filter((line) => input.test(line.trim())).length;
  return 2 * countSamples(second) >= countSamples(lines) ? second : lines.slice(0, start);
}

/** The statement may have a heading "Example" of its own, with no input below it. */
function findExamples(lines: readonly string[], site: Site, heading: RegExp): number {
  const found = lines.findIndex(
    (line, index) => heading.test(line) && site.input.test(lines.slice(index + 1, index + 4).find(Boolean) ?? ''),
  );
  return found < 0 ? lines.length : found;
}

/** Returns the indexes of the samples' headings: an input's, then its output's, and so on. */
function findHeadings(lines: readonly string[], start: number, site: Site): number[] {
  const headings: number[] = [];
  const hasButton = (index: number): boolean => /copy$/i.test(lines[index] ?? '') || lines[index + 1] === 'Copy';
  for (let index = start; index < lines.length; index++) {
    const line = lines[index] ?? '';
    const wantsInput = headings.length % 2 === 0;
    const number = Math.floor(headings.length / 2) + 1;
    const wanted = (wantsInput ? site.input : site.output).exec(line);
    if (site.examples) {
      if (wantsInput && (site.notes.test(line) || site.footer.test(line))) break;
      // The words "input" and "output" may be data, but then they lack the button that the first heading has.
      if (hasButton(headings[0] ?? index) && !hasButton(index)) continue;
    }
    if (wanted && Number(wanted.groups?.number ?? number) === number) headings.push(index);
    else if (site.input.test(line) || site.output.test(line)) {
      const expected = `the ${wantsInput ? 'input' : 'output'} of sample ${number}`;
      throw new InputError(`The text has ${quoted(line)} where ${expected} should be. Copy one whole page, once.`);
    }
  }
  if (headings.length === 0) {
    throw new InputError(
      `This ${site.name} page has no samples. Copy the whole page, or start the problem without --paste.`,
    );
  }
  if (headings.length % 2 === 1) throw new InputError('The last sample has no output. Copy the page to its end.');
  if (headings.length > 2 * MAX_SAMPLES) throw new InputError(`The text has more than ${MAX_SAMPLES} samples.`);
  return headings;
}

/** Removes the buttons and the blank lines around each input and output. */
function trimBlocks(blocks: readonly string[][], warnings: string[]): string[][] {
  const buttonCounts = new Set<number>();
  const bare = blocks.map((block) => {
    let start = 0;
    let buttons = 0;
    for (const [index, line] of block.entries()) {
      if (line.trim() === '') continue;
      if (buttons === MAX_BUTTONS || !COPY_BUTTON.test(line.trim())) break;
      buttons++;
      start = index + 1;
    }
    buttonCounts.add(buttons);
    // A line of spaces is data only where there is nothing else.
    const hasText = block.slice(start).some((line) => line.trim() !== '');
    return block.slice(start, block.findLastIndex((line) => (hasText ? line.trim() : line) !== '') + 1);
  });
  if (buttonCounts.size > 1) {
    warnings.push('Some samples start with a line "Copy", which was read as a button. Compare them with the page.');
  }
  // Some browsers put a blank line under every heading. A blank line under only some headings is data.
  const margin = Math.min(...bare.filter((block) => block.length > 0).map((block) => block.findIndex(Boolean)));
  const trimmed = bare.map((block) => block.slice(margin));
  for (const [index, block] of trimmed.entries()) {
    const name = `${index % 2 === 0 ? 'input' : 'answer'} of sample ${Math.floor(index / 2) + 1}`;
    if (block[0] === '') warnings.push(`The ${name} starts with a blank line. Compare it with the page.`);
  }
  return trimmed;
}

function whole(lines: readonly string[], isDoubtful: boolean): SampleEnd {
  return { length: lines.length, isDoubtful };
}

function describeDoubt(name: string, lines: readonly string[], { length, isDoubtful }: SampleEnd): string[] {
  const next = lines.slice(length).find((line) => line.trim() !== '');
  if (next === undefined && !isDoubtful) return [];
  const extent = `${counted(length, 'line')}, up to ${quoted(lines[length - 1] ?? '')}`;
  const cause =
    next === undefined
      ? 'Its end may be an explanation.'
      : `The text from ${quoted(next.trim())} on looks like an explanation, and was left out.`;
  return [`The ${name} was read as ${extent}. ${cause} Compare it with the page.`];
}

function textOf(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}
