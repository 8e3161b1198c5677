import { lstatSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { contentOfFile, writeContent } from '../files/content.ts';
import { privatePath, setAside } from '../files/set-aside.ts';
import { isTaken } from '../files/write.ts';
import type { Content } from '../model/content.ts';
import { InputError } from '../model/diagnostic.ts';

/** The contents of new files, by their paths relative to the workspace. */
export type NewFiles = ReadonlyMap<string, Content>;

/**
 * Writes the files in order and calls `check`. If either throws, everything is put back as it was. A file that is
 * replaced or removed goes to the workspace's private folder, since it may hold its author's edits.
 */
export function writeChecked(root: string, files: NewFiles, check: () => void, removed: readonly string[] = []): void {
  const undoings: (() => void)[] = [];
  const backups = new Map<string, string>();
  // The old file is moved away, not overwritten: if it is a link, its target must not change.
  const moveAside = (name: string): void => {
    const path = join(root, name);
    if (!isTaken(path)) return;
    if (lstatSync(path).isDirectory())
      throw new InputError({ file: name, message: 'A folder is in the way. Move it.' });
    const backup = join(dirname(path), `.replaced-${process.pid}-${backups.size}`);
    renameSync(path, backup);
    backups.set(backup, name);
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
  for (const [backup, name] of backups) {
    if (lstatSync(backup).isFile() && contentOfFile(backup).hash === files.get(name)?.hash) rmSync(backup);
    else setAside(backup, privatePath(root, 'replaced', name));
  }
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
