import { closeSync, constants, openSync, readSync, rmSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { execa } from 'execa';
import type { InteractionMeasurement, RunnerJob } from '../runner.ts';
import { type LaunchContext, type Launched, launch } from './launch.ts';
import { SAMPLE_INTERVAL_MS, sampleBelow } from './sample.ts';

// This file follows the rules of supervisor/c/interaction.c, with named pipes. One difference remains: it cannot see
// that a running program has closed a pipe, because the program's shell still holds the pipe open.

interface Pipe {
  readonly read: number;
  readonly write: number;
  /** A second read end, which never blocks. */
  readonly drain: number;
  writeIsOpen: boolean;
}

interface Participant {
  readonly launched: Launched;
  readonly incoming: Pipe;
  readonly outgoing: Pipe;
  ended: boolean;
}

const IDLE_SAMPLES_BEFORE_EOF = 3;
const READS_PER_SAMPLE = 64;
const PIPE_BYTES = 65_536;

export async function runInteraction(
  [a, b]: readonly [RunnerJob, RunnerJob],
  context: LaunchContext,
  signal: AbortSignal,
): Promise<[InteractionMeasurement, InteractionMeasurement]> {
  const paths = [`${a.stdio.stderr}.pipe`, `${b.stdio.stderr}.pipe`] as const;
  await execa('mkfifo', paths);
  const toA = openPipe(paths[0]);
  const toB = openPipe(paths[1]);
  const both = new AbortController();
  const abort = (): void => both.abort(signal.reason);
  signal.addEventListener('abort', abort);
  const participants: Participant[] = [];
  let following: readonly Promise<unknown>[] = [];
  const start = (job: RunnerJob, incoming: Pipe, outgoing: Pipe): Participant => {
    const other = (): Launched | undefined => participants.find((one) => one.incoming === outgoing)?.launched;
    const launched = launch(job, { ...context, stdin: incoming.read, stdout: outgoing.write, other }, both.signal);
    const participant = { launched, incoming, outgoing, ended: false };
    participants.push(participant);
    return participant;
  };
  try {
    signal.throwIfAborted();
    const first = start(a, toA, toB);
    const second = start(b, toB, toA);
    const pair = [follow(first, second), follow(second, first)] as const;
    following = pair;
    return await Promise.all(pair);
  } finally {
    signal.removeEventListener('abort', abort);
    both.abort();
    await Promise.allSettled([...following, ...participants.map(({ launched }) => launched.ended)]);
    for (const pipe of [toA, toB]) closePipe(pipe);
  }
}

async function follow(participant: Participant, other: Participant): Promise<InteractionMeasurement> {
  const measurement = await participant.launched.ended.finally(() => {
    participant.ended = true;
  });
  const unprompted = participant.incoming.writeIsOpen;
  for (let idleSamples = 0; !other.ended; await delay(SAMPLE_INTERVAL_MS)) {
    const wrote = discardInput(participant.incoming);
    idleSamples = !wrote && (await sampleBelow(other.launched.pid)).asleep ? idleSamples + 1 : 0;
    if (idleSamples >= IDLE_SAMPLES_BEFORE_EOF) closeWriteEnd(participant.outgoing);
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

function discardInput({ drain }: Pipe): boolean {
  const discarded = Buffer.allocUnsafe(PIPE_BYTES);
  let reads = 0;
  try {
    while (reads < READS_PER_SAMPLE && readSync(drain, discarded) > 0) reads += 1;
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
