// Reads the examples in the plain text of a LeetCode or Programmers page.
import { parseValue } from '../../../checkers/calls/parse.ts';
import type { Value } from '../../../checkers/calls/values.ts';

export interface Example {
  /** The arguments' names, if the page gives them. */
  readonly names: readonly string[];
  readonly args: Value[];
  readonly result: Value;
}

/** An example that cannot be read for certain is undefined. */
export type Examples = readonly (Example | undefined)[];

const LABEL = /^ *(Input|Output)(?: *:| *$)/gm;
const AFTER_OUTPUT = /^ *(?:Example\b|Expla\w+|Constraints?\b|Notes?\b|Follow[- ]?up)|\bExplanation *:/m;
/** Matches a string, so that it is passed over, or else `name =` at the start of an argument. */
const NAME_OR_STRING = /"(?:[^"\\]|\\.)*"|(?:^|[,\n]|(?<=[\]"\d]) ) *([A-Za-z_]\w*) *=/g;
const TABLE_HEADING = /^\[?(?:입출력 ?예(?:제|시)?|예제 입출력)\]?$/;
/** These columns number or explain the examples. */
const REMARK_COLUMN = /^(?:no\.?|번호|예제|설명|비고)$/i;

/** Reads each `Input: nums = [1,2], k = 3` with its `Output: 2`. */
export function readLabelled(text: string): Examples {
  const labels = [...text.matchAll(LABEL)];
  const textAfter = (index: number): string => {
    const label = labels[index] as RegExpExecArray;
    return text.slice(label.index + label[0].length, labels[index + 1]?.index).trim();
  };
  return labels.flatMap(([, label], index) => {
    if (label !== 'Input') return [];
    if (labels[index + 1]?.[1] !== 'Output') return [undefined];
    const output = textAfter(index + 1).split(AFTER_OUTPUT)[0] ?? '';
    // An explanation may follow the value with no heading, but only on a line of its own.
    const result = [output, output.split(/\n *\n/)[0], output.split(/\n(?= *\p{L})/u)[0]]
      .map((one = '') => readValue(one))
      .find((one) => one !== undefined);
    const { names, texts } = splitArguments(textAfter(index));
    return [toExample(names, [...texts.map(readValue), result])];
  });
}

function splitArguments(input: string): { names: string[]; texts: string[] } {
  const named = [...input.matchAll(NAME_OR_STRING)].filter(([, name]) => name);
  // A design problem has two lists with no names: its methods, and their arguments.
  if (named[0]?.index !== 0) return { names: [], texts: input.split(/(?<=^\[[^[\]]*"\s*\]),?\s*(?=\[)/) };
  return {
    names: named.map(([, name = '']) => name),
    texts: named.map((one, index) =>
      input.slice(one.index + one[0].length, named[index + 1]?.index).replace(/,\s*$/, ''),
    ),
  };
}

/** Reads Programmers' table, whose cells are separated by tabs and whose last column is the result. */
export function readTable(text: string): Examples {
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  const heading = lines.findIndex((line, index) => TABLE_HEADING.test(line.trim()) && lines[index + 1]?.includes('\t'));
  if (heading < 0) return [];
  const rest = lines.slice(heading + 1);
  const end = rest.findIndex((line) => !line.includes('\t'));
  const [head = [], ...rows] = rest.slice(0, end < 0 ? undefined : end).map((line) => line.trim().split(/ *\t */));
  const dataOf = (cells: string[]): string[] => cells.filter((_, index) => !REMARK_COLUMN.test(head[index] ?? ''));
  return rows.map((cells) =>
    cells.length === head.length ? toExample(dataOf(head).slice(0, -1), dataOf(cells).map(readCell)) : undefined,
  );
}

function readCell(cell: string): Value {
  return readValue(/^-?[1-9]\d{0,2}(?:,\d{3})+$/.test(cell) ? cell.replaceAll(',', '') : cell);
}

function toExample(names: string[], values: Value[]): Example | undefined {
  return values.includes(undefined) ? undefined : { names, args: values.slice(0, -1), result: values.at(-1) };
}

/** Reads JSON, also with Python's quotes and booleans. It gives undefined for anything else. */
function readValue(text: string): Value {
  const json = text
    .trim()
    .replace(/"(?:[^"\\]|\\.)*"|['“]([^'"“”\\]*)['”]|\b(True|False)\b/g, (whole, quoted?: string, word?: string) =>
      quoted === undefined ? (word?.toLowerCase() ?? whole) : `"${quoted}"`,
    );
  try {
    JSON.parse(json);
  } catch {
    return undefined;
  }
  // JSON.parse refuses what the judge's own notation adds, and this keeps every digit.
  const parsed = parseValue(json, { isInput: true });
  return 'value' in parsed ? parsed.value : undefined;
}
