import { dirname, join, parse, sep } from 'node:path';
import { codeOf } from '../../files/code.ts';
import { isWithin, realPathOf } from '../../files/paths.ts';
import { type FoundSolution, type Search, searchedItems, skip } from './search.ts';
import { filesWithin, hasExtension, isEntryName, isForbidden, peekAt } from './source-tree.ts';

interface JavaFile {
  readonly path: string;
  readonly name: string;
  /** The file's text without comments and literals. */
  readonly code: string;
  /** The source root, such as `src/`. It is undefined unless the file's folders match its `package` line. */
  readonly root: string | undefined;
  /** An unreadable file is still added to a solution, so that the verdict is a JE and not a CE. */
  readonly isUnreadable: boolean;
}

const JAVA = ['.java'];
const DEEPEST_PACKAGE = 32;
const NAME = /[\p{L}\p{N}_$]+(?:\.[\p{L}\p{N}_$]+)*/gu;

/**
 * Adds to each Java solution the classes that it uses from nearby packages within `top`. Such a class is not a
 * solution itself. The whole project is not added, because one `src/` often holds many solutions.
 */
export function withJavaPackages(search: Search, top: string, found: readonly FoundSolution[]): FoundSolution[] {
  const fileAt = memoize(readJavaFile);
  const packageAt = memoize((root) => memoize((folder) => classesIn(search, root, folder).map(fileAt)));
  const projects = new Set<string | undefined>();
  const extended = found.map((solution) => {
    const { path, entry } = solution.location;
    if (!hasExtension(entry, JAVA)) return solution;
    const { root } = fileAt(entry);
    if (root === undefined || !isWithin(root, top) || !hasMain(fileAt(entry))) return solution;
    const own = path === entry ? [entry] : filesWithin(path).filter((file) => hasExtension(file, JAVA));
    const packageFiles = usedBy(own.map(fileAt), packageAt(root), root);
    if (packageFiles.length === 0) return solution;
    projects.add(root);
    return { ...solution, location: { ...solution.location, packageFiles } };
  });
  const usedFiles = new Set(extended.flatMap(({ location }) => location.packageFiles ?? []));
  for (const path of usedFiles) search.skipped.get('unmatched')?.delete(path);
  return extended.flatMap((solution) => {
    const { entry } = solution.location;
    const file = hasExtension(entry, JAVA) && fileAt(entry);
    if (!file || hasMain(file) || !projects.has(file.root)) return [solution];
    return usedFiles.has(entry) ? [] : skip(search, 'noMain', entry);
  });
}

function memoize<Value>(compute: (path: string) => Value): (path: string) => Value {
  const known = new Map<string, Value>();
  return (path) => {
    const value = known.get(path) ?? compute(path);
    known.set(path, value);
    return value;
  };
}

function readJavaFile(path: string): JavaFile {
  const code = codeOf(peekAt(path));
  const folders = /^\s*package\s+([\p{L}\p{N}_$.]+)\s*;/u.exec(code)?.[1]?.split('.') ?? [];
  const isFiled =
    folders.length > 0 &&
    dirname(path)
      .normalize()
      .endsWith(['', ...folders].join(sep));
  return {
    path,
    name: parse(path).name.normalize(),
    code,
    isUnreadable: code === '' && isForbidden(path),
    root: isFiled ? join(dirname(path), ...folders.map(() => '..')) : undefined,
  };
}

function hasMain({ code }: JavaFile): boolean {
  return /\bvoid\s+main\s*\(/.test(code);
}

/** Returns the other classes that `own` uses, directly or not, from the same package or from a package it names. */
function usedBy(own: readonly JavaFile[], filesIn: (folder: string) => JavaFile[], root: string): string[] {
  const files = new Set(own);
  // The loop also visits the files that it adds to the Set.
  for (const { path, code } of files) {
    const names = [...new Set(code.match(NAME))].map((name) => name.split('.'));
    const words = new Set(names.flat());
    const packages = names.flatMap((parts) =>
      parts.slice(0, DEEPEST_PACKAGE).map((_, last) => join(root, ...parts.slice(0, last + 1))),
    );
    for (const file of [...new Set([dirname(path), ...packages])].flatMap(filesIn)) {
      if ((file.root === root || file.isUnreadable) && words.has(file.name)) files.add(file);
    }
  }
  return [...files].slice(own.length).map(({ path }) => path);
}

/** Lists a package's classes. A link or a solution's folder has none. An unreadable folder is listed itself. */
function classesIn(search: Search, root: string, folder: string): string[] {
  if (realPathOf(folder) !== (realPathOf(root) ?? root) + folder.slice(root.length)) return [];
  if (isForbidden(folder)) return [folder];
  const items = searchedItems({ ...search, skipped: new Map() }, folder);
  const paths = items.filter(({ isFolder, isLink }) => !isFolder && !isLink).map(({ path }) => path);
  return paths.some(isEntryName) ? [] : paths.filter((path) => hasExtension(path, JAVA));
}
