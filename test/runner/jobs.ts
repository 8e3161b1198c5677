import { execFileSync } from 'node:child_process';
import { chmodSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { removeTree } from '../../judge/files/temporary.ts';
import type { Layer } from '../../judge/model/isolation.ts';
import { MB } from '../../judge/model/units.ts';
import { chooseRunner } from '../../judge/runner/choose.ts';
import { systemPaths } from '../../judge/runner/readable.ts';
import type { RunnerJob, RunnerName } from '../../judge/runner/runner.ts';
import { needs } from '../support/requirements.ts';

export const never = new AbortController().signal;
export const onLinux = needs('Linux', process.platform === 'linux');
export const runnerNames: RunnerName[] = onLinux ? ['supervisor', 'portable'] : ['portable'];
/** Each runner with the layers to leave off. Without Landlock, the supervisor uses a private root. */
export const runners: [RunnerName, Layer[]][] = runnerNames.map((name) => [name, []]);
if (onLinux) runners.push(['supervisor', ['landlock']]);

/** One for each test file. Any user may enter it. */
export const folder = mkdtempSync(join(realpathSync(tmpdir()), 'runner-'));
chmodSync(folder, 0o755);
afterAll(() => removeTree(folder));

export const program = join(folder, 'program');
execFileSync('cc', ['-w', '-pthread', '-o', program, join(import.meta.dirname, 'program.c')]);

/** A job with files of its own, which runs program.c. */
export function jobOf(args: (string | number)[], limits: Partial<RunnerJob['limits']> = {}): RunnerJob {
  const files = openFolder();
  const stdio = { stdin: join(files, 'in'), stdout: join(files, 'out'), stderr: join(files, 'err') };
  writeFileSync(stdio.stdin, 'input\n');
  return {
    argv: [program, ...args.map(String)],
    env: {},
    stdio,
    readable: [...systemPaths(), program],
    mayStartProcesses: false,
    limits: { cpuMs: 10_000, wallMs: 15_000, memoryBytes: 256 * MB, outputBytes: 8 * MB, ...limits },
  };
}

export function openFolder(): string {
  const path = mkdtempSync(join(folder, 'f-'));
  chmodSync(path, 0o777);
  return path;
}

export function stdoutOf(job: RunnerJob): string {
  return readFileSync(job.stdio.stdout, 'utf8');
}

export async function openRunner(name: RunnerName, without: Layer[] = []) {
  const kind = await chooseRunner(folder, { runner: name, without });
  const runner = kind.create();
  return { kind, runner, close: () => runner.close().then(() => kind.close()) };
}
