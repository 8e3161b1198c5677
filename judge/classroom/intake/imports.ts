import { posix } from 'node:path';
import { codeOf } from '../../files/code.ts';
import { linksFiles, USUAL_IMPORTS } from '../../languages/imports.ts';
import { wholeWord } from '../../workspace/solutions/problem-id.ts';
import { hasExtension } from '../../workspace/solutions/source-tree.ts';
import { stemOf, withoutTxt } from './file-names.ts';
import type { StudentFile } from './student-files.ts';

const LETTERS = /[\p{L}\p{N}]+/gu;

// These are asked for each pair of a student's files.
const importedNames = once(({ kind, text }) => new Set((kind?.imports ?? USUAL_IMPORTS).namesIn(text())));
const wordsIn = once(({ text }) => new Set(text().match(LETTERS)));
const stemWords = once(({ name }): string[] => stemOf(name).match(LETTERS) ?? []);
const importNames = once((file) => {
  const { base, name, dir } = posix.parse(file.name);
  return name === 'index' || name === file.kind?.imports.folderFile ? [base, name, posix.basename(dir)] : [base, name];
});

export const lacksMain = once(
  (file) => isLinked(file) && file.text() !== '' && !file.kind?.mainPattern.test(codeOf(file.text())),
);

/** Whether `file` could be a part of a solution whose entry is `entry`. */
export function canServe(file: StudentFile, entry: StudentFile): boolean {
  const { extensions = [], companions = [] } = entry.kind ?? {};
  return file.origin === entry.origin && hasExtension(withoutTxt(file.name), [...extensions, ...companions]);
}

/** Whether `user` plainly imports a file of this name. */
export function imports(user: StudentFile, file: StudentFile): boolean {
  const names = importedNames(user);
  if (user === file || !importNames(file).some((name) => names.has(name))) return false;
  // Java's `class Main` names itself, not a namesake.
  return user.kind?.imports.style !== 'classes' || stemOf(user.name) !== stemOf(file.name);
}

/** Errs towards yes, for imports that are made in some rarer way. */
export function mayImport(user: StudentFile, file: StudentFile): boolean {
  const words = wordsIn(user);
  if (!stemWords(file).every((word) => words.has(word))) return false;
  return new RegExp(wholeWord(stemOf(file.name)), 'u').test(user.text());
}

/** Whether `file` defines what a header that `user` includes declares, as stack.cpp does for stack.h. */
export function includesHeaderOf(user: StudentFile, file: StudentFile): boolean {
  if (file.kind?.imports.style !== 'headers') return false;
  const [, stem] = importNames(file);
  const names = importedNames(user);
  return ['h', 'hpp', 'hh', 'hxx'].some((extension) => names.has(`${stem}.${extension}`)) && lacksMain(file);
}

/** Whether all the files of its language are compiled together, so that one too many breaks the build. */
export function isLinked({ kind }: StudentFile): boolean {
  return kind !== undefined && linksFiles(kind.imports);
}

function once<Value>(compute: (file: StudentFile) => Value): (file: StudentFile) => Value {
  const known = new WeakMap<StudentFile, Value>();
  return (file) => {
    const value = known.get(file) ?? compute(file);
    known.set(file, value);
    return value;
  };
}
