import { dirname, join, parse, sep } from 'node:path';
import { followImports } from '../../discovery/imports.ts';
import { filesWithin, hasExtension, isEntryName, isForbidden, itemsIn, peekAt } from '../../discovery/source-tree.ts';
import { codeOf } from '../../files/code.ts';
import { isWithin, realPathOf } from '../../files/paths.ts';
import { WORD } from '../../languages/imports.ts';
import { packageFoldersOf } from '../../languages/java/imports.ts';
import { memoize } from '../../model/memoize.ts';
import { type FoundSolution, type Search, searchedItems, skip } from './search.ts';

interface JavaFile {
  readonly path: string;
  /** The file's text without comments and literals. */
  readonly code: string;
  /** The source root, such as `src/`. It is undefined unless the file's folders match its `package` line. */
  readonly root: string | undefined;
  /** An unreadable file is still added to a solution, so that the verdict is a JE and not a CE. */
  readonly isUnreadable: boolean;
}

const JAVA = ['.java'];
const FEW_SOLUTIONS = 20;

/**
 * Adds to each Java solution the classes that it uses from nearby packages within `top`. Such a class is not a
 * solution itself. The whole project is not added, because one `src/` often holds many solutions.
 */
export function withJavaPackages(search: Search, top: string, found: readonly FoundSolution[]): FoundSolution[] {
  const fileAt = memoize(readJavaFile);
  const packageAt = memoize((root: string) =>
    memoize(
      (folder: string) =>
        new Map(
          classesIn(search, root, folder).map((path) => [path === folder ? '' : parse(path).name.normalize(), path]),
        ),
    ),
  );
  const namesAt = memoize(
    (root: string) => new Set(foldersWithin(root).flatMap((folder) => [...packageAt(root)(folder).keys()])),
  );
  // Among many solutions, it is quicker to list the project's classes than to look for each word of each solution.
  const mayUseClass = (root: string, file: string): boolean => {
    if (found.length <= FEW_SOLUTIONS || namesAt(root).has('')) return true;
    const { name } = parse(file);
    return (fileAt(file).code.match(WORD) ?? []).some((word) => word !== name && namesAt(root).has(word));
  };
  const projects = new Set<string | undefined>();
  const extended = found.map((solution) => {
    const { path, entry, kind } = solution.location;
    if (!hasExtension(entry, JAVA)) return solution;
    const { root } = fileAt(entry);
    if (root === undefined || !isWithin(root, top) || !hasMain(fileAt(entry))) return solution;
    const own = path === entry ? [entry] : filesWithin(path).filter((file) => hasExtension(file, JAVA));
    if (!own.some((file) => mayUseClass(root, file))) return solution;
    const locate = (wanted: string): string | undefined => {
      const classes = isWithin(wanted, root) ? packageAt(root)(dirname(wanted)) : undefined;
      const file = classes?.get(parse(wanted).name) ?? classes?.get('');
      return file && (fileAt(file).root === root || fileAt(file).isUnreadable) ? file : undefined;
    };
    const read = (file: string): string => fileAt(file).code;
    const { files: packageFiles } = followImports(own, kind, { entry, isWide: true, locate, read });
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

function foldersWithin(top: string): string[] {
  try {
    return [
      top,
      ...itemsIn(top).flatMap(({ path, isFolder, isLink }) => (isFolder && !isLink ? foldersWithin(path) : [])),
    ];
  } catch {
    return [top];
  }
}

function readJavaFile(path: string): JavaFile {
  const code = codeOf(peekAt(path));
  const folders = packageFoldersOf(code);
  const isFiled =
    folders.length > 0 &&
    dirname(path)
      .normalize()
      .endsWith(['', ...folders].join(sep));
  return {
    path,
    code,
    isUnreadable: code === '' && isForbidden(path),
    root: isFiled ? join(dirname(path), ...folders.map(() => '..')) : undefined,
  };
}

function hasMain({ code }: JavaFile): boolean {
  return /\bvoid\s+main\s*\(/.test(code);
}

/** Lists a package's classes. A link or a solution's folder has none. An unreadable folder is listed itself. */
function classesIn(search: Search, root: string, folder: string): string[] {
  const items = searchedItems({ ...search, skipped: new Map() }, folder);
  const paths = items.filter(({ isFolder, isLink }) => !isFolder && !isLink).map(({ path }) => path);
  if (paths.some(isEntryName) || realPathOf(folder) !== (realPathOf(root) ?? root) + folder.slice(root.length))
    return [];
  return isForbidden(folder) ? [folder] : paths.filter((path) => hasExtension(path, JAVA));
}
