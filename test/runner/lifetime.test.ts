import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { jobOf, never, onLinux, openRunner, stdoutOf } from './jobs.ts';
import { startJudge } from './start-judge.ts';

// Well short of the 20 s after which the programs end by themselves.
const patience = { timeout: 10_000, interval: 10 };

function processesMarked(mark: string): string[] {
  return readdirSync('/proc').filter((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'latin1').includes(mark);
    } catch {
      return false;
    }
  });
}

describe.runIf(onLinux).each([
  ['every layer', 'supervisor', [], 'daemon'],
  ['a private root', 'supervisor', ['landlock'], 'daemon'],
  ['no seccomp, so that setsid works', 'supervisor', ['seccomp'], 'daemon'],
  ['neither seccomp nor a pid namespace', 'supervisor', ['seccomp', 'pid-namespace'], 'daemon'],
  ['the portable runner', 'portable', [], 'grandchild'],
])('with %s', (_, name, without, mode) => {
  const leaver = (stayMs, mark) => ({ ...jobOf([mode, stayMs, mark]), mayStartProcesses: true });

  it('no process outlives its run', async () => {
    const { runner, close } = await openRunner(name, without);
    const mark = randomUUID();
    const job = leaver(0, mark);
    await runner.run(job, never);
    expect(stdoutOf(job)).toBe('ready\n');
    await vi.waitFor(() => expect(processesMarked(mark)).toEqual([]), patience);
    await close();
  });

  it('no process outlives a judge that gets kill -9', async () => {
    const mark = randomUUID();
    const job = leaver(19_000, mark);
    const judge = startJudge([{ choice: { runner: name, without }, jobs: [job] }]);
    await vi.waitFor(() => expect(stdoutOf(job)).toBe('ready\n'), patience);
    expect(processesMarked(mark).length).toBeGreaterThanOrEqual(2);
    judge.kill('SIGKILL');
    await expect(judge).rejects.toMatchObject({ signal: 'SIGKILL' });
    await vi.waitFor(
      () => expect([mark, judge.spawnargs.at(-1).replace('plan.json', '')].flatMap(processesMarked)).toEqual([]),
      patience,
    );
  });
});
