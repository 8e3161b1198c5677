import { readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { execa } from 'execa';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { jobOf, never, onLinux, openRunner, program, runnerNames, stdoutOf } from './jobs.ts';
import { startJudge } from './start-judge.ts';

function treeOf(pid: number): number[] {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'latin1').match(/\d+/g) ?? [];
  return [pid, ...children.flatMap((child) => treeOf(Number(child)))];
}

describe.runIf(onLinux).each(runnerNames)('wall time under the %s runner', (name) => {
  async function runInCrowd(cpuMs: number, wallMs: number) {
    const { runner, close } = await openRunner(name);
    const others = Array.from({ length: 5 }, () => execa(program, ['crowd', '2000'], { reject: false }));
    onTestFinished(async () => {
      for (const other of others) other.kill('SIGKILL');
      await close();
    });
    return runner.run(jobOf(['crowd', cpuMs], { wallMs }), never);
  }

  it('leaves out the wait for a busy processor, even by threads that have ended', async () => {
    expect(await runInCrowd(150, 450)).toMatchObject({ exitCode: 0, stoppedFor: null });
  });

  it('leaves out a pause of the judge with all its processes', async () => {
    const job = jobOf(['nap', 200], { wallMs: 600 });
    const judge = startJudge([{ choice: { runner: name }, jobs: [job] }]);
    await vi.waitFor(() => expect(stdoutOf(job)).toBe('ready\n'), { timeout: 20_000, interval: 5 });
    const tree = treeOf(judge.pid as number);
    for (const pid of tree) process.kill(pid, 'SIGSTOP');
    await delay(700);
    for (const pid of tree) process.kill(pid, 'SIGCONT');
    const { stdout } = await judge;
    expect(stdout).toContain('"stoppedFor":null');
    expect(Number(/"wallMs":([\d.]+)/.exec(stdout)?.[1])).toBeLessThan(600);
  });
});
