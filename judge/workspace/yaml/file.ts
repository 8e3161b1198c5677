import { readFileSync, statSync } from 'node:fs';
import { LineCounter } from 'yaml';
import type * as z from 'zod';
import { decodeText } from '../../files/text.ts';
import { type Diagnostic, messageOf } from '../../model/diagnostic.ts';
import { formatBytes, MB } from '../../model/units.ts';
import { checkSchema, type KeyPath, pathKey } from './schema-errors.ts';
import { parseSyntax } from './syntax.ts';
import type { SyntaxDiagnostic } from './syntax-errors.ts';
import { buildTree, type Tree } from './tree.ts';

const MAX_FILE_BYTES = 8 * MB;
const MAX_FAULTS = 100;

/** The methods see the file as typed, even where it has faults, so that cross-checks can add theirs in one go. */
export interface YamlFile<T> {
  /** Undefined exactly where there are faults. */
  readonly value: T | undefined;
  readonly diagnostics: readonly Diagnostic[];
  /** On the line of that key or, if it is absent, of the nearest one around it. */
  diagnosticAt(path: KeyPath, message: string): Diagnostic;
  /** Whether the key has a value, or a mistyped key stands for it. */
  has(path: KeyPath): boolean;
  textAt(path: KeyPath): string | undefined;
  /** The keys of a table. */
  keysAt(path: KeyPath): string[];
  /** The paths of a list's items. */
  itemsAt(path: KeyPath): KeyPath[];
}

interface YamlOptions {
  /** Keys that hold a case's data, which is refused where YAML would read it otherwise than it looks. */
  readonly dataKeys?: readonly string[];
}

/** Every scalar reaches the schema as text, a key without a value as undefined, and an empty file as `{}`. */
export function readYamlFile<T>(
  path: string,
  shownAs: string,
  schema: z.ZodType<T>,
  { dataKeys = [] }: YamlOptions = {},
): YamlFile<T> {
  const { text = '', refusal } = readText(path);
  const { tree, slips } = refusal ? { tree: undefined, slips: [] } : parse(text, dataKeys);
  const lineAt = lineFinder(text);
  const valueAt = (keys: KeyPath): unknown => trail(tree, keys)[keys.length]?.value;
  const diagnosticAt = (keys: KeyPath, message: string): Diagnostic => {
    return { file: shownAs, line: lineAt(trail(tree, keys).at(-1)?.offset ?? 0), message };
  };
  const checked = tree ? checkSchema(schema, valueAt) : { faults: [] };
  const meant = new Set(checked.faults.flatMap((fault) => (fault.meant ? [pathKey(fault.meant)] : [])));
  const diagnostics: Diagnostic[] = [
    ...(refusal ? [{ file: shownAs, message: refusal }] : []),
    ...slips.map(({ offset, message }) => ({ file: shownAs, line: lineAt(offset), message })),
    ...checked.faults.map((fault) => diagnosticAt(fault.path, fault.message)),
  ];
  const childKeys = (keys: KeyPath): PropertyKey[] => [...(trail(tree, keys)[keys.length]?.children?.keys() ?? [])];
  return {
    value: diagnostics.length === 0 ? checked.value : undefined,
    diagnostics: sortDiagnostics(diagnostics),
    diagnosticAt,
    has: (keys) => valueAt(keys) !== undefined || (meant.size > 0 && meant.has(pathKey(keys))),
    textAt(keys): string | undefined {
      const value = valueAt(keys);
      return typeof value === 'string' ? value : undefined;
    },
    keysAt: (keys) => childKeys(keys).filter((key) => typeof key === 'string'),
    itemsAt: (keys) => childKeys(keys).flatMap((key) => (typeof key === 'number' ? [[...keys, key]] : [])),
  };
}

/** One file's faults by line, each once, and no more than a person would read. */
export function sortDiagnostics(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const distinct = new Map(diagnostics.map((fault) => [`${fault.line}:${fault.message}`, fault]));
  const ordered = [...distinct.values()].sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  const next = ordered[MAX_FAULTS];
  if (next === undefined) return ordered;
  return [...ordered.slice(0, MAX_FAULTS), { ...next, message: 'More faults follow from here. Mend the above first.' }];
}

function readText(path: string): { text?: string; refusal?: string } {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) return { refusal: 'This is not a regular file. Put a YAML file in its place.' };
    if (stats.size > MAX_FILE_BYTES) {
      const mend = 'Keep large cases in files of their own, named by inputFile and outputFile.';
      return { refusal: `The file is larger than the limit of ${formatBytes(MAX_FILE_BYTES)}. ${mend}` };
    }
    const text = decodeText(readFileSync(path));
    if (text.includes('\0')) return { refusal: 'This is not a text file. Save it as plain text, in UTF-8.' };
    return { text: text.replace(/\r\n?/g, '\n') };
  } catch (error) {
    return { refusal: `Cannot read the file: ${messageOf(error)}` };
  }
}

function parse(text: string, dataKeys: readonly string[]): { tree?: Tree; slips: readonly SyntaxDiagnostic[] } {
  const { document, slips } = parseSyntax(text);
  if (slips.length > 0) return { slips };
  if (document?.contents) return buildTree(text, document.contents, dataKeys);
  return { tree: { node: null, keyRange: [0, 0], offset: 0, value: {}, values: 1, characters: 0 }, slips };
}

/** The trees from the root along `path`, as far as it exists. */
function trail(root: Tree | undefined, path: KeyPath): Tree[] {
  const trees = root ? [root] : [];
  for (const key of path) {
    const child = trees.at(-1)?.children?.get(key);
    if (child === undefined) break;
    trees.push(child);
  }
  return trees;
}

/** Counts lines only once a fault needs one. */
function lineFinder(text: string): (offset: number) => number {
  const counter = new LineCounter();
  return (offset) => {
    if (counter.lineStarts.length === 0) {
      counter.addNewLine(0);
      for (const { index } of text.matchAll(/\n(?!$)/g)) counter.addNewLine(index + 1);
    }
    return counter.linePos(offset).line;
  };
}
