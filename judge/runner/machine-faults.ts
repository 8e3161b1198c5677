import { readFileSync } from 'node:fs';
import type { Measurement } from '../model/execution.ts';
import { FullDisk } from './full-disk.ts';

let knownOutOfMemoryKills: number | undefined;

/** A program waited for a processor for many times its wall limit, so its time says nothing about it. */
export class BusyMachine extends Error {
  constructor() {
    super('The machine was too busy to run the program. Close other programs, or lower --jobs.');
  }
}

/** Call before the first run, so that earlier kills on this machine are not taken for ours. */
export function noteMachineState(): void {
  knownOutOfMemoryKills ??= outOfMemoryKills();
}

/** Throws where the machine, not the program, is to blame for how a run ended. */
export function assertMachineHeld({ signal, stoppedFor }: Measurement, diskFull: boolean): void {
  if (diskFull) throw new FullDisk();
  if (signal === 'SIGKILL' && stoppedFor === null && outOfMemoryKills() > (knownOutOfMemoryKills ?? 0)) {
    throw new Error('The machine ran out of memory and killed the program. Close other programs, or lower --jobs.');
  }
}

function outOfMemoryKills(): number {
  try {
    return Number(/^oom_kill (\d+)/m.exec(readFileSync('/proc/vmstat', 'utf8'))?.[1] ?? 0);
  } catch {
    return 0;
  }
}
