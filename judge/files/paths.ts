import { accessSync, constants, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

/** Whether `path` is `folder` or lies below it. Both are absolute and normalised. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

export function realPathOf(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

/** Gives the real path, also of a file or folder that does not exist yet. */
export function resolveLinks(path: string): string {
  return realPathOf(path) ?? join(resolveLinks(dirname(path)), basename(path));
}

/** Whether both paths exist and lead to the same file, even through links or different spellings. */
export function isSameFile(a: string, b: string): boolean {
  try {
    const first = statSync(a, { bigint: true });
    const second = statSync(b, { bigint: true });
    return first.dev === second.dev && first.ino === second.ino;
  } catch {
    return false;
  }
}

/** Finds a command on PATH. Relative entries are skipped, because the current folder may be a submission. */
export function findExecutable(command: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
  const candidates = command.includes(sep) ? [resolve(command)] : folders.map((folder) => join(folder, command));
  return candidates.find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function relativePath(base: string, path: string): string {
  // `relative` is slow enough to show in a search of thousands of files.
  const isPlain = path.startsWith(`${base}/`) && base !== '' && !/\/(\.{0,2})(\/|$)/.test(path);
  return isPlain ? path.slice(base.length + 1) : relative(base, path).replaceAll(sep, '/');
}

/** Follows links, and returns undefined for a path that cannot be reached. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

/** Finds a path whose names may be in another Unicode form on disk. */
export function spelledOnDisk(path: string): string | undefined {
  if (statOf(path)) return path;
  const folder = dirname(path) === path ? undefined : spelledOnDisk(dirname(path));
  if (folder === undefined) return undefined;
  const wanted = basename(path).normalize();
  // A plain name has no other spelling, so a folder of thousands need not be listed for it.
  const names = /^[!-~]*$/.test(wanted) ? [wanted] : namesIn(folder);
  // A name with a space such as U+2005, which BaekjoonHub writes, is typed with a plain one.
  const [alike, another] = names.filter((candidate) => candidate.normalize().replace(/\p{Zs}/gu, ' ') === wanted);
  const name = names.find((candidate) => candidate.normalize() === wanted) ?? (another ? undefined : alike);
  return name !== undefined && statOf(join(folder, name)) ? join(folder, name) : undefined;
}
