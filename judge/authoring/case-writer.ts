import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Document, isMap, isSeq, type ParsedNode, parseDocument, type YAMLSeq } from 'yaml';
import { contentOf } from '../files/content.ts';
import { byteOrderOf, decodeText, hasUtf8Mark, markedByteOrder } from '../files/text.ts';
import { isTaken, writeAtomically } from '../files/write.ts';
import { languagesOf } from '../languages/registry.ts';
import { InputError } from '../model/diagnostic.ts';
import { yamlFilesIn } from '../workspace/paths.ts';
import { listedAgain, loadProblems, type OpenedWorkspace } from '../workspace/workspace.ts';
import { entryYaml, listYaml, type NewCase, splitEntry, toYamlCases, type YamlCase } from './case-entries.ts';
import { writeChecked } from './checked-write.ts';

export type { NewCase };

interface Appended {
  /** The path of the cases file, relative to the workspace. */
  readonly file: string;
  /** The names that the cases got, in order. */
  readonly names: readonly string[];
}

/**
 * Adds cases to the end of a problem's cases file, which is made if need be. The text that is there stays as it is.
 * Unless the problem loads afterwards, this throws an `InputError` and changes nothing.
 */
export function appendCases(workspace: OpenedWorkspace, id: string, cases: readonly NewCase[]): Appended {
  const { file, bytes } = casesFileOf(workspace, id);
  const text = bytes ? decodeText(bytes) : '';
  const load = (): void => void loadProblems(listedAgain(workspace), [id], languagesOf(workspace.settings));
  const before = casesIn(text);
  if (before === undefined) load();
  const { entries, files } = toYamlCases(id, cases, {
    names: (before ?? []).map((entry, index) => String(entry?.name || index + 1)),
    hasFile: (path) => isTaken(join(workspace.root, 'testcases', path)),
  });
  const after = withEntries(text, entries);
  if (!before || !isDeepStrictEqual(casesIn(after), [...before, ...entries.map(asParsed)])) {
    throw new InputError({ file, message: 'Cases cannot be added to this layout. Make "cases" a plain list.' });
  }
  if (bytes === undefined) writeChecked(workspace.root, new Map([...files, [file, contentOf(after)]]), load);
  else writeChecked(workspace.root, files, () => rewrite(join(workspace.root, file), bytes, after, load));
  return { file, names: entries.map(({ name }) => name) };
}

/** The entry as `casesIn` must find it. */
function asParsed(entry: YamlCase): object {
  const { texts, jsons } = splitEntry(entry);
  return { ...texts, ...Object.fromEntries(jsons.map(([key, json]) => [key, parse(json).toJS()])) };
}

function casesFileOf({ root }: OpenedWorkspace, id: string): { file: string; bytes?: Buffer } {
  const name = yamlFilesIn(join(root, 'testcases')).get(id.normalize())?.[0];
  const file = `testcases/${name ?? `${id}.yaml`}`;
  return { file, bytes: name === undefined ? undefined : readFileSync(join(root, file)) };
}

/** Parses `text` so that offsets in the document are also offsets in `text`. */
function parse(text: string): Document.Parsed {
  return parseDocument(text.replace(/\r(?!\n)/g, '\n'), { schema: 'failsafe', merge: true });
}

function casesIn(text: string): (YamlCase | null)[] | undefined {
  const document = parse(text);
  if (document.errors.some(({ code }) => code !== 'MULTIPLE_DOCS')) return undefined;
  try {
    const cases = document.toJS({ maxAliasCount: 100_000 })?.cases || [];
    return Array.isArray(cases) ? cases : undefined;
  } catch {
    return undefined;
  }
}

function withEntries(text: string, entries: readonly YamlCase[]): string {
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  const { contents } = parse(text);
  const list: unknown = isMap(contents) ? contents.get('cases', true) : undefined;
  const parsedList = isSeq(list) ? (list as YAMLSeq.Parsed<ParsedNode>) : undefined;
  if (parsedList?.flow) return withFlowEntries(text, parsedList, entries, lineEnd);
  const start = parsedList?.range[0] ?? contents?.range[1] ?? text.length;
  const marker = text.slice(start).search(/(?<=[\r\n])(\.\.\.|---)(\s|$)/);
  const end = marker < 0 ? text.length : start + marker;
  const head = text.slice(0, end);
  const added = [
    /[^\r\n]$/.test(head) ? '\n' : '',
    list === undefined ? 'cases:\n' : '',
    listYaml(entries, parsedList && marginAt(text, start)),
  ];
  return head + added.join('').replaceAll('\n', lineEnd) + text.slice(end);
}

function withFlowEntries(
  text: string,
  { items, range }: YAMLSeq.Parsed<ParsedNode>,
  entries: readonly YamlCase[],
  lineEnd: string,
): string {
  const isJson = /^\s*\{\s*"/.test(text);
  const added = entries.map((entry) => (isJson ? entryJson(entry) : entryYaml(entry, true)));
  const last = items.at(-1);
  const lastEnd = last?.range[1] ?? range[0] + 1;
  const head = text.slice(0, lastEnd);
  const gap = text.slice(lastEnd, range[1] - 1);
  const closingLine = gap.search(/(?<=[\r\n])[ \t]*$/);
  if (!last || closingLine < 0) return `${head}${last ? ', ' : ''}${added.join(', ')}${text.slice(lastEnd)}`;
  const hasComma = gap.replace(/#.*/g, '').includes(',');
  const lines = added.map((item) => marginAt(text, last.range[0]) + item).join(`,${lineEnd}`);
  const middle = hasComma ? `${gap.slice(0, closingLine)}${lines},` : `,${gap.slice(0, closingLine)}${lines}`;
  return head + middle + lineEnd + text.slice(lastEnd + closingLine);
}

function entryJson(entry: YamlCase): string {
  const { texts, jsons } = splitEntry(entry);
  const object = JSON.stringify(texts, (key, value) => (key === 'sample' || key === 'raw' ? true : value));
  return `${[object.slice(0, -1), ...jsons.map(([key, json]) => `"${key}":${json}`)].join(',')}}`;
}

/** The white space that starts the line of `offset`. */
function marginAt(text: string, offset: number): string {
  const lineStart = Math.max(text.lastIndexOf('\n', offset), text.lastIndexOf('\r', offset)) + 1;
  return /^[ \t]*/.exec(text.slice(lineStart))?.[0] ?? '';
}

function rewrite(path: string, old: Buffer, text: string, check: () => void): void {
  writeAtomically(path, encodeLike(old, text));
  try {
    check();
  } catch (error) {
    writeAtomically(path, old);
    throw error;
  }
}

/** Encodes `text` like the old file. A legacy code page may lack the new characters, so UTF-8 replaces it. */
function encodeLike(old: Buffer, text: string): Buffer {
  const order = byteOrderOf(old);
  const marked = markedByteOrder(old) || hasUtf8Mark(old) ? `\uFEFF${text}` : text;
  const bytes = Buffer.from(marked, order ? 'utf16le' : 'utf8');
  return order === 'utf-16be' ? bytes.swap16() : bytes;
}
