import { chmodSync, lstatSync, mkdtempSync, readdirSync, readlinkSync, realpathSync, rmSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../model/diagnostic.ts';
import { hashOf } from './hash.ts';
import { isRunning } from './process-id.ts';

export interface TemporaryFolder {
  readonly path: string;
  remove(): void;
}

const NAME = /^judge-(?<host>[0-9a-f]{8})-(?<pid>\d+)-\w{6}$/;
const FOREIGN_FOLDER_LIFE_MS = 7 * 24 * 3600 * 1000;

/** Makes a private folder that is removed when the process ends or, after `kill -9`, when the next one is made. */
export function createTemporaryFolder(): TemporaryFolder {
  const path = createOwnFolder();
  const remove = (): void => {
    process.off('exit', remove);
    removeTree(path);
  };
  process.on('exit', remove);
  return { path, remove };
}

/** Removes a folder in which a program has written, even if it left folders that may not be entered. */
export function removeTree(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    unlock(path);
    rmSync(path, { recursive: true, force: true, maxRetries: 3, retryDelay: 20 });
  }
}

function createOwnFolder(): string {
  try {
    const parent = realpathSync(tmpdir());
    const host = hostId();
    removeAbandoned(parent, host);
    return mkdtempSync(join(parent, `judge-${host}-${String(process.pid).padStart(7, '0')}-`));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new InputError(`The temporary folder ${tmpdir()} cannot be written to (${code}). Set TMPDIR to another.`);
  }
}

function unlock(folder: string): void {
  chmodSync(folder, 0o700);
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) unlock(join(folder, entry.name));
  }
}

/** Identifies this container or machine. Containers may share a temporary folder, but not their process ids. */
function hostId(): string {
  try {
    return hashOf(readlinkSync('/proc/self/ns/pid') + hostname()).slice(0, 8);
  } catch {
    return hashOf(hostname()).slice(0, 8);
  }
}

function removeAbandoned(parent: string, host: string): void {
  for (const name of readdirSync(parent)) {
    const owner = NAME.exec(name)?.groups;
    if (!owner) continue;
    try {
      const stats = lstatSync(join(parent, name));
      if (!stats.isDirectory() || stats.uid !== process.getuid?.()) continue;
      const isOld = Date.now() - stats.mtimeMs > FOREIGN_FOLDER_LIFE_MS;
      if (owner.host === host ? !isRunning(Number(owner.pid)) : isOld) removeTree(join(parent, name));
    } catch {
      // Another judge may be removing the same folder.
    }
  }
}
