import { dirname, join, parse, sep } from 'node:path';
import { codeOf } from '../../files/code.ts';
import { isWithin, realPathOf } from '../../files/paths.ts';
import { type FoundSolution, passOver, type Search, searchedItems } from './search.ts';
import { filesWithin, hasExtension, isEntryName, isForbidden, peekAt } from './source-tree.ts';

interface JavaFile {
  readonly path: string;
  readonly name: string;
  /** Without comments and literals. */
  readonly code: string;
  /** The folder that its `package` line climbs to, if it is filed under that package. */
  readonly root: string | undefined;
  /** It is lent all the same, so that the solution is a judge error and not a compile error. */
  readonly isUnreadable: boolean;
}

const JAVA = ['.java'];
const DEEPEST_PACKAGE = 32;
const NAME = /[\p{L}\p{N}_$]+(?:\.[\p{L}\p{N}_$]+)*/gu;

/**
 * Gives each Java solution the classes that it uses from the packages around it, within `top`. Those are then no
 * solutions themselves. The project is not taken whole, as one `src/` often holds many solutions.
 */
export function withJavaPackages(search: Search, top: string, found: readonly FoundSolution[]): FoundSolution[] {
  const fileAt = remembering(readJavaFile);
  const packageAt = remembering((root) => remembering((folder) => classesIn(search, root, folder).map(fileAt)));
  const projects = new Set<string | undefined>();
  const joined = found.map((solution) => {
    const { path, entry } = solution.place;
    if (!hasExtension(entry, JAVA)) return solution;
    const { root } = fileAt(entry);
    if (root === undefined || !isWithin(root, top) || !hasMain(fileAt(entry))) return solution;
    const own = path === entry ? [entry] : filesWithin(path).filter((file) => hasExtension(file, JAVA));
    const borrowed = usedBy(own.map(fileAt), packageAt(root), root);
    if (borrowed.length === 0) return solution;
    projects.add(root);
    return { ...solution, place: { ...solution.place, borrowed } };
  });
  const lent = new Set(joined.flatMap(({ place }) => place.borrowed ?? []));
  for (const path of lent) search.passedOver.get('unmatched')?.delete(path);
  return joined.flatMap((solution) => {
    const { entry } = solution.place;
    const file = hasExtension(entry, JAVA) && fileAt(entry);
    if (!file || hasMain(file) || !projects.has(file.root)) return [solution];
    return lent.has(entry) ? [] : passOver(search, 'noMain', entry);
  });
}

function remembering<Value>(compute: (path: string) => Value): (path: string) => Value {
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

/** The further classes that these files name, in their own package or one that they name, and those that they name. */
function usedBy(own: readonly JavaFile[], filesIn: (folder: string) => JavaFile[], root: string): string[] {
  const files = new Set(own);
  // Iterating a Set also visits what is added on the way.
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

/** None where the folder is reached through a link, or is a solution of its own. An unreadable one stands for its classes. */
function classesIn(search: Search, root: string, folder: string): string[] {
  if (realPathOf(folder) !== (realPathOf(root) ?? root) + folder.slice(root.length)) return [];
  if (isForbidden(folder)) return [folder];
  const items = searchedItems({ ...search, passedOver: new Map() }, folder);
  const paths = items.filter(({ isFolder, isLink }) => !isFolder && !isLink).map(({ path }) => path);
  return paths.some(isEntryName) ? [] : paths.filter((path) => hasExtension(path, JAVA));
}
