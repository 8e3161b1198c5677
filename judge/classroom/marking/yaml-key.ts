import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { isMap, isScalar, type ParsedNode, parseDocument, stringify } from 'yaml';
import { decodeText, encodeLike } from '../../files/text.ts';
import { MessageError } from '../../messages/error.ts';
import { SAVING } from '../../messages/saving.ts';
import type { NamedFile } from '../course-files.ts';
import { saveFile } from './save-file.ts';

const AS_TEXT = { schema: 'failsafe' } as const;

/** Sets one key of a YAML file, and leaves the rest of its text as it is. Returns a function that takes this back. */
export function setYamlKey(file: NamedFile, path: readonly string[], value: unknown): () => void {
  const old = readFileSync(file.path);
  const text = decodeText(old);
  const changed = splice(text, parseDocument(text, AS_TEXT).contents, path, value, -2);
  const after = parseDocument(changed, AS_TEXT);
  const wanted = withKey(parseDocument(text, AS_TEXT).toJS(), path, parseDocument(flow(value), AS_TEXT).toJS());
  // An alias would carry the change to other keys too.
  if (after.errors.length > 0 || !isDeepStrictEqual(after.toJS(), wanted)) {
    throw new MessageError(SAVING.byHand({ file: file.shownAs, text: flow(withKey({}, path, value)) }));
  }
  const bytes = encodeLike(old, changed);
  saveFile(file, old, bytes);
  return () => saveFile(file, bytes, old);
}

/** `outer` is the column of the key whose value `node` is. */
function splice(text: string, node: ParsedNode | null, path: readonly string[], value: unknown, outer: number): string {
  const [key, ...rest] = path;
  const [start, end] = node?.range ?? [text.length, text.length];
  const put = (from: number, to: number, piece: string): string => text.slice(0, from) + piece + text.slice(to);
  if (key === undefined) return put(start, start + text.slice(start, end).trimEnd().length, flow(value));
  const columnOf = (offset: number): number => offset - text.lastIndexOf('\n', offset - 1) - 1;
  const items = isMap(node) ? node.items : [];
  const pair = items.find((one) => isScalar(one.key) && one.key.value === key);
  if (pair) return splice(text, pair.value, rest, value, columnOf(pair.key.range[0]));
  const entry = `${flow(key)}: ${flow(withKey({}, rest, value))}`;
  if (isMap(node) && node.flow) {
    const last = items.at(-1);
    const at = (last?.value ?? last?.key)?.range[1] ?? start + 1;
    return put(at, at, last ? `, ${entry}` : ` ${entry} `);
  }
  const newLine = `${text.includes('\r\n') ? '\r\n' : '\n'}${' '.repeat(isMap(node) ? columnOf(start) : outer + 2)}`;
  const filled = text.slice(0, end).trimEnd().length;
  const at = filled + text.slice(filled).search(/[\r\n]|$/);
  // A new table at the top is written as a block, so that each of its later entries gets a line.
  const [inner, ...deeper] = outer < 0 ? rest : [];
  const block = inner !== undefined && `${flow(key)}:${newLine}  ${flow(inner)}: ${flow(withKey({}, deeper, value))}`;
  return put(at, at, newLine + (block || entry));
}

function withKey(table: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value;
  const old = typeof table === 'object' ? table : null;
  return { ...old, [key]: withKey(old && Reflect.get(old, key), rest, value) };
}

/** Writes a value on one line, in a form that is also right between braces. */
function flow(value: unknown): string {
  const options = {
    collectionStyle: 'flow',
    lineWidth: 0,
    doubleQuotedAsJSON: true,
    flowCollectionPadding: true,
  } as const;
  return stringify([value], options).trim().slice(1, -1).trim();
}
