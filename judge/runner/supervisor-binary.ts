import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { keyOf } from '../files/hash.ts';
import { packageRoot } from '../files/package.ts';
import { findExecutable } from '../files/paths.ts';
import { userCachePath } from '../files/user-cache.ts';

const SOURCE_FOLDER = join(packageRoot, 'judge/runner/supervisor');
const COMPILE_TIMEOUT_MS = 120_000;

export function supervisorRevision(): string {
  const sources = readdirSync(SOURCE_FOLDER).map((name) => readFileSync(join(SOURCE_FOLDER, name), 'latin1'));
  return keyOf([process.arch, sources]).slice(0, 16);
}

export function cachedSupervisor(revision: string): string | undefined {
  const path = cachePath(revision);
  return existsSync(path) ? path : undefined;
}

/** Compiles into `folder`, and keeps a copy for next time if the user's cache can take one. */
export async function compileSupervisor(revision: string, folder: string): Promise<string> {
  const compiler = ['cc', 'gcc', 'clang'].map(findExecutable).find(Boolean);
  if (!compiler) throw new Error('no C compiler (cc) is on PATH');
  const { execa } = await import('execa');
  const binary = join(folder, 'supervisor');
  // As one unit it compiles in half the time.
  const units = readdirSync(SOURCE_FOLDER).filter((name) => name.endsWith('.c'));
  const input = units.map((name) => `#include "${name}"\n`).join('');
  const { failed, stderr } = await execa(compiler, ['-O1', '-std=gnu11', '-I.', '-o', binary, '-xc', '-'], {
    cwd: SOURCE_FOLDER,
    env: { TMPDIR: folder },
    input,
    reject: false,
    timeout: COMPILE_TIMEOUT_MS,
  });
  if (failed) throw new Error(`${compiler} could not compile it: ${/^.*error.*$/m.exec(stderr)?.[0] ?? stderr}`);
  keepCopy(binary, cachePath(revision));
  return binary;
}

function cachePath(revision: string): string {
  return userCachePath(`supervisor-${revision}`);
}

function keepCopy(binary: string, path: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    copyFileSync(binary, `${path}.${process.pid}`);
    renameSync(`${path}.${process.pid}`, path);
  } catch {
    // A read-only home only costs compiling it again.
  }
}
