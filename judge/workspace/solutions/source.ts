import { closeSync, constants, fstatSync, lstatSync, openSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { createMentionSearch } from '../../discovery/by-name.ts';
import { followImports, mayBelongTo, type Needs, withAliases } from '../../discovery/imports.ts';
import type { LibraryAdder } from '../../discovery/libraries.ts';
import { aliasTargetsOf, type Neighbours, reachOnDisk, readThroughLinks } from '../../discovery/nearby-files.ts';
import { hasExtension, itemsIn, searchableText } from '../../discovery/source-tree.ts';
import { bytesOf, contentOf } from '../../files/content.ts';
import { isWithin, realPathOf, relativePath, statOf } from '../../files/paths.ts';
import { FILE_REASONS, SOURCE_FAULTS } from '../../messages/files.ts';
import type { Content } from '../../model/content.ts';
import { type Source, SourceError } from '../../model/problem.ts';
import { compareText } from '../../model/report/result.ts';
import type { SourceKind, TextReader } from '../../model/settings.ts';
import { formatBytes, MB } from '../../model/units.ts';

export { kindOf } from '../../discovery/source-tree.ts';

/** The place of a program's source on disk. All paths are absolute. */
export interface SourceLocation {
  /** The program's folder, or its entry if the program is a single file. */
  readonly path: string;
  readonly entry: string;
  readonly kind: SourceKind;
  /** The program also gets the files that it mentions from these folders. */
  readonly libraries: readonly string[];
  /** No file is read outside these real paths. */
  readonly bounds: readonly string[];
  /** Regular files from the program's Java project that lie outside `path`. They are read even outside `bounds`. */
  readonly packageFiles?: readonly string[];
  /** These folders of solutions are skipped when they lie inside a library. */
  readonly excludedFolders?: readonly string[];
  /** The program also gets the files that it imports from here. */
  readonly neighbours?: Neighbours;
  /** Files in the program's folder that are solutions of their own. */
  readonly variants?: readonly string[];
  /** Files in the program's folder that are no part of it, such as the author's own tests of a function. */
  readonly omitted?: readonly string[];
  /** For a program outside the workspace, this takes the place of `libraries`. */
  readonly addLibraries?: LibraryAdder;
}

const SOURCE_LIMITS = { fileBytes: MB, totalBytes: 8 * MB, files: 500, folders: 5000 } as const;

/** Throws a `SourceError` if the source breaks a rule, and another kind of error if it cannot be read. */
export function readSource(location: SourceLocation): Source {
  const { path, entry, kind, packageFiles = [], omitted = [], variants = [], addLibraries } = location;
  checkEntry(location);
  const files = new Map<string, Content>();
  const below =
    path === entry
      ? []
      : filesBelow(path, location, (file) => hasExtension(file, [...kind.extensions, ...kind.companions])).filter(
          (file) => ![...omitted, ...variants].includes(file),
        );
  for (const file of new Set([entry, ...below, ...packageFiles])) addFile(files, file);
  const nearby = addNeighbours(files, location);
  const { inUse, aliases } = addLibraryFiles(files, location);
  const libraries = [...nearby, ...inUse];
  const root = commonFolder([path === entry ? dirname(entry) : path, ...packageFiles.map(dirname), ...libraries]);
  const named = [...files].map(([file, content]) => [relativePath(root, file), content] as const);
  const source = {
    language: kind.id,
    entry: relativePath(root, entry),
    files: Object.fromEntries(named.sort(([a], [b]) => compareText(a, b))),
    libraries: libraries.map((library) => relativePath(root, library) || '.'),
  };
  const aliased = withAliases(source, aliases, (file) => relativePath(root, file));
  return addLibraries?.(aliased, kind, aliasTargetsOf(entry, kind)) ?? aliased;
}

function checkEntry({ entry, bounds }: SourceLocation): void {
  const name = basename(entry);
  if (lstatSync(entry).isSymbolicLink() && !statOf(entry)) {
    throw new SourceError(SOURCE_FAULTS.brokenLink({ file: name }));
  }
  if (!isInBounds(realpathSync.native(entry), bounds)) {
    throw new SourceError(SOURCE_FAULTS.outsideLink({ file: name }));
  }
  if (!statOf(entry)?.isFile())
    throw new SourceError(SOURCE_FAULTS.file({ path: name, reason: FILE_REASONS.irregular() }));
}

function isInBounds(realPath: string, bounds: readonly string[]): boolean {
  return bounds.some((bound) => isWithin(realPath, bound));
}

/** Lists the wanted regular files below `top` that lie within the source's bounds. */
function filesBelow(
  top: string,
  { bounds, excludedFolders }: SourceLocation,
  isWanted: (path: string) => boolean,
): string[] {
  let folders = 0;
  const visit = (folder: string, above: readonly string[]): string[] => {
    if (++folders > SOURCE_LIMITS.folders) {
      throw new SourceError(SOURCE_FAULTS.tooManyFolders({ folder: basename(top), count: SOURCE_LIMITS.folders }));
    }
    const chain = [...above, realpathSync.native(folder)];
    return itemsIn(folder).flatMap(({ path, isFolder, isLink }) => {
      if (excludedFolders?.includes(path) || !(isFolder || isWanted(path))) return [];
      const target = isLink ? realPathOf(path) : undefined;
      if (isLink && (target === undefined || !isInBounds(target, bounds))) return [];
      if (!isFolder) return lstatSync(target ?? path).isFile() ? [path] : [];
      return target !== undefined && chain.some((real) => isWithin(real, target)) ? [] : visit(path, chain);
    });
  };
  return visit(top, []);
}

/** Adds the neighbours that the source imports, directly or not. If there are any, it returns their folder. */
function addNeighbours(files: Map<string, Content>, { entry, kind, neighbours }: SourceLocation): string[] {
  if (!neighbours) return [];
  const needs = followImports(files.keys(), kind, { ...reachOnDisk(entry, kind, neighbours), read: readerOf(files) });
  for (const file of needs.files) addFile(files, file);
  return needs.files.length > 0 ? [neighbours.folder] : [];
}

/** Adds the library files that the source imports or mentions. Returns the libraries in use, and the aliases. */
function addLibraryFiles(
  files: Map<string, Content>,
  location: SourceLocation,
): { inUse: string[]; aliases: Needs['aliases'] } {
  const { entry, kind, libraries } = location;
  const offered = libraries.flatMap((library) =>
    filesBelow(library, location, (path) => mayBelongTo(path, kind)).map((path) => ({ library, path })),
  );
  const aliasTargets = aliasTargetsOf(entry, kind);
  if (offered.length === 0 && (!aliasTargets || files.size === 1)) return { inUse: [], aliases: new Map() };
  const paths = new Map([...files.keys(), ...offered.map(({ path }) => path)].map((path) => [path.normalize(), path]));
  const needs = followImports(files.keys(), kind, {
    entry,
    libraries,
    locate: (path) => paths.get(path.normalize()),
    read: readerOf(files),
    aliasTargets,
    namedBy: createMentionSearch(offered),
  });
  for (const file of needs.files) addFile(files, file);
  const inUse = new Set(offered.filter(({ path }) => files.has(path)).map(({ library }) => library));
  return { inUse: [...inUse], aliases: needs.aliases };
}

function readerOf(files: ReadonlyMap<string, Content>): TextReader {
  return (path) => {
    const content = files.get(path);
    return content ? searchableText(bytesOf(content)) : readThroughLinks(path);
  };
}

function addFile(files: Map<string, Content>, path: string): void {
  // Without O_NONBLOCK, a file that has just become a FIFO would hang the judge.
  const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const held = [...files.values()].map(({ sizeBytes }) => sizeBytes);
    checkSourceLimits(held, basename(path), fstatSync(file).size);
    files.set(path, contentOf(readFileSync(file)));
  } finally {
    closeSync(file);
  }
}

/** Throws if one more file would take a source past a limit. `heldBytes` has the sizes of its files so far. */
export function checkSourceLimits(heldBytes: readonly number[], name: string, sizeBytes: number): void {
  const { fileBytes, totalBytes, files } = SOURCE_LIMITS;
  if (sizeBytes > fileBytes) {
    throw new SourceError(SOURCE_FAULTS.fileTooLarge({ file: name, limit: formatBytes(fileBytes) }));
  }
  if (heldBytes.length >= files) throw new SourceError(SOURCE_FAULTS.tooManyFiles({ count: files }));
  if (heldBytes.reduce((sum, bytes) => sum + bytes, sizeBytes) > totalBytes) {
    throw new SourceError(SOURCE_FAULTS.tooLarge({ limit: formatBytes(totalBytes) }));
  }
}

function commonFolder(folders: readonly string[]): string {
  return folders.reduce((common, folder) => {
    let root = common;
    while (!isWithin(folder, root)) root = join(root, '..');
    return root;
  });
}
