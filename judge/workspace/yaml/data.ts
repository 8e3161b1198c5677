import { isScalar, type ParsedNode, type Scalar } from 'yaml';
import { endOfLine, linesFrom, QUOTE_IT } from './syntax-errors.ts';

/** A value with the place of its key, which tells how far the value's lines are indented. */
export interface Written {
  readonly node: ParsedNode | null;
  readonly keyRange: readonly [start: number, end: number, ...number[]];
}

/** How YAML would read a case's data otherwise than it looks, with the mend; undefined where it would not. */
export function misreading(text: string, key: string, { node, keyRange }: Written): string | undefined {
  if (node !== null && !isScalar(node)) return `YAML reads this "${key}" as a list or a table. ${QUOTE_IT}`;
  const block = `Write "${key}: |" and indent the lines under it.`;
  if (node === null || (node.value === '' && !node.type?.startsWith('QUOTE'))) {
    const hash = "If it starts with #, put it in 'single quotes' or indent it in a | block.";
    return `"${key}" has no value. Write ${key}: '' if it is meant to be empty. ${hash}`;
  }
  if (folds(text, node)) return `YAML would join the lines of this "${key}" with spaces. ${block}`;
  const lost = lostComment(text, node, keyRange)?.trim().slice(0, 30);
  if (lost === undefined) return undefined;
  const mend = node.type === 'PLAIN' ? QUOTE_IT : 'Align the lines, or give the margin after the |, as in |2.';
  return `YAML would drop "${lost}" from this "${key}" as a comment. ${mend} If it is a comment, start it with "# " and use words.`;
}

/** Whether a name such as `Round #2` loses its number to a comment. */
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
    // A break beside a blank line stays a break, and one after a backslash vanishes: programs write both.
    if (isBlank(line) || isBlank(lines[index + 1] ?? '')) return false;
    return type !== 'QUOTE_DOUBLE' || !line.replaceAll('\\\\', '').endsWith('\\');
  });
}

/** The first comment in or around the value that looks like more of it. */
function lostComment(text: string, node: Scalar.Parsed, [keyStart, keyEnd]: Written['keyRange']): string | undefined {
  if (node.type?.startsWith('QUOTE')) return undefined;
  const [start, end] = node.range;
  const plain = node.type === 'PLAIN';
  const lineEnd = plain ? endOfLine(text, end) : end - 1;
  const before = text.slice(keyEnd, start).split('\n');
  const comments = before.flatMap((line) => (line.includes('#') ? [line.slice(line.indexOf('#'))] : []));
  const after = text.slice(end, lineEnd);
  if (plain && /^[ \t]+#/.test(after)) comments.push(after);
  // In braces, what follows on the line is the next key.
  else if (plain && !isBlank(after)) return comments.find((comment) => !isRemark(comment));
  const keyColumn = keyStart - text.lastIndexOf('\n', keyStart) - 1;
  for (const line of linesFrom(text, lineEnd + 1)) {
    if (isBlank(line)) continue;
    const indent = line.search(/[^ ]/);
    if (line[indent] !== '#' || indent <= keyColumn) break;
    comments.push(line.slice(indent));
  }
  return comments.find((comment) => !isRemark(comment));
}

/** A remark has words or a formula, or stands well apart; a board's row and `#1: 3` do not. */
function isRemark(comment: string): boolean {
  const apart = /^( {2}|\t)/.test(comment);
  const body = comment.trim().replace(/^#+/, '');
  if (!/^\s/.test(body)) return /^\p{L}{2,} \p{L}/u.test(body) || (apart && /^\p{L}{2}/u.test(body));
  if (/\p{L}{2}|\p{Lo}/u.test(body) || /\w ?[-+*/^=<>] ?-?\d/.test(body)) return true;
  return apart && /\w/.test(body) && !body.includes('#');
}

function filledLines(text: string): number {
  return text.split('\n').filter((line) => !isBlank(line)).length;
}

function isBlank(line: string): boolean {
  return /^[ \t]*$/.test(line);
}
