// Matches files by their names alone, for a set of files that the source may have whatever their folders.

import { basename, dirname, parse } from 'node:path';
import { isWithin } from '../files/paths.ts';
import { escapePattern } from '../model/escape-pattern.ts';
import { groupBy } from '../model/group-by.ts';
import type { Import, ImportRules } from '../model/settings.ts';
import type { SourceText } from './imports.ts';

export interface LibraryFile {
  readonly path: string;
  readonly library: string;
}

const LETTERS = /[\p{L}\p{N}]+/gu;
const FOLDER_FILE = /^(index|__init__|mod)\./;

/** Creates a test for whether one of the imports names a file. `parts` says whether a header names its unit too. */
export function nameTestOf(
  imports: readonly Import[],
  { folderFile }: ImportRules,
  parts: (one: Import) => readonly string[] = ({ paths, units = [] }) => [...paths, ...units],
): (path: string) => boolean {
  const keysOf = (path: string): string[] => {
    const { dir, name, ext } = parse(path.normalize());
    const base = name + ext.toLowerCase();
    return name === folderFile && /[^.]/.test(basename(dir)) ? [`${basename(dir)}/${base}`, base] : [base];
  };
  const names = new Set(imports.flatMap(parts).map((path) => keysOf(path)[0]));
  return (path) => keysOf(path).some((key) => names.has(key));
}

/**
 * Narrows a list to the files that a text could name, because it holds a word of the file's name or of its folder's.
 * This keeps a search linear: no text is compared with every file.
 */
export function indexByWord<File>(files: readonly File[], pathOf: (file: File) => string): (text: string) => File[] {
  const entries = files.flatMap((file, index) => wordsNaming(pathOf(file)).map((word) => ({ word, index })));
  const byWord = groupBy(entries, ({ word }) => word);
  return (text) => {
    const found = [...new Set(['', ...wordsIn(text)])].flatMap((word) => byWord.get(word) ?? []);
    return [...new Set(found.map(({ index }) => index))].sort((a, b) => a - b).map((index) => files[index] as File);
  };
}

/** A text that names the file holds one of these words, in some letter case. */
export function wordsNaming(path: string): string[] {
  // A folder's own file can be imported with no word at all, as in `from '..'`.
  const names = FOLDER_FILE.test(basename(path)) ? [''] : [basename(path).split('.')[0], basename(dirname(path))];
  return names.filter((name, place) => place === 0 || name !== '.').map((name = '') => wordsIn(name).at(-1) ?? '');
}

function wordsIn(text: string): string[] {
  return text.normalize().toLowerCase().match(LETTERS) ?? [];
}

/**
 * Creates a test for whether a text in NFC mentions a library's file. It compares only names, so it works in every
 * language. It says yes when in doubt: an extra file costs a rebuild, but a missing file changes a verdict.
 */
export function mentionTestOf(user: SourceText): (file: LibraryFile) => boolean {
  const known = new Map<string, boolean>();
  const has = (pattern: string): boolean => {
    if (!known.has(pattern)) known.set(pattern, new RegExp(pattern, 'iu').test(user.text));
    return known.get(pattern) === true;
  };
  return ({ path, library }) => {
    const [stem = ''] = basename(path).normalize().split('.');
    const folder = dirname(path);
    const folderWord = wholeWord(basename(folder).normalize());
    // This matches an import of a whole folder (`import ds.*`, `from '../lib/ds'`), but not of one file (`ds/heap`).
    const asWhole = `${folderWord}(?![./][\\p{L}\\p{N}_])`;
    if (stem === '__init__') return isWithin(user.path, folder) || has(folderWord);
    if (stem === 'index') {
      return has(asWhole) || has(`["'/<]index\\b`) || (isWithin(user.path, folder) && has(`["']\\.[./]*["']`));
    }
    return has(wholeWord(stem)) || (folder !== library && has(asWhole));
  };
}

/** Creates a search for the library files that a text mentions. A file with no extension needs a real import. */
export function createMentionSearch(files: readonly LibraryFile[]): (user: SourceText) => string[] {
  const candidatesOf = indexByWord(
    files.filter(({ path }) => parse(path).ext !== ''),
    ({ path }) => path,
  );
  return (user) =>
    candidatesOf(user.text)
      .filter(mentionTestOf(user))
      .map(({ path }) => path);
}

/** A pattern for a word with no letter or digit on either side. */
export function wholeWord(word: string): string {
  return `(?<![\\p{L}\\p{N}])${escapePattern(word)}(?![\\p{L}\\p{N}])`;
}
