import { isScalar, type ParsedNode, type Scalar } from 'yaml';
import { endOfLine, linesFrom, QUOTE_IT } from './syntax-errors.ts';

/** A value with the position of its key. That position shows how far the value's lines are indented. */
export interface KeyedNode {
  readonly node: ParsedNode | null;
  readonly keyRange: readonly [start: number, end: number, ...number[]];
}

/** Returns an error message if YAML would read a case's data differently from how it looks. */
export function describeMisreading(text: string, key: string, { node, keyRange }: KeyedNode): string | undefined {
  if (node !== null && !isScalar(node)) return `YAML reads this "${key}" as a list or a table. ${QUOTE_IT}`;
  const block = `Write "${key}: |" and indent the lines under it.`;
  if (node === null || (node.value === '' && !node.type?.startsWith('QUOTE'))) {
    const hash = "If it starts with #, put it in 'single quotes' or indent it in a | block.";
    return `"${key}" has no value. Write ${key}: '' if it is meant to be empty. ${hash}`;
  }
  if (folds(text, node)) return `YAML would join the lines of this "${key}" with spaces. ${block}`;
  const lost = lostComment(text, node, keyRange)?.trim().slice(0, 30);
  if (lost === undefined) return undefined;
  const fix = node.type === 'PLAIN' ? QUOTE_IT : 'Align the lines, or give the margin after the |, as in |2.';
  return `YAML would drop "${lost}" from this "${key}" as a comment. ${fix} If it is a comment, start it with "# " and use words.`;
}

/** Whether YAML takes the number in a name such as `Round #2` for a comment. */
export function losesNumber(text: string, node: Scalar.Parsed): boolean {
  return (
    node.type === 'PLAIN' && /^\p{L}/u.test(node.source) && /^ #\d/.test(text.slice(node.range[1], node.range[1] + 3))
  );
}

function folds(text: string, { type, range, source, srcToken }: Scalar.Parsed): boolean {
  if (type === 'BLOCK_LITERAL') return false;
  if (srcToken?.type === 'block-scalar') return filledLines(srcToken.source) > filledLines(source);
  const lines = text.slice(range[0], range[1]).split('\n');
  return lines.some((line, index) => {
    // A line break next to a blank line is kept, and one after a backslash is removed. YAML writers produce both.
    if (isBlank(line) || isBlank(lines[index + 1] ?? '')) return false;
    return type !== 'QUOTE_DOUBLE' || !line.replaceAll('\\\\', '').endsWith('\\');
  });
}

/** Returns the first comment in or near the value that looks like a part of the data. */
function lostComment(text: string, node: Scalar.Parsed, [keyStart, keyEnd]: KeyedNode['keyRange']): string | undefined {
  if (node.type?.startsWith('QUOTE')) return undefined;
  const [start, end] = node.range;
  const plain = node.type === 'PLAIN';
  const lineEnd = plain ? endOfLine(text, end) : end - 1;
  const before = text.slice(keyEnd, start).split('\n');
  const comments = before.flatMap((line) => (line.includes('#') ? [line.slice(line.indexOf('#'))] : []));
  const after = text.slice(end, lineEnd);
  if (plain && /^[ \t]+#/.test(after)) comments.push(after);
  // Inside braces, the rest of the line is the next key.
  else if (plain && !isBlank(after)) return comments.find((comment) => !isRealComment(comment));
  const keyColumn = keyStart - text.lastIndexOf('\n', keyStart) - 1;
  for (const line of linesFrom(text, lineEnd + 1)) {
    if (isBlank(line)) continue;
    const indent = line.search(/[^ ]/);
    if (line[indent] !== '#' || indent <= keyColumn) break;
    comments.push(line.slice(indent));
  }
  return comments.find((comment) => !isRealComment(comment));
}

/** A real comment has words or a formula, or extra space before it. A board's row and `#1: 3` are data. */
function isRealComment(comment: string): boolean {
  const isSpaced = /^( {2}|\t)/.test(comment);
  const body = comment.trim().replace(/^#+/, '');
  if (!/^\s/.test(body)) return /^\p{L}{2,} \p{L}/u.test(body) || (isSpaced && /^\p{L}{2}/u.test(body));
  if (/\p{L}{2}|\p{Lo}/u.test(body) || /\w ?[-+*/^=<>] ?-?\d/.test(body)) return true;
  return isSpaced && /\w/.test(body) && !body.includes('#');
}

function filledLines(text: string): number {
  return text.split('\n').filter((line) => !isBlank(line)).length;
}

function isBlank(line: string): boolean {
  return /^[ \t]*$/.test(line);
}
