import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const JUDGE = [process.execPath, fileURLToPath(new URL('../../dist/judge.cjs', import.meta.url))];

// NODE_OPTIONS or NODE_EXTRA_CA_CERTS would slow the baselines, and make the ratios look too good.
const env = { PATH: process.env.PATH, HOME: process.env.HOME, TMPDIR: tmpdir() };
const scratch = mkdtempSync(join(tmpdir(), 'bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** An object is written as JSON, which is YAML too. */
export function folderOf(files) {
  const root = mkdtempSync(join(scratch, 'w-'));
  for (const [name, data] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), typeof data === 'string' ? data : JSON.stringify(data, null, 1));
  }
  return root;
}

export function run(cwd, [command, ...args], exitCode = 0) {
  const startedAt = performance.now();
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    cwd,
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  const ms = performance.now() - startedAt;
  if (status !== exitCode)
    throw new Error(`${command} ${args.join(' ')}: ${error ?? `exit code ${status}\n${stderr}`}`);
  return { ms, stdout, stderr };
}

/** Takes each measure in turn, round after round, so that a change in the machine's speed affects all equally. */
export function medians(rounds, ...measures) {
  const samples = measures.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, measure] of measures.entries()) samples[index].push(measure());
  }
  return samples.map(median);
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}
