import { lstatSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeContent } from '../files/content.ts';
import type { Content } from '../model/content.ts';
import { InputError } from '../model/diagnostic.ts';
import { statOf } from '../workspace/paths.ts';

/** The contents of new files, by their paths relative to the workspace. */
export type NewFiles = ReadonlyMap<string, Content>;

/** Writes the files in order and calls `check`. If either throws, everything is put back as it was. */
export function writeChecked(root: string, files: NewFiles, check: () => void, removed: readonly string[] = []): void {
  const undoings: (() => void)[] = [];
  const backups: string[] = [];
  // The old file is moved away, not overwritten: if it is a link, its target must not change.
  const moveAside = (name: string): void => {
    const path = join(root, name);
    if (!isTaken(path)) return;
    if (lstatSync(path).isDirectory())
      throw new InputError({ file: name, message: 'A folder is in the way. Move it.' });
    const backup = join(dirname(path), `.replaced-${process.pid}-${backups.length}`);
    renameSync(path, backup);
    backups.push(backup);
    undoings.push(() => renameSync(backup, path));
  };
  try {
    for (const name of removed) moveAside(name);
    for (const [name, content] of files) {
      const path = join(root, name);
      const made = makeFolder(root, dirname(name));
      if (made) undoings.push(() => rmSync(made, { recursive: true, force: true }));
      const fresh = join(dirname(path), `.new-${process.pid}`);
      undoings.push(() => rmSync(fresh, { force: true }));
      writeContent(fresh, content);
      moveAside(name);
      renameSync(fresh, path);
      undoings.push(() => rmSync(path, { force: true }));
    }
    check();
  } catch (error) {
    for (const undo of undoings.reverse()) undo();
    throw error;
  }
  for (const backup of backups) rmSync(backup);
}

/** Whether anything exists at `path`. A broken link counts too. */
export function isTaken(path: string): boolean {
  return statOf(dirname(path))?.isDirectory() === true && lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** Creates a folder with its parents, and returns the topmost folder that is new. */
function makeFolder(root: string, name: string): string | undefined {
  try {
    return mkdirSync(join(root, name), { recursive: true });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'EEXIST' && code !== 'ENOTDIR') throw error;
    throw new InputError({ file: name, message: 'A file is in the way of this folder. Move it.' });
  }
}
