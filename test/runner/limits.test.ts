import { existsSync, readFileSync, statSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { MB } from '../../judge/model/units.ts';
import { jobOf, never, onLinux, openFolder, openRunner, runners, stdoutOf } from './jobs.ts';

describe.each(runners)('the %s runner without %j', async (name, without) => {
  const { kind, runner, close } = await openRunner(name, without);
  afterAll(close);
  const run = (...args: Parameters<typeof jobOf>) => runner.run(jobOf(...args), never);

  it.each(['/dev/stdin', 'dev/stdin'])('gives the input at %s, and replaces earlier output', async (path) => {
    const job = jobOf(['read', path]);
    await runner.run(job, never);
    expect(await runner.run(job, never)).toMatchObject({ exitCode: 0, signal: null, stoppedFor: null, outputBytes: 6 });
    expect(stdoutOf(job)).toBe('input\n');
  });

  it.each([1, 127, 139, 255])('reports exit code %i', async (exitCode) => {
    expect(await run(['exit', exitCode])).toMatchObject({ exitCode, signal: null, stoppedFor: null });
  });

  it.each(['SIGSEGV', 'SIGABRT', 'SIGFPE', 'SIGKILL'] as const)('reports %s', async (signal) => {
    expect(await run(['raise', constants.signals[signal]])).toMatchObject({ exitCode: null, signal, stoppedFor: null });
  });

  it.each([
    ['cpu', ['spin', 10_000], { cpuMs: 50 }, 'cpuMs'],
    ['wall', ['nap', 10_000], { wallMs: 50 }, 'wallMs'],
    ['memory', ['hold', 200], { memoryBytes: 16 * MB }, 'memoryBytes'],
    [onLinux ? 'stack' : 'memory', ['recurse', 60], { memoryBytes: 16 * MB }, 'memoryBytes'],
  ] as const)('stops a program for %s', async (stoppedFor, args, limits, figure) => {
    const measurement = await run([...args], limits);
    expect(measurement.stoppedFor).toBe(stoppedFor);
    expect(measurement[figure]).toBeGreaterThan(limits[figure]);
  });

  it.each(['flood', 'flood-stderr'])('counts and bounds the output of %s', async (mode) => {
    const { outputBytes } = await run([mode, 100], { outputBytes: MB });
    expect(outputBytes).toBeGreaterThan(MB);
    expect(outputBytes).toBeLessThan(65 * MB);
  });

  it.each(['hold', 'recurse'])('lets a program %s within its memory, and measures that', async (mode) => {
    const measurement = await run([mode, 24], { memoryBytes: 48 * MB });
    expect(measurement).toMatchObject({ exitCode: 0, stoppedFor: null });
    expect(measurement.memoryBytes).toBeGreaterThan(20 * MB);
  });

  it('tells computing from waiting', async () => {
    expect((await run(['spin', 100])).cpuMs).toBeGreaterThanOrEqual(80);
    const { cpuMs, wallMs } = await run(['nap', 100]);
    expect(cpuMs).toBeLessThan(wallMs / 2);
  });

  it('allows threads', async () => {
    expect(await run(['threads', 8])).toMatchObject({ exitCode: 0, stoppedFor: null });
  });

  it('gives each run a fresh scratch folder, whatever the last one did to it', async () => {
    expect((await run(['write', 'note'])).exitCode).toBe(0);
    expect((await run(['read', 'note'])).exitCode).toBe(1);
    await run(['chmod', '.']);
    expect((await run(['write', 'note'])).exitCode).toBe(0);
  });

  it('bounds the scratch folder', async () => {
    const isMounted = kind.isolation.includes('mount-namespace');
    expect(await run(['fill', 70])).toMatchObject(isMounted ? { exitCode: 1 } : { stoppedFor: 'scratch' });
    expect(await run(['fill', 2])).toMatchObject({ exitCode: 0, stoppedFor: null });
  });

  it("keeps what a job writes to a folder of the job's own", async () => {
    const job = { ...jobOf(['write', 'note']), folder: openFolder() };
    await runner.run(job, never);
    expect(readFileSync(join(job.folder, 'note'), 'utf8')).toBe('x');
  });

  it('cancels a running program, and takes the next job', async () => {
    const job = jobOf(['nap', 19_000], { wallMs: 60_000 });
    const controller = new AbortController();
    const running = runner.run(job, controller.signal);
    await vi.waitFor(() => expect(stdoutOf(job)).toBe('ready\n'), { timeout: 10_000, interval: 5 });
    controller.abort(new Error('enough'));
    const outcome = Promise.race([running, delay(10_000, 'still running', { ref: false })]);
    await expect(outcome).rejects.toThrow('enough');
    expect((await run(['exit', 3])).exitCode).toBe(3);
  });

  it('starts nothing once cancelled', async () => {
    const job = jobOf(['nap', 0]);
    await expect(runner.run(job, AbortSignal.abort(new Error('enough')))).rejects.toThrow('enough');
    expect(existsSync(job.stdio.stdout) ? statSync(job.stdio.stdout).size : 0).toBe(0);
  });

  it("rejects, rather than blame the program, when a job's runtime or input is missing", async () => {
    const job = jobOf(['exit', 0]);
    await expect(runner.run({ ...job, argv: ['/no/such/runtime'] }, never)).rejects.toThrow('/no/such/runtime');
    await expect(runner.run({ ...job, stdio: { ...job.stdio, stdin: '/no/input' } }, never)).rejects.toThrow(
      /such file/,
    );
    expect((await runner.run(job, never)).exitCode).toBe(0);
  });
});

it.runIf(onLinux)('renews a mounted scratch folder that a program locked, where seccomp lets it', async () => {
  const { runner, close } = await openRunner('supervisor', ['seccomp']);
  expect((await runner.run(jobOf(['chmod', '.']), never)).exitCode).toBe(0);
  expect((await runner.run(jobOf(['write', 'note']), never)).exitCode).toBe(0);
  await close();
});

it.runIf(onLinux)('bounds the scratch folder without a mount namespace', async () => {
  const { runner, close } = await openRunner('supervisor', ['mount-namespace']);
  expect((await runner.run(jobOf(['fill', 70]), never)).stoppedFor).toBe('scratch');
  expect((await runner.run(jobOf(['read', '70']), never)).exitCode).toBe(1);
  await close();
});
