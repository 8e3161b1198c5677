import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { writeContent } from '../../files/content.ts';
import { isWithin, realPathOf } from '../../files/paths.ts';
import { prepareFolder } from '../../files/write.ts';
import type { Content } from '../../model/content.ts';
import { InputError } from '../../model/diagnostic.ts';
import { statOf } from '../../workspace/paths.ts';
import type { OpenedWorkspace } from '../../workspace/workspace.ts';

const SCRIPT = /(^|\/)(build|run)$/;

/** Refuses a folder in which an export would replace files without `--force`, or the workspace's own files. */
export function checkExportFolder(folder: string, { root, settings }: OpenedWorkspace, force = false): void {
  const real = resolveLinks(folder);
  const refuse = (cause: string): InputError => new InputError(`${folder} ${cause}. Name a new folder with --out.`);
  if (isWithin(resolveLinks(root), real)) throw refuse('holds your workspace');
  const own = ['problems', 'testcases', 'solutions', ...settings.libraries, ...settings.solutions].find((name) => {
    const part = resolveLinks(resolve(root, name));
    return !isWithin(root, part) && (isWithin(real, part) || isWithin(part, real));
  });
  if (own) throw refuse(`would mix the export with your workspace's ${own}/`);
  const stats = statOf(folder);
  if (stats && !stats.isDirectory()) throw refuse('is not a folder');
  if (stats && !force && readdirSync(folder).length > 0) {
    throw new InputError(`${folder} is not empty. Name a new folder with --out, or add --force to replace an export.`);
  }
}

/**
 * Writes all the files or none. The folder's entries that match `replaced` are removed, so that no case of an earlier
 * export remains. It returns the names of the other entries, which are kept.
 */
export function writeExportFolder(folder: string, files: ReadonlyMap<string, Content>, replaced: RegExp): string[] {
  const exists = statOf(folder) !== undefined;
  const parent = exists ? folder : dirname(folder);
  prepareFolder(parent);
  const earlier = exists ? readdirSync(folder) : [];
  // The files are written on the same disk first, so that renaming puts them in place.
  const staging = mkdtempSync(join(parent, '.judge-export-'));
  const fresh = join(staging, 'new');
  const undoings: (() => void)[] = [];
  const move = (from: string, to: string): void => {
    renameSync(from, to);
    undoings.unshift(() => renameSync(to, from));
  };
  try {
    for (const [path, content] of files) {
      mkdirSync(dirname(join(fresh, path)), { recursive: true });
      writeContent(join(fresh, path), content, SCRIPT.test(path) ? 0o755 : 0o644);
    }
    for (const name of earlier) if (replaced.test(name)) move(join(folder, name), join(staging, name));
    if (exists) for (const name of readdirSync(fresh)) move(join(fresh, name), join(folder, name));
    else move(fresh, folder);
  } catch (error) {
    for (const undo of undoings) undo();
    rmSync(staging, { recursive: true, force: true });
    throw error;
  }
  rmSync(staging, { recursive: true, force: true });
  return earlier.filter((name) => !replaced.test(name) && !name.startsWith('.'));
}

/** Gives the real path, also of a folder that does not exist yet. */
function resolveLinks(path: string): string {
  return realPathOf(path) ?? join(resolveLinks(dirname(path)), basename(path));
}
