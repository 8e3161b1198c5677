// A file that may be a part of a solution, and how it relates to the others. An upload may have changed its folders.

import { linksFiles, USUAL_IMPORTS } from '../languages/imports.ts';
import { NATIVE_IMPORTS } from '../languages/native/imports.ts';
import { FILE_REASONS } from '../messages/files.ts';
import type { Message } from '../messages/message.ts';
import type { SourceKind } from '../model/settings.ts';
import { nameTestOf, wholeWord } from './by-name.ts';
import { stemOf, withoutTxt } from './file-names.ts';
import type { GivenFiles } from './given-files.ts';
import { hasMain, importedBy } from './imports.ts';
import { hasExtension } from './source-tree.ts';

export interface Candidate {
  /** Copies of a candidate share this, and no other file does. */
  readonly item: object;
  readonly name: string;
  /** The text in which to look for the problem's name, if that text is not `name`. */
  readonly hint?: string;
  /** Files of different origins are never parts of one solution. */
  readonly origin?: string;
  /** The reason why the file does not count. */
  readonly ignored?: Message;
  /** A `source` file may be an entry. An `opaque` file is unreadable and may hold one. An `other` file is neither. */
  readonly role: 'source' | 'opaque' | 'other';
  readonly kind: SourceKind | undefined;
  /** The problems that the file's whole path names. See `ProblemNamer`. */
  readonly problems: readonly string[] | undefined;
  readonly isNamedForProblem: boolean;
  /** True if the file's name has no word besides the problem's name. */
  readonly isNamedExactly: boolean;
  /** The reason why the file cannot be judged, worded to follow the file's name in a sentence. */
  readonly fault: Message | undefined;
  /** Throws a `SourceError` once too much of this student's source has been read. */
  text(): string;
}

/** One author's files, and the problems to match them to. */
export interface CandidateSet<File extends Candidate = Candidate> {
  readonly files: readonly File[];
  readonly problems: readonly string[];
  /** The key is a problem's id. */
  readonly givenFiles: ReadonlyMap<string, GivenFiles>;
  readonly kinds: readonly SourceKind[];
}

export const NOT_SOURCE = FILE_REASONS.notSource();

const LETTERS = /[\p{L}\p{N}]+/gu;

// These results are cached, because they are needed for each pair of a student's files.
const nameTestsOf = cachePerFile(({ kind, name, text }) => {
  // A header has no language of its own.
  const rules = kind?.imports ?? (/\.(h\w*|inc|tpp)$/i.test(name) ? NATIVE_IMPORTS : USUAL_IMPORTS);
  // Among a student's files, <string.h> is more likely the system's than a sign that string.c is a helper.
  const all = rules.importsIn(text(), name).filter(({ start }) => start !== 'library' || rules.style !== 'headers');
  return {
    direct: nameTestOf(all, rules, ({ paths, units = [] }) => (paths.length > 0 ? paths : units)),
    unit: nameTestOf(all, rules, ({ units = [] }) => units),
  };
});
const wordsIn = cachePerFile(({ text }) => new Set(text().match(LETTERS)));
const stemWords = cachePerFile(({ name }): string[] => stemOf(name).match(LETTERS) ?? []);

export const lacksMain = cachePerFile(
  (file) => isLinked(file) && file.text() !== '' && !(file.kind && hasMain(file.text(), file.kind)),
);

/** Tells whether `file` could be a part of a solution whose entry is `entry`. */
export function canServe(file: Candidate, entry: Candidate): boolean {
  const { extensions = [], companions = [] } = entry.kind ?? {};
  return file.origin === entry.origin && hasExtension(withoutTxt(file.name), [...extensions, ...companions]);
}

/** Tells whether `user` clearly imports a file of this name. */
export function imports(user: Candidate, file: Candidate): boolean {
  if (user === file || !nameTestsOf(user).direct(file.name)) return false;
  // In Java, `class Main` names its own file. It does not import another Main.java.
  return user.kind?.imports.style !== 'classes' || stemOf(user.name) !== stemOf(file.name);
}

/** Tells whether `user` mentions the file's name at all, which also catches unusual ways to import it. */
export function mayImport(user: Candidate, file: Candidate): boolean {
  const words = wordsIn(user);
  if (!stemWords(file).every((word) => words.has(word))) return false;
  return new RegExp(wholeWord(stemOf(file.name)), 'u').test(user.text());
}

/** Tells whether `user` includes the header of `file`, such as stack.h for stack.cpp. */
export function includesHeaderOf(user: Candidate, file: Candidate): boolean {
  return file.kind?.imports.style === 'headers' && nameTestsOf(user).unit(file.name) && lacksMain(file);
}

/** Creates a search for the files that a file imports through the `paths` of the student's own tsconfig.json. */
export function createAliasSearch<File extends Candidate>(
  entry: File,
  files: readonly File[],
): (user: File) => [name: string, file: File][] {
  const { kind } = entry;
  const byPath = new Map([...files, entry].map((file) => [`/${file.name}`, file]));
  const read = (path: string): string => byPath.get(path)?.text() ?? '';
  const aliasTargets = kind?.imports.aliasesFor?.(`/${entry.name}`, read);
  if (!kind || !aliasTargets) return () => [];
  const reach = { entry: `/${entry.name}`, locate: (path: string) => byPath.get(path) && path, read, aliasTargets };
  return ({ name, text }) =>
    [...importedBy({ path: `/${name}`, text: text() }, kind, reach).aliases].map(([alias, path]) => [
      alias,
      byPath.get(path) as File,
    ]);
}

/** Tells whether the file's language compiles files together, so that an extra file can break the build. */
export function isLinked({ kind }: Candidate): boolean {
  return kind !== undefined && linksFiles(kind.imports);
}

function cachePerFile<Value>(compute: (file: Candidate) => Value): (file: Candidate) => Value {
  const known = new WeakMap<Candidate, Value>();
  return (file) => {
    const value = known.get(file) ?? compute(file);
    known.set(file, value);
    return value;
  };
}
