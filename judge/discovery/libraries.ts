import { basename, join, parse, resolve } from 'node:path';
import { bytesOf, contentOfFile } from '../files/content.ts';
import { isWithin, realPathOf, relativePath } from '../files/paths.ts';
import { linksFiles } from '../languages/imports.ts';
import type { Source } from '../model/problem.ts';
import type { SourceKind } from '../model/settings.ts';
import { createMentionSearch, indexByWord, type LibraryFile, nameTestOf } from './by-name.ts';
import { followImports, mayBelongTo, type Reach, withAliases } from './imports.ts';
import { aliasTargetsOf, readThroughLinks } from './nearby-files.ts';
import { filesWithin, hasExtension, searchableText } from './source-tree.ts';

/** Adds the library files that a source from outside the workspace uses. */
export type LibraryAdder = (source: Source, kind: SourceKind, aliasTargets?: Reach['aliasTargets']) => Source;

interface OfferedFile extends LibraryFile {
  /** The library's folder within a source. It is the same on every machine, and so is the source's hash. */
  readonly folder: string;
}

/** A library that holds the workspace's solutions is not offered to others, and nor is anything in `excluded`. */
export function createLibraryAdder(
  root: string,
  libraries: readonly string[],
  excluded: readonly string[] = [],
): LibraryAdder {
  const folders = libraries.map((typed) => resolve(root, typed));
  let listed: OfferedFile[] | undefined;
  const list = (): OfferedFile[] =>
    folders.flatMap((library, index) => {
      if (isWithin(join(root, 'solutions'), library)) return [];
      const real = realPathOf(library) ?? library;
      return filesWithin(library)
        .filter((path) => isWithin(realPathOf(path) ?? '/', real) && !excluded.some((other) => isWithin(path, other)))
        .map((path) => ({ path, library, folder: `_library${index + 1}` }));
    });
  const nameOf = ({ path, library, folder }: OfferedFile): string => `${folder}/${relativePath(library, path)}`;
  return (source, kind, aliasTargets) => {
    listed ??= list();
    if (listed.length === 0) return source;
    const own = new Map(Object.entries(source.files).map(([path, file]) => [path, searchableText(bytesOf(file))]));
    const isReplaced = createReplacedTest(own, kind);
    const offered = listed.filter(({ path }) => mayBelongTo(path, kind) && !isReplaced(path));
    const byPath = new Map(offered.map((file) => [file.path, file]));
    // A library's files may import each other through the workspace's aliases.
    const shared = aliasTargetsOf(join(root, 'judge.yaml'), kind);
    const { files, aliases } = followImports(own.keys(), kind, {
      entry: source.entry,
      libraries: folders,
      locate: (path) => byPath.get(path)?.path,
      read: (path) => own.get(path) ?? readThroughLinks(path),
      aliasTargets: (name) => [aliasTargets, shared].flatMap((targetsOf) => targetsOf?.(name) ?? []),
      namedBy: linksFiles(kind.imports) ? createNameSearch(offered, kind) : createMentionSearch(offered),
    });
    const paths = new Set(files);
    const used = offered.filter(({ path }) => paths.has(path));
    if (used.length === 0) return source;
    const added = Object.fromEntries(used.map((file) => [nameOf(file), contentOfFile(file.path)]));
    return withAliases(
      { ...source, files: { ...source.files, ...added }, libraries: [...new Set(used.map(({ folder }) => folder))] },
      aliases,
      (path) => nameOf(byPath.get(path) as OfferedFile),
    );
  };
}

/** Files that are compiled together clash if they define the same thing, so the author's own version wins. */
function createReplacedTest(own: ReadonlyMap<string, string>, kind: SourceKind): (path: string) => boolean {
  if (!linksFiles(kind.imports)) return () => false;
  const fold = (name: string): string => name.replaceAll('_', '').toLowerCase();
  const namesOf = ([path, text]: [string, string]): string[] => [
    basename(path),
    parse(path).name,
    ...(kind.imports.declaredIn?.(text) ?? []),
  ];
  const names = new Set([...own].flatMap(namesOf).map(fold));
  // A solution named dsu.cpp replaces a library's dsu.cpp, but not its header dsu.hpp or dsu.
  return (path) =>
    parse(path).ext !== '' && names.has(fold(hasExtension(path, kind.extensions) ? parse(path).name : basename(path)));
}

/** An extra file can break a linked build, so a mention is not enough. A name in angle brackets needs its path. */
function createNameSearch(files: readonly LibraryFile[], { imports }: SourceKind): Reach['namedBy'] {
  const candidatesOf = indexByWord(
    files.map(({ path }) => path).filter((path) => parse(path).ext !== ''),
    (path) => path,
  );
  return ({ path, text }) => {
    const named = imports.importsIn(text, path).filter(({ start }) => start !== 'library');
    return candidatesOf(text).filter(nameTestOf(named, imports));
  };
}
