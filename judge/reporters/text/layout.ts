import { plainText, proseLines } from '../shared/plain-text.ts';
import { widthOf, wrap } from '../terminal/width.ts';

/** Lines without their line breaks. An empty paragraph is left out. */
export type Paragraph = readonly string[];

/** A code editor does not wrap lines by itself. */
const COLUMNS = 88;

export function prose(...texts: readonly (string | false | undefined)[]): Paragraph {
  return texts.flatMap((text) => proseLines(text || '')).flatMap((line) => (line === '' ? '' : wrap(line, COLUMNS)));
}

export function underlined(title: string, rule: string): Paragraph {
  const line = plainText(title);
  return [line, rule.repeat(Math.min(COLUMNS, widthOf(line)))];
}

export function indented(lines: Paragraph): Paragraph {
  return lines.map((line) => line && `    ${line}`);
}

export function quoted(label: string, lines: Paragraph): Paragraph {
  return lines.length > 0 ? [label, ...indented(lines)] : [];
}
