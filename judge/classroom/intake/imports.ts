import { posix } from 'node:path';
import { codeOf } from '../../files/code.ts';
import { wholeWord } from '../../workspace/solutions/problem-id.ts';
import { hasExtension } from '../../workspace/solutions/source-tree.ts';
import { stemOf, withoutTxt } from './file-names.ts';
import type { StudentFile } from './student-files.ts';

const LINKED_LANGUAGES = ['c', 'cpp', 'java'];
const QUOTED_IMPORT = /(?:\b(?:from|import|require)\s*(?:\(\s*)?|#\s*include\s*)["'`]([^"'`\n]{1,200})["'`]/g;
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+[\p{L}\p{N}_.]+[ \t]+)?import[ \t]+(?:\([^()]*\)|[^#\n]*)/gmu;
const WORD = /[\p{L}\p{N}_$]+/gu;
const LETTERS = /[\p{L}\p{N}]+/gu;

// These are asked for each pair of a student's files.
const importedNames = once(namesImportedBy);
const wordsIn = once(({ text }) => new Set(text().match(LETTERS)));
const stemWords = once(({ name }): string[] => stemOf(name).match(LETTERS) ?? []);
const importNames = once((file) => {
  const { base, name, dir } = posix.parse(file.name);
  return name === 'index' || name === '__init__' ? [base, name, posix.basename(dir)] : [base, name];
});

export const lacksMain = once(
  (file) => isLinked(file) && file.text() !== '' && !/\bmain\s*\(/.test(codeOf(file.text())),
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
  return user.kind?.id !== 'java' || stemOf(user.name) !== stemOf(file.name);
}

/** Errs towards yes, for imports that are made in some rarer way. */
export function mayImport(user: StudentFile, file: StudentFile): boolean {
  const words = wordsIn(user);
  if (!stemWords(file).every((word) => words.has(word))) return false;
  return new RegExp(wholeWord(stemOf(file.name)), 'u').test(user.text());
}

/** Whether `file` defines what a header that `user` includes declares, as stack.cpp does for stack.h. */
export function includesHeaderOf(user: StudentFile, file: StudentFile): boolean {
  if (!isLinked(file) || file.kind?.id === 'java') return false;
  const [, stem] = importNames(file);
  const names = importedNames(user);
  return ['h', 'hpp', 'hh', 'hxx'].some((extension) => names.has(`${stem}.${extension}`)) && lacksMain(file);
}

/** Whether all the files of its language are compiled together, so that one too many breaks the build. */
export function isLinked({ kind }: StudentFile): boolean {
  return LINKED_LANGUAGES.includes(kind?.id ?? '');
}

function namesImportedBy({ kind, text }: StudentFile): Set<string> {
  if (kind?.id === 'java') return new Set(codeOf(text()).match(WORD));
  if (kind?.id === 'python') return new Set(text().match(PYTHON_IMPORT)?.join(' ').match(WORD));
  const names = [...text().matchAll(QUOTED_IMPORT)].map(([, path = '']) => posix.basename(path));
  // TypeScript imports heap.ts as heap.js.
  return new Set(names.flatMap((name) => [name, name.replace(/\.[cm]?js$/, '')]));
}

function once<Value>(compute: (file: StudentFile) => Value): (file: StudentFile) => Value {
  const known = new WeakMap<StudentFile, Value>();
  return (file) => {
    const value = known.get(file) ?? compute(file);
    known.set(file, value);
    return value;
  };
}
