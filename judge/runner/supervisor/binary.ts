import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { keyOf } from '../../files/hash.ts';
import { packageRoot } from '../../files/package.ts';
import { findExecutable } from '../../files/paths.ts';
import { userCachePath } from '../../files/user-cache.ts';
import { MessageError } from '../../messages/error.ts';
import { MACHINE_WARNINGS } from '../../messages/machine.ts';

const SOURCE_FOLDER = join(packageRoot, 'judge/runner/supervisor/c');
const COMPILE_TIMEOUT_MS = 120_000;
const RUNTIME_CHECKS = ['-U_FORTIFY_SOURCE', '-D_FORTIFY_SOURCE=2', '-fstack-protector-strong'];
const HARDENING = [...RUNTIME_CHECKS, '-fPIE', '-pie', '-Wl,-z,relro,-z,now,-z,noexecstack'];
/** The first set of flags that the compiler accepts is used. */
const FLAG_SETS = [[...HARDENING, '-fstack-clash-protection'], HARDENING, []];

export function supervisorRevision(): string {
  const sources = readdirSync(SOURCE_FOLDER).map((name) => readFileSync(join(SOURCE_FOLDER, name), 'latin1'));
  return keyOf([process.arch, FLAG_SETS, sources]).slice(0, 16);
}

export function cachedSupervisor(revision: string): string | undefined {
  const path = cachePath(revision);
  return existsSync(path) ? path : undefined;
}

/** Compiles into `folder`, and keeps a copy for next time if the user's cache can take one. */
export async function compileSupervisor(revision: string, folder: string): Promise<string> {
  const compiler = ['cc', 'gcc', 'clang'].map(findExecutable).find(Boolean);
  if (!compiler) throw new MessageError(MACHINE_WARNINGS.noCompiler());
  const { execa } = await import('execa');
  const binary = join(folder, 'supervisor');
  // The sources compile in half the time as one unit.
  const units = readdirSync(SOURCE_FOLDER).filter((name) => name.endsWith('.c'));
  const input = units.map((name) => `#include "${name}"\n`).join('');
  let compilerError = '';
  for (const flags of FLAG_SETS) {
    const args = ['-O1', '-std=gnu11', ...flags, '-I.', '-o', binary, '-xc', '-'];
    const { failed, timedOut, stderr } = await execa(compiler, args, {
      cwd: SOURCE_FOLDER,
      env: { TMPDIR: folder },
      input,
      reject: false,
      timeout: COMPILE_TIMEOUT_MS,
    });
    if (!failed) {
      keepCopy(binary, cachePath(revision));
      return binary;
    }
    compilerError = /^.*error.*$/m.exec(stderr)?.[0] ?? stderr;
    if (timedOut) break;
  }
  throw new MessageError(MACHINE_WARNINGS.notCompiled({ compiler, error: compilerError }));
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
    // If the cache is read-only, the next run compiles the supervisor again.
  }
}
