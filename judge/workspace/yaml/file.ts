import { LineCounter } from 'yaml';
import type * as z from 'zod';
import type { Value } from '../../checkers/calls/values.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { checkSchema, type KeyPath, pathKey } from './schema-errors.ts';
import { parseSyntax } from './syntax.ts';
import type { SyntaxDiagnostic } from './syntax-errors.ts';
import { readYamlText } from './text.ts';
import { buildTree, type Tree } from './tree.ts';
import { typeValue } from './values.ts';

const MAX_DIAGNOSTICS = 100;

/** The methods work even on a file with errors, so that further checks can report their errors in the same run. */
export interface YamlFile<T> {
  /** The value is undefined if, and only if, there are diagnostics. */
  readonly value: T | undefined;
  readonly diagnostics: readonly Diagnostic[];
  /** Makes a diagnostic on the line of a key. If the key is absent, the line of its nearest parent is used. */
  diagnosticAt(path: KeyPath, message: string): Diagnostic;
  /** Whether the key has a value, or a mistyped key was probably meant as this one. */
  has(path: KeyPath): boolean;
  textAt(path: KeyPath): string | undefined;
  /** The value at a key with the types of YAML 1.2, or undefined if the key is absent. */
  typedAt(path: KeyPath): { readonly value: Value; readonly diagnostics: Diagnostic[] } | undefined;
  /** The keys of a table. */
  keysAt(path: KeyPath): string[];
  /** The paths of a list's items. */
  itemsAt(path: KeyPath): KeyPath[];
}

interface YamlOptions {
  /**
   * These keys hold a case's data. It is an error if YAML would read such data differently from how it looks.
   * `key.*` is a table of such data, and `key[]` is a list of it.
   */
  readonly dataKeys?: readonly string[];
}

/** Every scalar reaches the schema as text, a key without a value as undefined, and an empty file as `{}`. */
export function readYamlFile<T>(
  path: string,
  shownAs: string,
  schema: z.ZodType<T>,
  { dataKeys = [] }: YamlOptions = {},
): YamlFile<T> {
  const { text = '', readError } = readYamlText(path);
  const { tree, syntaxErrors } = readError ? { tree: undefined, syntaxErrors: [] } : parse(text, dataKeys);
  const lineAt = lineFinder(text);
  const valueAt = (keys: KeyPath): unknown => treesAlong(tree, keys)[keys.length]?.value;
  const diagnosticAt = (keys: KeyPath, message: string): Diagnostic => {
    return { file: shownAs, line: lineAt(treesAlong(tree, keys).at(-1)?.offset ?? 0), message };
  };
  const checked = tree ? checkSchema(schema, valueAt) : { diagnostics: [] };
  const meant = new Set(checked.diagnostics.flatMap((one) => (one.meant ? [pathKey(one.meant)] : [])));
  const diagnostics: Diagnostic[] = [
    ...(readError ? [{ file: shownAs, message: readError }] : []),
    ...syntaxErrors.map(({ offset, message }) => ({ file: shownAs, line: lineAt(offset), message })),
    ...checked.diagnostics.map((diagnostic) => diagnosticAt(diagnostic.path, diagnostic.message)),
  ];
  const childKeys = (keys: KeyPath): PropertyKey[] => [
    ...(treesAlong(tree, keys)[keys.length]?.children?.keys() ?? []),
  ];
  return {
    value: diagnostics.length === 0 ? checked.value : undefined,
    diagnostics: sortDiagnostics(diagnostics),
    diagnosticAt,
    has: (keys) => valueAt(keys) !== undefined || (meant.size > 0 && meant.has(pathKey(keys))),
    textAt(keys): string | undefined {
      const value = valueAt(keys);
      return typeof value === 'string' ? value : undefined;
    },
    typedAt(keys) {
      const found = treesAlong(tree, keys)[keys.length];
      if (!found) return undefined;
      const { value, errors } = typeValue(text, String(keys.at(-1)), found);
      return {
        value,
        diagnostics: errors.map(({ offset, message }) => ({ file: shownAs, line: lineAt(offset), message })),
      };
    },
    keysAt: (keys) => childKeys(keys).filter((key) => typeof key === 'string'),
    itemsAt: (keys) => childKeys(keys).flatMap((key) => (typeof key === 'number' ? [[...keys, key]] : [])),
  };
}

/** Sorts one file's diagnostics by line, removes duplicates, and cuts a very long list. */
export function sortDiagnostics(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const distinct = new Map(diagnostics.map((diagnostic) => [`${diagnostic.line}:${diagnostic.message}`, diagnostic]));
  const ordered = [...distinct.values()].sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  const next = ordered[MAX_DIAGNOSTICS];
  if (next === undefined) return ordered;
  return [
    ...ordered.slice(0, MAX_DIAGNOSTICS),
    { ...next, message: 'More errors follow from here. Fix the ones above first.' },
  ];
}

function parse(text: string, dataKeys: readonly string[]): { tree?: Tree; syntaxErrors: readonly SyntaxDiagnostic[] } {
  const { document, syntaxErrors } = parseSyntax(text);
  if (syntaxErrors.length > 0) return { syntaxErrors };
  if (document?.contents) return buildTree(text, document.contents, dataKeys);
  return { tree: { node: null, keyRange: [0, 0], offset: 0, value: {}, values: 1, characters: 0 }, syntaxErrors };
}

/** Returns the trees from the root along `path`, as far as the path exists. */
function treesAlong(root: Tree | undefined, path: KeyPath): Tree[] {
  const trees = root ? [root] : [];
  for (const key of path) {
    const child = trees.at(-1)?.children?.get(key);
    if (child === undefined) break;
    trees.push(child);
  }
  return trees;
}

/** Maps offsets to line numbers. The lines are counted only when the first diagnostic needs one. */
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
