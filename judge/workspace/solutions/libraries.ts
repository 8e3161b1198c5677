import { basename, join, parse, resolve } from 'node:path';
import { bytesOf, contentOfFile } from '../../files/content.ts';
import { isWithin, realPathOf } from '../../files/paths.ts';
import { linksFiles } from '../../languages/imports.ts';
import type { Source } from '../../model/problem.ts';
import type { SourceKind } from '../../model/settings.ts';
import { relativePath } from '../paths.ts';
import { findDefinitions, foldName } from './definitions.ts';
import { implementsHeader } from './given-files.ts';
import { mentions } from './mentions.ts';
import { filesWithin, hasExtension, peekAt, searchableText } from './source-tree.ts';

/** Adds the library files that a source from outside the workspace uses. */
export type LibraryAdder = (source: Source, kind: SourceKind) => Source;

interface LibraryFile {
  readonly path: string;
  readonly library: string;
  /** The library's folder within a source. It is the same on every machine, and so is the source's hash. */
  readonly folder: string;
}

/** A library that holds the workspace's solutions is not offered to others, and nor is anything in `excluded`. */
export function createLibraryAdder(
  root: string,
  libraries: readonly string[],
  excluded: readonly string[] = [],
): LibraryAdder {
  let listed: LibraryFile[] | undefined;
  const list = (): LibraryFile[] =>
    libraries.flatMap((typed, index) => {
      const library = resolve(root, typed);
      if (isWithin(join(root, 'solutions'), library)) return [];
      const real = realPathOf(library) ?? library;
      return filesWithin(library)
        .filter((path) => isWithin(realPathOf(path) ?? '/', real) && !excluded.some((other) => isWithin(path, other)))
        .map((path) => ({ path, library, folder: `_library${index + 1}` }));
    });
  return (source, kind) => {
    listed ??= list();
    const offered = listed.filter(({ path }) => hasExtension(path, [...kind.extensions, ...kind.companions]));
    const used = offered.length > 0 ? findUsed(source, kind, offered) : [];
    if (used.length === 0) return source;
    const added = used.map(({ path, library, folder }) => [
      `${folder}/${relativePath(library, path)}`,
      contentOfFile(path),
    ]);
    const folders = new Set(offered.filter((file) => used.includes(file)).map(({ folder }) => folder));
    return { ...source, files: { ...source.files, ...Object.fromEntries(added) }, libraries: [...folders] };
  };
}

function findUsed({ files }: Source, kind: SourceKind, offered: readonly LibraryFile[]): LibraryFile[] {
  const users = Object.entries(files).map(([path, content]) => ({ path, text: searchableText(bytesOf(content)) }));
  const isLinked = linksFiles(kind.imports);
  // Files that are compiled together clash if they define the same thing, so the author's own version wins.
  const ownNames = new Set(isLinked ? users.map(({ path }) => foldName(parse(path).name)) : []);
  if (kind.imports.style === 'classes') {
    for (const { text } of users) for (const name of findDefinitions(text, kind.id).classes) ownNames.add(name);
  }
  const unused = new Set(offered.filter(({ path }) => !ownNames.has(foldName(parse(path).name))));
  const used: LibraryFile[] = [];
  // The loop also visits the files that it adds.
  for (const user of users) {
    const names = isLinked ? kind.imports.namesIn(user.text) : [];
    const isUsed = ({ path, library }: LibraryFile): boolean => {
      if (!isLinked) return mentions(user, { path, library });
      if (kind.imports.style === 'classes') return names.includes(parse(path).name);
      return names.some((name) => name === basename(path) || implementsHeader(path, name));
    };
    for (const file of [...unused].filter(isUsed)) {
      unused.delete(file);
      used.push(file);
      users.push({ path: file.path, text: peekAt(realPathOf(file.path) ?? file.path) });
    }
  }
  return used;
}
