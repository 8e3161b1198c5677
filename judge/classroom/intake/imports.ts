import { posix } from 'node:path';
import { codeOf } from '../../files/code.ts';
import { linksFiles, USUAL_IMPORTS } from '../../languages/imports.ts';
import { wholeWord } from '../../workspace/solutions/problem-id.ts';
import { hasExtension } from '../../workspace/solutions/source-tree.ts';
import { stemOf, withoutTxt } from './file-names.ts';
import type { StudentFile } from './student-files.ts';

const LETTERS = /[\p{L}\p{N}]+/gu;

// These results are cached, because they are needed for each pair of a student's files.
const importedNames = cachePerFile(({ kind, text }) => new Set((kind?.imports ?? USUAL_IMPORTS).namesIn(text())));
const wordsIn = cachePerFile(({ text }) => new Set(text().match(LETTERS)));
const stemWords = cachePerFile(({ name }): string[] => stemOf(name).match(LETTERS) ?? []);
const importNames = cachePerFile((file) => {
  const { base, name, dir } = posix.parse(file.name);
  return name === 'index' || name === file.kind?.imports.folderFile ? [base, name, posix.basename(dir)] : [base, name];
});

export const lacksMain = cachePerFile(
  (file) => isLinked(file) && file.text() !== '' && !file.kind?.mainPattern.test(codeOf(file.text())),
);

/** Tells whether `file` could be a part of a solution whose entry is `entry`. */
export function canServe(file: StudentFile, entry: StudentFile): boolean {
  const { extensions = [], companions = [] } = entry.kind ?? {};
  return file.origin === entry.origin && hasExtension(withoutTxt(file.name), [...extensions, ...companions]);
}

/** Tells whether `user` clearly imports a file of this name. */
export function imports(user: StudentFile, file: StudentFile): boolean {
  const names = importedNames(user);
  if (user === file || !importNames(file).some((name) => names.has(name))) return false;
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
  if (file.kind?.imports.style !== 'headers') return false;
  const [, stem] = importNames(file);
  const names = importedNames(user);
  return ['h', 'hpp', 'hh', 'hxx'].some((extension) => names.has(`${stem}.${extension}`)) && lacksMain(file);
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
