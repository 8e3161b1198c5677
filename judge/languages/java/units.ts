// javac needs each file named after its public class, in its package's folder, so it compiles renamed copies.
import { basename, join } from 'node:path';
import { codeOf } from '../../files/code.ts';
import { bytesOf } from '../../files/content.ts';
import { decodeText } from '../../files/text.ts';
import type { Source } from '../../model/problem.ts';
import { WORD } from '../imports.ts';
import type { BuildContext } from '../language.ts';

/** One source file, as javac sees it. Its lines have the numbers that they have in the real file. */
export interface Unit {
  readonly owner: 'student' | 'provided' | 'driver' | 'suite';
  readonly path: string;
  /** The path of the copy. */
  readonly filed: string;
  readonly text: string;
}

export const TREE = '.java';

export const JAVA_FILE = /\.java$/i;
const PACKAGE = /^(\s*)package\s+([\p{L}\p{N}_$.]+)\s*;/u;
const TYPE =
  /[{}]|(\bpublic\s+(?:(?:final|abstract|sealed|strictfp)\s+)*)?\b(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)/gu;

/** Lists the entry first. Of two files that javac would know by one name, the earlier is kept. */
export function listUnits({ source, texts }: BuildContext): Unit[] {
  const { entry, provided = [], driver } = source;
  const home = packageOf(texts.get(entry) ?? '');
  const units = new Map<string, Unit>();
  for (const path of new Set([entry, ...provided, ...texts.keys()])) {
    // An IDE's module-info.java would only stop the classes from running on their own.
    if (path !== entry && (!JAVA_FILE.test(path) || basename(path) === 'module-info.java')) continue;
    const owner = path !== entry && provided.includes(path) ? 'provided' : 'student';
    const written = texts.get(path) ?? '';
    // A class in a package cannot use a class that has none.
    const text = owner === 'provided' && packageOf(written) === '' ? moveTo(home, written) : written;
    // A compact source's class is named after its file, whose own name may be no identifier, or one that it uses.
    const name = isCompact(text)
      ? `CompactSource${units.size || ''}`
      : (findTypes(text).find(({ isPublic }) => isPublic)?.name ?? basename(path).replace(JAVA_FILE, ''));
    const filed = pathIn(packageOf(text), name);
    if (!units.has(filed)) units.set(filed, { owner, path, filed, text });
  }
  const others = [...units.values()];
  return driver ? [...others, ...listDriverUnits(driver, home, others)] : others;
}

/** The driver joins the entry's package, and its classes give way to the student's classes of the same name. */
function listDriverUnits(
  { entry, files }: NonNullable<Source['driver']>,
  home: string,
  others: readonly Unit[],
): Unit[] {
  const read = (path: string): string => (files[path] ? decodeText(bytesOf(files[path])) : '');
  const paths = [...new Set([entry, ...Object.keys(files).filter((path) => JAVA_FILE.test(path))])];
  const origin = packageOf(read(entry));
  const namesIn = (text: string): string[] => findTypes(text).map(({ name }) => name);
  const taken = new Set(others.filter(({ text }) => packageOf(text) === home).flatMap(({ text }) => namesIn(text)));
  const moving = paths.filter((path) => packageOf(read(path)) === origin);
  const clashes = new Set(moving.flatMap((path) => namesIn(read(path))).filter((name) => taken.has(name)));
  const leavesClassesBehind = origin !== '' && others.some(({ text }) => packageOf(text) === origin);
  const imports = leavesClassesBehind ? `import ${origin}.*;` : '';
  return paths.map((path, index) => {
    if (!moving.includes(path)) {
      return { owner: 'driver', path, filed: pathIn(packageOf(read(path)), basename(path, '.java')), text: read(path) };
    }
    // A class that is not public may be in a file of any name, so no stack frame of the driver passes for the student's.
    const text = moveTo(home, rename(withoutPublic(read(path)), clashes), imports);
    return { owner: 'driver', path, filed: pathIn(home, `ProblemDriver$${index}`), text };
  });
}

export function pathIn(packageName: string, name: string): string {
  return join(TREE, ...packageName.split('.'), `${name}.java`);
}

export function packageOf(text: string): string {
  return PACKAGE.exec(codeOf(text))?.[2] ?? '';
}

export function moveTo(packageName: string, text: string, imports = ''): string {
  const [declaration = '', lead = ''] = PACKAGE.exec(codeOf(text)) ?? [];
  const line = packageName === '' ? '' : `package ${packageName};`;
  return text.slice(0, lead.length) + line + imports + text.slice(declaration.length);
}

function withoutPublic(text: string): string {
  const { index } = findTypes(text).find(({ isPublic }) => isPublic) ?? {};
  return index === undefined ? text : text.slice(0, index) + text.slice(index + 'public'.length);
}

function rename(text: string, names: ReadonlySet<string>): string {
  const code = codeOf(text);
  return text.replace(WORD, (word, index: number) =>
    names.has(word) && code.startsWith(word, index) && code[index - 1] !== '.' ? `${word}$Driver` : word,
  );
}

/** Tells whether `main` stands outside any class, as JDK 25 allows. */
function isCompact(text: string): boolean {
  let depth = 0;
  for (const [token] of codeOf(text).matchAll(/[{}]|\bvoid\s+main\s*\(/g)) {
    if (token.length === 1) depth += token === '{' ? 1 : -1;
    else if (depth === 0) return true;
  }
  return false;
}

/** The class that a file is about: its public one, or the one that it is named after, or its first. */
export function mainTypeOf({ path, text }: Unit): string | undefined {
  const types = findTypes(text);
  const stem = basename(path).replace(JAVA_FILE, '');
  return (types.find(({ isPublic }) => isPublic) ?? types.find(({ name }) => name === stem) ?? types[0])?.name;
}

/** Finds the top-level types. */
export function findTypes(text: string): { name: string; isPublic: boolean; index: number }[] {
  const types = [];
  let depth = 0;
  for (const { 0: token, 1: modifiers, 2: name, index } of codeOf(text).matchAll(TYPE)) {
    if (name === undefined) depth += token === '{' ? 1 : -1;
    else if (depth === 0) types.push({ name, isPublic: modifiers !== undefined, index });
  }
  return types;
}
