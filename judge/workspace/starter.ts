import { mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packageRoot } from '../files/package.ts';
import { isTaken, writeAtomically } from '../files/write.ts';
import { InputError, messageOf } from '../model/diagnostic.ts';

const SHIPPED_FOLDERS = ['problems', 'testcases', 'solutions'];
/** This line of a shipped file points into the clone's dist/, which a new workspace does not have. */
const SCHEMA_LINE = /^# yaml-language-server: .*\n/;

/** Copies the shipped problems to `root`. A file that is there already stays as it is. */
export function createStarterWorkspace(root: string): { written: number; kept: number } {
  const files = new Map<string, string>([['reports/.gitignore', '*\n'], ...shippedFiles()]);
  const missing = [...files].filter(([path]) => !isTaken(join(root, path)));
  try {
    for (const [path, data] of missing) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeAtomically(join(root, path), data);
    }
  } catch (error) {
    throw new InputError(`A workspace cannot be made in ${root} (${messageOf(error)}). Name another folder.`);
  }
  return { written: missing.length, kept: files.size - missing.length };
}

function shippedFiles(): [string, string][] {
  return SHIPPED_FOLDERS.flatMap((folder) =>
    readdirSync(join(packageRoot, folder), { recursive: true, encoding: 'utf8' })
      .map((name) => join(folder, name))
      .filter((path) => statSync(join(packageRoot, path)).isFile())
      .map((path): [string, string] => [path, readFileSync(join(packageRoot, path), 'utf8').replace(SCHEMA_LINE, '')]),
  );
}
