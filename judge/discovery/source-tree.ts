import { closeSync, constants, lstatSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join, parse } from 'node:path';
import { statOf } from '../files/paths.ts';
import { readSmallFile } from '../files/small-file.ts';
import { decodeText } from '../files/text.ts';
import { memoize } from '../model/memoize.ts';
import { compareText } from '../model/report/result.ts';
import type { SourceKind } from '../model/settings.ts';
import { MB } from '../model/units.ts';

export interface TreeItem {
  /** The path is absolute. */
  readonly path: string;
  /** A link to a folder also counts as a folder. */
  readonly isFolder: boolean;
  readonly isLink: boolean;
}

const MOST_MARKS = 30;
const TOOL_FOLDERS = ['node_modules', '__pycache__', '__MACOSX'];

const FRESH_READERS = { list: listItems, peek: readRegularFile };
let readers = FRESH_READERS;

/** Makes readers that list each folder, and peek at each file, only once. */
export function createReaders(): typeof FRESH_READERS {
  return { list: memoize(listItems), peek: memoize(readRegularFile) };
}

/** Runs a search with such readers. A search within it shares them. `search` must not await. */
export function readingOnce<Value>(search: () => Value, own = createReaders()): Value {
  if (readers !== FRESH_READERS) return search();
  readers = own;
  try {
    return search();
  } finally {
    readers = FRESH_READERS;
  }
}

/** Lists a folder in sorted order, without hidden files and tools' folders. It throws if the folder is unreadable. */
export function itemsIn(folder: string): readonly TreeItem[] {
  return readers.list(folder);
}

function listItems(folder: string): TreeItem[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && !TOOL_FOLDERS.includes(name))
    .sort((a, b) => compareText(a.name, b.name))
    .map((item) => {
      const path = join(folder, item.name);
      const isLink = item.isSymbolicLink();
      return { path, isLink, isFolder: (isLink ? statOf(path) : item)?.isDirectory() ?? false };
    });
}

/** The files in and below a folder, as far as they can be listed. No link to a folder is followed. */
export function filesWithin(folder: string): string[] {
  return leavesWithin(folder).flatMap(({ path, isFolder }) => (isFolder ? [] : path));
}

/** Like `filesWithin`, but it also gives the links to folders. */
export function leavesWithin(folder: string): TreeItem[] {
  try {
    return itemsIn(folder).flatMap((item) => (item.isFolder && !item.isLink ? leavesWithin(item.path) : item));
  } catch {
    return [];
  }
}

/** Returns the text of a regular source file, or '' otherwise. `readSource` reports what is wrong with a file. */
export function peekAt(path: string): string {
  return readers.peek(path);
}

function readRegularFile(path: string): string {
  try {
    const status = lstatSync(path, { throwIfNoEntry: false });
    return status?.isFile() && status.size <= MB ? searchableText(readSmallFile(path) ?? readFileSync(path)) : '';
  } catch {
    return '';
  }
}

/** Decodes text to NFC. A long run of accents on one letter is cut, because normalizing it takes quadratic time. */
export function searchableText(bytes: Buffer): string {
  return decodeText(bytes)
    .replace(/\p{M}+/gu, (marks) => marks.slice(0, MOST_MARKS))
    .normalize();
}

/** Throws the error that reading would throw. It opens the file, because access(2) misses some permission rules. */
export function checkReadable(path: string | Buffer): void {
  closeSync(openSync(path, constants.O_RDONLY | constants.O_NONBLOCK));
}

/** Whether the file or folder exists, but the judge has no permission to read it. */
export function isForbidden(path: string): boolean {
  try {
    checkReadable(path);
    return false;
  } catch (error) {
    return ['EACCES', 'EPERM'].includes((error as NodeJS.ErrnoException).code ?? '');
  }
}

/** The language in which this file can be a solution. */
export function kindOf(path: string, kinds: readonly SourceKind[]): SourceKind | undefined {
  const name = path.slice(path.lastIndexOf('/') + 1).toLowerCase();
  const kind = kinds.find(({ extensions }) => extensions.some((extension) => name.endsWith(extension)));
  return kind && !isDeclaration(name) ? kind : undefined;
}

export function isDeclaration(path: string): boolean {
  return /(\.d\.[cm]?ts|\b(module|package)-info\.java)$/i.test(path);
}

export function hasExtension(path: string, extensions: readonly string[]): boolean {
  const name = basename(path).toLowerCase();
  return extensions.some((extension) => name.endsWith(extension));
}

/** Whether the file's name would make its folder one solution. */
export function isEntryName(path: string): boolean {
  return /^(main|index)$/i.test(parse(path).name);
}

export const OTHER_LANGUAGES = (
  '.adb .asm .bas .c .cc .clj .cpp .cr .cs .cxx .d .dart .erl .ex .exs .f90 .fs .go .groovy .hs .ipynb .java .jl .js ' +
  '.jsx .kt .kts .lisp .lua .m .ml .nim .pas .php .pl .py .py3 .r .rb .rkt .rs .scala .scm .sh .sql .swift .tsx .vb .zig'
).split(' ');
