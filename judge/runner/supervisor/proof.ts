import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { keyOf } from '../../files/hash.ts';
import { readOptional } from '../../files/text.ts';
import { userCachePath } from '../../files/user-cache.ts';
import { MB } from '../../model/units.ts';
import { systemPaths } from '../readable.ts';
import type { Runner } from '../runner.ts';

interface Candidate {
  readonly binary: string;
  readonly revision: string;
  readonly layers: readonly string[];
  readonly temporary: string;
  create(): Runner;
}

const LIMITS = { cpuMs: 10_000, wallMs: 30_000, memoryBytes: 256 * MB, outputBytes: MB };
/** Several machines can share one home folder. */
const KEPT_PROOFS = 64;

/** Whether a program really is kept from other files. A success is remembered until the machine restarts. */
export async function provesConfinement(candidate: Candidate): Promise<boolean> {
  const boot = readOptional('/proc/sys/kernel/random/boot_id');
  const key = keyOf([candidate.revision, candidate.layers, boot, hostname(), process.getuid?.()]);
  const path = userCachePath('confinement');
  const readProofs = (): string[] => readOptional(path)?.split('\n') ?? [];
  if (boot && readProofs().includes(key)) return true;
  if (!(await hidesPlantedFile(candidate).catch(() => false))) return false;
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, [key, ...readProofs()].slice(0, KEPT_PROOFS).join('\n'));
  } catch {
    // If the cache is read-only, the next run tests confinement again.
  }
  return true;
}

/** Runs a program as a solution and as a build. It must read its input and a file that it was given, but not a third. */
async function hidesPlantedFile({ binary, temporary, create }: Candidate): Promise<boolean> {
  const folder = mkdtempSync(join(temporary, 'proof-'));
  const plant = (name: string): string => {
    writeFileSync(join(folder, name), `${name}\n`);
    return join(folder, name);
  };
  const given = plant('given');
  const secret = plant('secret');
  const stdio = { stdin: plant('input'), stdout: join(folder, 'stdout'), stderr: join(folder, 'stderr') };
  const roundabout = ['self', '1', process.pid].map((owner) => `/proc/${owner}/root${secret}`);
  const job = {
    argv: [binary, '--read', '/dev/stdin', given, secret, ...roundabout],
    env: {},
    stdio,
    // The supervisor may be linked with another C library than the system's.
    readable: [...systemPaths(), '/usr/lib', '/lib', binary, given],
    limits: LIMITS,
  };
  const runner = create();
  try {
    for (const kind of [{}, { mayStartProcesses: true, folder: mkdtempSync(join(folder, 'build-')) }]) {
      const run = await runner.run({ ...job, mayStartProcesses: false, ...kind }, new AbortController().signal);
      if (run.exitCode !== 0 || readFileSync(stdio.stdout, 'utf8') !== 'input\ngiven\n') return false;
    }
    return true;
  } finally {
    await runner.close();
  }
}
