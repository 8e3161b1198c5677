// Asks discovery/ about a student's files, whose folders an upload may have changed.
import { nameTestOf, wholeWord } from '../../discovery/by-name.ts';
import { hasMain, importedBy } from '../../discovery/imports.ts';
import { hasExtension } from '../../discovery/source-tree.ts';
import { linksFiles, USUAL_IMPORTS } from '../../languages/imports.ts';
import { NATIVE_IMPORTS } from '../../languages/native/imports.ts';
import { stemOf, withoutTxt } from './file-names.ts';
import type { StudentFile } from './student-files.ts';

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
export function canServe(file: StudentFile, entry: StudentFile): boolean {
  const { extensions = [], companions = [] } = entry.kind ?? {};
  return file.origin === entry.origin && hasExtension(withoutTxt(file.name), [...extensions, ...companions]);
}

/** Tells whether `user` clearly imports a file of this name. */
export function imports(user: StudentFile, file: StudentFile): boolean {
  if (user === file || !nameTestsOf(user).direct(file.name)) return false;
  // In Java, `class Main` names its own file. It does not import another Main.java.
  return user.kind?.imports.style !== 'classes' || stemOf(user.name) !== stemOf(file.name);
}

/** Tells whether `user` mentions the file's name at all, which also catches unusual ways to import it. */
export function mayImport(user: StudentFile, file: StudentFile): boolean {
  const words = wordsIn(user);
  if (!stemWords(file).every((word) => words.has(word))) return false;
  return new RegExp(wholeWord(stemOf(file.name)), 'u').test(user.text());
}

/** Tells whether `user` includes the header of `file`, such as stack.h for stack.cpp. */
export function includesHeaderOf(user: StudentFile, file: StudentFile): boolean {
  return file.kind?.imports.style === 'headers' && nameTestsOf(user).unit(file.name) && lacksMain(file);
}

/** Creates a search for the files that a file imports through the `paths` of the student's own tsconfig.json. */
export function createAliasSearch(
  entry: StudentFile,
  files: readonly StudentFile[],
): (user: StudentFile) => [name: string, file: StudentFile][] {
  const { kind } = entry;
  const byPath = new Map([...files, entry].map((file) => [`/${file.name}`, file]));
  const read = (path: string): string => byPath.get(path)?.text() ?? '';
  const aliasTargets = kind?.imports.aliasesFor?.(`/${entry.name}`, read);
  if (!kind || !aliasTargets) return () => [];
  const reach = { entry: `/${entry.name}`, locate: (path: string) => byPath.get(path) && path, read, aliasTargets };
  return ({ name, text }) =>
    [...importedBy({ path: `/${name}`, text: text() }, kind, reach).aliases].map(([alias, path]) => [
      alias,
      byPath.get(path) as StudentFile,
    ]);
}

/** Tells whether the file's language compiles files together, so that an extra file can break the build. */
export function isLinked({ kind }: StudentFile): boolean {
  return kind !== undefined && linksFiles(kind.imports);
}

function cachePerFile<Value>(compute: (file: StudentFile) => Value): (file: StudentFile) => Value {
  const known = new WeakMap<StudentFile, Value>();
  return (file) => {
    const value = known.get(file) ?? compute(file);
    known.set(file, value);
    return value;
  };
}
