import { cpSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { isTaken, writeAtomically } from './write.ts';

const PRIVATE_FOLDER = '.judge-private';

/** A path in the workspace's folder for what must be neither lost nor published. */
export function privatePath(root: string, ...parts: readonly string[]): string {
  return join(root, PRIVATE_FOLDER, ...parts);
}

/** Moves a file or a folder to `to`. If that is taken, the name gets a number. It returns the new path. */
export function setAside(from: string, to: string): string {
  const { dir, name, ext } = parse(to);
  let free = to;
  mkdirSync(dir, { recursive: true });
  for (let count = 2; isTaken(free); count++) free = join(dir, `${name}-${count}${ext}`);
  keepPrivateFolderOutOfGit(free);
  try {
    renameSync(from, free);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
    cpSync(from, free, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
    rmSync(from, { recursive: true });
  }
  return free;
}

/** Creates the folder of `path`, which `privatePath` gave. */
export function preparePrivatePath(path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  keepPrivateFolderOutOfGit(path);
}

function keepPrivateFolderOutOfGit(path: string): void {
  const at = path.lastIndexOf(`/${PRIVATE_FOLDER}/`);
  const ignore = join(path.slice(0, at + 1), PRIVATE_FOLDER, '.gitignore');
  if (at >= 0 && !existsSync(ignore)) writeAtomically(ignore, '*\n');
}
