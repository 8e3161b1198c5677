// Printing a parsed document would restyle the user's whole file. These edits touch only their own lines.
import { isDeepStrictEqual } from 'node:util';
import { type Document, isMap, isNode, isScalar, parseDocument, stringify } from 'yaml';

export function withEntry(text: string, keys: readonly string[], value: object): string {
  const document: Document = parseDocument(text);
  const depth = keys.findIndex((_, index) => document.getIn(keys.slice(0, index + 1)) == null);
  const nested = (from: number): object => keys.slice(from).reduceRight((inner, key) => ({ [key]: inner }), value);
  const table = document.getIn(keys.slice(0, depth));
  const { start, indent } =
    depth > 0 && isMap(table) ? lineOf(text, table.items[0]?.key) : { start: text.length, indent: 0 };
  const lines = stringify(nested(depth)).replace(/^(?=.)/gm, ' '.repeat(indent));
  const added = (/[^\n]$/.test(text.slice(0, start)) ? '\n' : '') + lines;
  document.setIn(keys.slice(0, depth + 1), document.createNode(nested(depth + 1)));
  const ended = text.includes('\r\n') ? added.replaceAll('\n', '\r\n') : added;
  return checked(text.slice(0, start) + ended + text.slice(start), document);
}

/** Removes an entry, and also its table if the table has no other entry. */
export function withoutEntry(text: string, keys: readonly string[]): string {
  const document: Document = parseDocument(text);
  const above = keys.slice(0, -1);
  const table = document.getIn(above);
  if (!isMap(table)) return text;
  if (table.items.length === 1 && above.length > 0) return withoutEntry(text, above);
  const item = table.items.find(({ key }) => isScalar(key) && key.value === keys.at(-1));
  const { start, indent } = lineOf(text, item?.key);
  const entry = new RegExp(`^[^\\n]*\\n?(?: {${indent + 1}}[^\\n]*\\n?)*`);
  document.deleteIn(keys);
  return checked(text.slice(0, start) + text.slice(start).replace(entry, ''), document);
}

function lineOf(text: string, node: unknown): { start: number; indent: number } {
  const offset = (isNode(node) && node.range?.[0]) || 0;
  const start = text.lastIndexOf('\n', offset) + 1;
  return { start, indent: offset - start };
}

/** Returns `text` if it parses as `wanted`. Otherwise, as with a layout in braces, it prints the whole document. */
function checked(text: string, wanted: Document): string {
  const parsed = parseDocument(text);
  const isSame = parsed.errors.length === 0 && isDeepStrictEqual(parsed.toJS() ?? {}, wanted.toJS());
  return isSame ? text : wanted.toString({ lineWidth: 0, flowCollectionPadding: false });
}
