import { accessSync, closeSync, constants, fstatSync, lstatSync, openSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { execa, type Options } from 'execa';
import { MessageError } from '../../messages/error.ts';
import { MACHINE_FAULTS } from '../../messages/machine.ts';
import type { Measurement, StopReason } from '../../model/execution.ts';
import { sum } from '../../model/score.ts';
import { KB } from '../../model/units.ts';
import { assertNoMachineFault, BusyMachine, isDiskFull } from '../machine-faults.ts';
import { environmentOf, type RunnerJob } from '../runner.ts';
import { folderLimitBytes } from '../scratch.ts';
import { SAMPLE_INTERVAL_MS, sampleBelow, unlinkedBytesBelow } from './sample.ts';
import { readShellReport, shellArguments } from './shell.ts';
import type { Watchdog } from './watchdog.ts';

export interface LaunchContext {
  readonly scratch: string;
  readonly watchdog: Watchdog;
}

export interface Launched {
  /** The shell's id, which is also the process group's. */
  readonly pid: number;
  readonly ended: Promise<Measurement>;
  cpuMs(): number;
  /** Whether the program was running, or ready to run, at the last sample. */
  isReady(): boolean;
}

interface LaunchOptions extends LaunchContext {
  readonly stdin: number;
  readonly stdout: number;
  /** Returns the other program in an interaction. */
  other?(): Launched | undefined;
}

const BYTES_PER_ENTRY = 4 * KB;
const SAMPLES_PER_FOLDER_CHECK = 10;

export function launch(job: RunnerJob, options: LaunchOptions, signal: AbortSignal): Launched {
  signal.throwIfAborted();
  // The shell would report a missing runtime as an exit code, and the solution would be blamed for it.
  accessSync(job.argv[0] ?? '', constants.X_OK);
  const folder = job.folder ?? options.scratch;
  const realFolder = realpathSync(folder);
  const stderr = openOutput(job.stdio.stderr);
  const clock = new WallClock();
  const shell = execa('/bin/sh', shellArguments(job), {
    cwd: folder,
    env: environmentOf(job, options.scratch),
    extendEnv: false,
    detached: true,
    reject: false,
    // execa takes any descriptor, though its types list only the first ten.
    stdio: [options.stdin, options.stdout, stderr, 'pipe'] as Options['stdio'],
  });
  const { pid } = shell;
  if (pid === undefined) {
    closeSync(stderr);
    throw new MessageError(MACHINE_FAULTS.noShell());
  }
  options.watchdog.guard(pid);

  const seen = { cpuMs: 0, wallMs: 0, memoryBytes: 0, outputBytes: 0 };
  let stoppedFor: StopReason | null = null;
  let running = true;
  let isReady = false;
  let starved = false;
  const measureOutput = (): void => {
    const files = [options.stdout, stderr].map((fd) => fstatSync(fd)).filter((stats) => stats.isFile());
    seen.outputBytes = sum(files.map(({ size }) => size));
    const other = options.other?.();
    clock.tick(isReady || other?.isReady() === true, seen.cpuMs, other?.cpuMs() ?? 0);
    seen.wallMs = clock.wallMs;
  };
  const overfilled = (unlinkedBytes = 0): StopReason | null =>
    sizeOf(folder) + unlinkedBytes > folderLimitBytes(job) ? 'scratch' : null;

  const enforce = async (): Promise<void> => {
    for (let samples = 1; running; samples += 1) {
      const { cpuMs, memoryBytes, stackBytes, asleep } = await sampleBelow(pid);
      if (!running) return;
      isReady = !asleep;
      seen.cpuMs = Math.max(seen.cpuMs, cpuMs);
      seen.memoryBytes = Math.max(seen.memoryBytes, memoryBytes);
      measureOutput();
      const unlinkedBytes = unlinkedBytesBelow(pid, realFolder);
      const checksFolder = unlinkedBytes > 0 || samples % SAMPLES_PER_FOLDER_CHECK === 0;
      stoppedFor = passedLimit(job, seen) ?? (checksFolder ? overfilled(unlinkedBytes) : null);
      if (stoppedFor === 'memory' && stackBytes > job.limits.memoryBytes / 2) stoppedFor = 'stack';
      starved = !stoppedFor && clock.isStarved(job.limits.wallMs);
      if (stoppedFor || starved || signal.aborted) return killGroup(pid);
      await delay(SAMPLE_INTERVAL_MS);
    }
  };
  const finish = async (): Promise<Measurement> => {
    const { stdio, signal: shellSignal } = await shell;
    running = false;
    isReady = false;
    killGroup(pid);
    options.watchdog.release(pid);
    measureOutput();
    closeSync(stderr);
    signal.throwIfAborted();
    if (starved) throw new BusyMachine();
    const report = readShellReport(String((stdio as unknown[])[3]));
    if (!report && !shellSignal) throw new MessageError(MACHINE_FAULTS.silentShell());
    const measurement: Measurement = {
      ...seen,
      exitCode: report?.exitCode ?? null,
      signal: report ? report.signal : (shellSignal ?? null),
      cpuMs: Math.max(seen.cpuMs, report?.cpuMs ?? 0),
      stoppedFor: stoppedFor ?? overfilled(),
    };
    assertNoMachineFault(measurement, isDiskFull(job.stdio.stderr));
    return measurement;
  };
  const ended = Promise.all([finish(), enforce()]).then(([measurement]) => measurement);
  return { pid, ended, cpuMs: () => seen.cpuMs, isReady: () => isReady };
}

export async function runOnFiles(job: RunnerJob, context: LaunchContext, signal: AbortSignal): Promise<Measurement> {
  const opened: number[] = [];
  const keep = (fd: number): number => {
    opened.push(fd);
    return fd;
  };
  try {
    const stdin = keep(openSync(job.stdio.stdin, 'r'));
    const stdout = keep(openOutput(job.stdio.stdout));
    return await launch(job, { ...context, stdin, stdout }, signal).ended;
  } finally {
    for (const fd of opened) closeSync(fd);
  }
}

function openOutput(path: string): number {
  return openSync(path, constants.O_WRONLY | constants.O_CREAT | constants.O_TRUNC | constants.O_APPEND, 0o600);
}

function passedLimit({ limits }: RunnerJob, seen: RunnerJob['limits']): StopReason | undefined {
  if (seen.outputBytes > limits.outputBytes) return 'output';
  if (seen.memoryBytes > limits.memoryBytes) return 'memory';
  if (seen.cpuMs > limits.cpuMs) return 'cpu';
  return seen.wallMs > limits.wallMs ? 'wall' : undefined;
}

function killGroup(group: number): void {
  try {
    process.kill(-group, 'SIGKILL');
  } catch {
    // The process group has already ended.
  }
}

function sizeOf(path: string): number {
  try {
    const stats = lstatSync(path);
    const inside = stats.isDirectory() ? sum(readdirSync(path).map((name) => sizeOf(join(path, name)))) : stats.size;
    return BYTES_PER_ENTRY + inside;
  } catch {
    return 0;
  }
}

// These values and the rule below must match measure_wall in supervisor/c/watch.c.
const PAUSE_MS = 250;
const MAX_WALL_LIMITS_QUEUED = 9;

/** Wall time is time spent computing or asleep. It leaves out machine delays and an interaction's other program. */
class WallClock {
  wallMs = 0;
  #tickedAt = performance.now();
  #elapsedMs = 0;
  #readyMs = 0;
  #queuedMs = 0;

  /** `isReady` means that this program or the other one is running, or is waiting for a processor. */
  tick(isReady: boolean, cpuMs: number, otherCpuMs: number): void {
    const now = performance.now();
    const gapMs = now - this.#tickedAt;
    this.#tickedAt = now;
    // A long gap between samples means that the judge was paused, and most likely the program with it.
    if (gapMs > PAUSE_MS) return;
    this.#elapsedMs += gapMs;
    if (isReady) this.#readyMs += gapMs;
    this.#queuedMs = Math.max(0, this.#readyMs - cpuMs - otherCpuMs);
    this.wallMs = Math.max(0, this.#elapsedMs - otherCpuMs - this.#queuedMs);
  }

  isStarved(wallLimitMs: number): boolean {
    return this.#queuedMs > wallLimitMs * MAX_WALL_LIMITS_QUEUED;
  }
}
