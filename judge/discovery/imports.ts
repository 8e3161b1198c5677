// Answers "which files does this source need?". The language says what a text imports (`ImportRules`), and the caller
// says which files the source may have (`Reach`). Nothing outside the reach is ever returned.
//   by-name.ts       matches imports, or mere mentions, with files whose folders may not be as the author had them
//   nearby-files.ts  is the reach of a file on disk, and tells whether an entry uses a file (`helperTestOf`)
//   libraries.ts     gives library files to a source from outside the workspace
import { dirname, extname, join } from 'node:path';
import { codeOf } from '../files/code.ts';
import type { Source } from '../model/problem.ts';
import type { Import, SourceKind, TextReader } from '../model/settings.ts';
import { hasExtension } from './source-tree.ts';

export interface Reach {
  readonly entry: string;
  /** The folder at the top of the program's tree, where Python also looks for modules. */
  readonly top?: string;
  /** The folders on the build's search path. */
  readonly libraries?: readonly string[];
  /** Whether the imports that are marked `isWide` are followed. */
  readonly isWide?: boolean;
  /** Returns the file at a path, if there is one and the source may have it. */
  locate(path: string): string | undefined;
  readonly read: TextReader;
  /** Gives the paths that the author's project settings map a name to. */
  readonly aliasTargets?: (name: string) => readonly string[];
  /** Gives the files that a file gets by their names alone. */
  readonly namedBy?: (user: SourceText) => readonly string[];
}

export interface SourceText {
  readonly path: string;
  readonly text: string;
}

export interface Needs {
  /** The files that are needed besides those that were given. */
  readonly files: string[];
  /** The imported names that the build can find only through an alias, with their files. */
  readonly aliases: Map<string, string>;
}

/** Finds the files that `starts` import, directly or not. Each file is read once. */
export function followImports(starts: Iterable<string>, kind: SourceKind, reach: Reach): Needs {
  const files = new Set(starts);
  const given = files.size;
  const aliases = new Map<string, string>();
  // The loop also visits the files that it adds to the Set.
  for (const path of files) {
    const user = { path, text: reach.read(path) };
    const direct = importedBy(user, kind, reach);
    for (const file of [...direct.files, ...(reach.namedBy?.(user) ?? [])]) files.add(file);
    for (const [name, file] of direct.aliases) aliases.set(name, file);
  }
  return { files: [...files].slice(given), aliases };
}

/** Finds the files that one file imports directly, in the order in which the build looks for them. */
export function importedBy(user: SourceText, kind: SourceKind, reach: Reach): Needs {
  const { locate, read } = reach;
  const existing = (paths: readonly string[]): string[] =>
    paths
      .flatMap((path) => (mayBelongTo(path, kind) && locate(path)) || [])
      .filter((file) => !isBareData(file, kind, read));
  const aliases = new Map<string, string>();
  const files = kind.imports.importsIn(user.text, user.path).flatMap((one) => {
    if (one.isWide && !reach.isWide) return [];
    const folders = [...foldersOf(one, user, reach), ...(reach.libraries ?? [])];
    const below = (paths: readonly string[] = []): string[] =>
      existing(folders.flatMap((folder) => paths.map((path) => join(folder, path))));
    // A local math.h that includes <math.h> means the system's.
    const found = below(one.paths).filter((file) => file !== user.path || one.start !== 'library');
    const [aliased] = one.start === 'library' ? existing(reach.aliasTargets?.(one.name) ?? []) : [];
    if (aliased !== undefined && aliased !== found[0]) {
      aliases.set(one.name, aliased);
      return [aliased];
    }
    const units = found.length > 0 || one.paths.length === 0 ? below(one.units) : [];
    return [...found, ...units.filter((unit) => !hasMain(read(unit), kind))];
  });
  return { files, aliases };
}

/** Records the aliases that a source uses. A source with none stays as it is, and keeps its hash. */
export function withAliases(source: Source, aliases: Needs['aliases'], nameOf: (file: string) => string): Source {
  if (aliases.size === 0) return source;
  const named = Object.fromEntries([...aliases].map(([name, file]) => [name, nameOf(file)]));
  return { ...source, aliases: { ...named, ...source.aliases } };
}

/** Whether a file of this name can be a part of a program. In C, that includes a name with no extension. */
export function mayBelongTo(path: string, { extensions, companions, imports }: SourceKind): boolean {
  return hasExtension(path, [...extensions, ...companions]) || (!!imports.bareFilePattern && extname(path) === '');
}

/** A file with no extension may be a case's data or a built program. Only its text can show that it is code. */
export function isBareData(path: string, { imports }: SourceKind, read: TextReader): boolean {
  return extname(path) === '' && imports.bareFilePattern?.test(read(path)) === false;
}

export function hasMain(text: string, { mainPattern }: Pick<SourceKind, 'mainPattern'>): boolean {
  return mainPattern.test(codeOf(text));
}

function foldersOf({ start }: Import, user: SourceText, { entry, top }: Reach): string[] {
  if (start === 'library') return [];
  if (start === 'file') return [dirname(user.path)];
  return start === 'top' && top !== undefined ? [dirname(entry), top] : [dirname(entry)];
}
