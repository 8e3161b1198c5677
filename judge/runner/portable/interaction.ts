import { closeSync, constants, openSync, readSync, rmSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { execa } from 'execa';
import type { JoinedMeasurement, RunnerJob } from '../runner.ts';
import { type Launched, launch, type Place } from './launch.ts';
import { SAMPLE_INTERVAL_MS, sampleBelow } from './sample.ts';

// The rules are those of supervisor/c/interaction.c, on named pipes, except that a pipe which a living side has closed
// goes unnoticed: its shell still holds it.

interface Pipe {
  readonly read: number;
  readonly write: number;
  /** A second read end, which never blocks. */
  readonly drain: number;
  writeIsOpen: boolean;
}

interface Side {
  readonly launched: Launched;
  readonly incoming: Pipe;
  readonly outgoing: Pipe;
  ended: boolean;
}

const IDLE_SAMPLES_BEFORE_EOF = 3;
const SWALLOWS_PER_SAMPLE = 64;
const PIPE_BYTES = 65_536;

export async function converse(
  [a, b]: readonly [RunnerJob, RunnerJob],
  place: Place,
  signal: AbortSignal,
): Promise<[JoinedMeasurement, JoinedMeasurement]> {
  const paths = [`${a.stdio.stderr}.pipe`, `${b.stdio.stderr}.pipe`] as const;
  await execa('mkfifo', paths);
  const [toA, toB] = [openPipe(paths[0]), openPipe(paths[1])];
  const both = new AbortController();
  const abort = (): void => both.abort(signal.reason);
  signal.addEventListener('abort', abort);
  const sides: Side[] = [];
  let following: readonly Promise<unknown>[] = [];
  const start = (job: RunnerJob, incoming: Pipe, outgoing: Pipe): Side => {
    const peer = (): Launched | undefined => sides.find((other) => other.incoming === outgoing)?.launched;
    const launched = launch(job, { ...place, stdin: incoming.read, stdout: outgoing.write, peer }, both.signal);
    const side = { launched, incoming, outgoing, ended: false };
    sides.push(side);
    return side;
  };
  try {
    signal.throwIfAborted();
    const [first, second] = [start(a, toA, toB), start(b, toB, toA)];
    const pair = [follow(first, second), follow(second, first)] as const;
    following = pair;
    return await Promise.all(pair);
  } finally {
    signal.removeEventListener('abort', abort);
    both.abort();
    await Promise.allSettled([...following, ...sides.map(({ launched }) => launched.ended)]);
    for (const pipe of [toA, toB]) closePipe(pipe);
  }
}

async function follow(side: Side, other: Side): Promise<JoinedMeasurement> {
  const measurement = await side.launched.ended.finally(() => {
    side.ended = true;
  });
  const unprompted = side.incoming.writeIsOpen;
  for (let idleSamples = 0; !other.ended; await delay(SAMPLE_INTERVAL_MS)) {
    const spoke = swallow(side.incoming);
    idleSamples = !spoke && (await sampleBelow(other.launched.pid)).asleep ? idleSamples + 1 : 0;
    if (idleSamples >= IDLE_SAMPLES_BEFORE_EOF) closeWriteEnd(side.outgoing);
  }
  return { ...measurement, unprompted };
}

function openPipe(path: string): Pipe {
  // In this order, no open waits for the other end.
  const drain = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const write = openSync(path, constants.O_WRONLY);
  const read = openSync(path, constants.O_RDONLY);
  rmSync(path);
  return { read, write, drain, writeIsOpen: true };
}

function swallow({ drain }: Pipe): boolean {
  const discarded = Buffer.allocUnsafe(PIPE_BYTES);
  let reads = 0;
  try {
    while (reads < SWALLOWS_PER_SAMPLE && readSync(drain, discarded) > 0) reads += 1;
  } catch {
    // The pipe is empty.
  }
  return reads > 0;
}

function closeWriteEnd(pipe: Pipe): void {
  if (pipe.writeIsOpen) closeSync(pipe.write);
  pipe.writeIsOpen = false;
}

function closePipe(pipe: Pipe): void {
  closeWriteEnd(pipe);
  closeSync(pipe.read);
  closeSync(pipe.drain);
}
