import { basename, isAbsolute, join } from 'node:path';
import { keyOf } from '../../files/hash.ts';
import { realPathOf } from '../../files/paths.ts';
import { type Found, find, pathsIn, stampOfFound } from '../../files/stamp.ts';
import type { Toolchain } from '../../languages/language.ts';

export interface InstallationKeys {
  /** A key of paths and times, which is valid on this machine only. */
  readonly stamp: string;
  /** A key of names and sizes, which is equal on two machines that were set up alike. */
  readonly key: string;
}

/** Installing a package adds an entry to a folder with one of these names. */
const PACKAGE_FOLDERS = ['site-packages', 'dist-packages', 'node_modules', 'nodejs', 'include'];
const PYTHON_FOLDER = /^(python|pypy)/;

/** Describes a toolchain's executables and packages. It reads no file and enters no package, so every run can afford it. */
export function describeInstallation({ version, identity, readable }: Toolchain): InstallationKeys {
  const reachable = distinct([...readable.build, ...readable.run]);
  const named = distinct([identity].flat(2).filter((part) => typeof part === 'string' && isAbsolute(part)) as string[]);
  // A folder that a toolchain names is its home.
  const tools = named.flatMap(({ path, stats }) => (stats.isDirectory() ? pathsIn(join(path, 'bin')) : path));
  const packages = distinct(reachable.flatMap(packageFoldersAt)).flatMap(({ path }) => pathsIn(path));
  const found = [...reachable.filter(({ stats }) => stats.isFile()), ...[...tools, ...packages].flatMap(find)];
  return {
    stamp: stampOfFound(found),
    key: keyOf([version, found.map(({ path, stats }) => [basename(path), stats.isFile() && stats.size])]),
  };
}

function packageFoldersAt({ path, stats }: Found): string[] {
  if (!stats.isDirectory()) return [];
  const isLibrary = basename(path).startsWith('lib');
  const pythons = isLibrary ? pathsIn(path).filter((inner) => PYTHON_FOLDER.test(basename(inner))) : [];
  const below = [path, ...pythons].flatMap((folder) => PACKAGE_FOLDERS.map((name) => join(folder, name)));
  return PACKAGE_FOLDERS.includes(basename(path)) ? [path] : below;
}

function distinct(paths: readonly string[]): Found[] {
  const present = [...new Set(paths)].flatMap(find);
  return [...new Set(present.flatMap(({ path }) => realPathOf(path) ?? []))].flatMap(find);
}
