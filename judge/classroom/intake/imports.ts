import { posix } from 'node:path';
import { NOT_CODE } from '../../workspace/java-packages.ts';
import { wholeWord } from '../../workspace/problem-id.ts';
import { hasExtension } from '../../workspace/source-tree.ts';
import { stemOf, withoutTxt } from './file-names.ts';
import type { StudentFile } from './student-files.ts';

const LINKED_LANGUAGES = ['c', 'cpp', 'java'];
const QUOTED_IMPORT = /(?:\b(?:from|import|require)\s*\(?|#\s*include)\s*["'`]([^"'`\n]{1,200})["'`]/g;
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+[\p{L}\p{N}_.]+[ \t]+)?import[ \t]+(?:\([^()]*\)|[^#\n]*)/gmu;
const WORD = /[\p{L}\p{N}_$]+/gu;

const importedNames = new WeakMap<StudentFile, ReadonlySet<string>>();

/** Whether `file` could be a part of a solution whose entry is `entry`. */
export function canServe(file: StudentFile, entry: StudentFile): boolean {
  const { extensions = [], companions = [] } = entry.kind ?? {};
  return file.origin === entry.origin && hasExtension(withoutTxt(file.name), [...extensions, ...companions]);
}

/** Whether `user` plainly imports a file of this name. */
export function imports(user: StudentFile, file: StudentFile): boolean {
  const names = importedNames.get(user) ?? namesImportedBy(user);
  importedNames.set(user, names);
  // Java's `class Main` names itself, not a namesake.
  if (user === file || (user.kind?.id === 'java' && stemOf(user.name) === stemOf(file.name))) return false;
  const { base, name, dir } = posix.parse(file.name);
  const isPackage = (name === 'index' || name === '__init__') && names.has(posix.basename(dir));
  return names.has(base) || names.has(name) || isPackage;
}

/** Errs towards yes, for imports that are made in some rarer way. */
export function mayImport(user: StudentFile, file: StudentFile): boolean {
  const stem = stemOf(file.name);
  return user.text().includes(stem) && new RegExp(wholeWord(stem), 'u').test(user.text());
}

/** Whether all the files of its language are compiled together, so that one too many breaks the build. */
export function isLinked({ kind }: StudentFile): boolean {
  return LINKED_LANGUAGES.includes(kind?.id ?? '');
}

export function lacksMain(file: StudentFile): boolean {
  return isLinked(file) && file.text() !== '' && !/\bmain\s*\(/.test(file.text().replace(NOT_CODE, ' '));
}

function namesImportedBy({ kind, text }: StudentFile): Set<string> {
  if (kind?.id === 'java') return new Set(text().replace(NOT_CODE, ' ').match(WORD));
  if (kind?.id === 'python') return new Set(text().match(PYTHON_IMPORT)?.join(' ').match(WORD));
  const names = [...text().matchAll(QUOTED_IMPORT)].map(([, path = '']) => posix.basename(path));
  // TypeScript imports heap.ts as heap.js.
  return new Set(names.flatMap((name) => [name, name.replace(/\.[cm]?js$/, '')]));
}
