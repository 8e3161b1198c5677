// Follows a solution's imports within a folder of solutions. `mentions` is too loose for that: the folder is full of
// other programs with names such as 1000, A and Main, and a solution must get none of them by accident.
import { dirname, join, parse, resolve } from 'node:path';
import { codeOf, withoutComments } from '../../files/code.ts';
import { isWithin, realPathOf } from '../../files/paths.ts';
import { linksFiles } from '../../languages/imports.ts';
import type { SourceKind } from '../../model/settings.ts';
import { findPath, statOf } from '../paths.ts';
import { findDefinitions, foldName } from './definitions.ts';
import { isHeader } from './given-files.ts';
import { hasExtension, peekAt } from './source-tree.ts';

/** The files that a solution may import: those below `folder`, and not below any of `closed`. */
export interface Neighbours {
  readonly folder: string;
  readonly closed: readonly string[];
}

interface Importer {
  readonly path: string;
  readonly text: string;
}

const QUOTED_IMPORT = /(?:\b(?:from|import|require\w*|load)\s*(?:\(\s*)?|#\s*include\s*)["'`]([^"'`\n]{1,200})["'`]/g;
const PYTHON_IMPORT = /(?:^|[;:])[ \t]*(?:from[ \t]+(\S+)[ \t]+)?import[ \t]*(\([^)]*\)|[^\n;]+)/gm;
/** A file of such a name in a folder above the solution must not hide Python's own module. */
const PYTHON_MODULES =
  /^(array|bisect|collections|copy|decimal|fractions|functools|heapq|io|itertools|math|operator|os|queue|random|re|string|sys|time|typing)$/;

/** Returns the files that one file of a program imports directly. */
export function importedBy(user: Importer, entry: string, kind: SourceKind, neighbours: Neighbours): string[] {
  const { folder, closed } = neighbours;
  const real = realPathOf(folder) ?? folder;
  const isOffered = (path: string): boolean => {
    const target = realPathOf(path) ?? '/';
    const isInside = isWithin(path, folder) && isWithin(target, real);
    return isInside && !closed.some((one) => isWithin(target, one)) && (statOf(path)?.isFile() ?? false);
  };
  const extensions = [...kind.extensions, ...kind.companions];
  const existing = (paths: readonly string[]): string[] =>
    paths
      .filter((path) => hasExtension(path, extensions))
      // Only a name outside ASCII has another Unicode form to look for.
      .flatMap((path) => (/[^ -~]/.test(parse(path).name) ? (findPath(folder, path) ?? []) : path))
      .filter((path) => path !== user.path && isOffered(path));
  const here = dirname(user.path);
  const isPart = (path: string): boolean => !kind.mainPattern.test(codeOf(peekAt(path)));
  if (kind.imports.style === 'classes') {
    const own = new Set(findDefinitions(user.text, kind.id).classes);
    const names = [...new Set(kind.imports.namesIn(user.text))].filter((name) => !own.has(foldName(name)));
    return existing(names.flatMap((name) => kind.extensions.map((end) => join(here, name + end)))).filter(isPart);
  }
  if (kind.id === 'python') return existing(pythonFiles(user, dirname(entry), folder));
  const code = withoutComments(user.text, linksFiles(kind.imports) ? 'c' : 'javascript');
  const names =
    kind.id === 'rust' ? kind.imports.namesIn(user.text) : [...code.matchAll(QUOTED_IMPORT)].map(([, one = '']) => one);
  return names.flatMap((name) => {
    const isPackage = kind.imports.style === 'modules' && kind.id !== 'rust' && !name.startsWith('.');
    if (isPackage) return [];
    const paths = [here, ...(kind.id === 'rust' ? [join(here, parse(user.path).name)] : [])].map((base) =>
      resolve(base, name),
    );
    const found = existing(paths.flatMap((path) => spellingsOf(path, extensions)));
    const units = found.filter(isHeader).flatMap((header) => kind.extensions.map((end) => withExtension(header, end)));
    return [...found, ...existing(units).filter(isPart)];
  });
}

function spellingsOf(path: string, extensions: readonly string[]): string[] {
  // TypeScript imports heap.ts as heap.js.
  const stems = [path.replace(/\.[cm]?js$/, ''), join(path, 'index'), join(path, 'mod')];
  return [path, ...stems.flatMap((stem) => extensions.map((end) => stem + end))];
}

function withExtension(path: string, extension: string): string {
  return join(dirname(path), parse(path).name + extension);
}

/** Python looks for a module beside the program's entry, and then at the top of the folder. */
function pythonFiles({ path, text }: Importer, entryFolder: string, top: string): string[] {
  const modules = [...codeOf(text, 'python').matchAll(PYTHON_IMPORT)].flatMap(([, from, list = '']) => {
    const names = list.split(',').map((item) => /[\p{L}\p{N}_.*]+/u.exec(item)?.[0] ?? '');
    return from === undefined ? names : names.map((name) => (from.endsWith('.') ? from + name : `${from}.${name}`));
  });
  return modules.flatMap((module) => {
    const dots = /^\.*/.exec(module)?.[0].length ?? 0;
    const parts = module.slice(dots).split('.');
    const absolute = PYTHON_MODULES.test(parts[0] ?? '') ? [entryFolder] : [entryFolder, top];
    const bases = dots > 0 ? [join(path, '../'.repeat(dots))] : absolute;
    const stems = bases.flatMap((base) => parts.map((_, last) => join(base, ...parts.slice(0, last + 1))));
    return stems.flatMap((stem) => [`${stem}.py`, join(stem, '__init__.py')]);
  });
}
