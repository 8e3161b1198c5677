import { statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { readOptional } from '../files/text.ts';
import { MessageError } from '../messages/error.ts';
import { MACHINE_FAULTS } from '../messages/machine.ts';
import type { Measurement } from '../model/execution.ts';
import { KB } from '../model/units.ts';

let knownOutOfMemoryKills: number | undefined;

/** A program waited for a processor for many times its wall limit, so its time says nothing about it. */
export class BusyMachine extends MessageError {
  constructor() {
    super(MACHINE_FAULTS.busy());
  }
}

/** Call this before the first run, so that earlier out-of-memory kills are not blamed on the judge's runs. */
export function noteMachineState(): void {
  knownOutOfMemoryKills ??= outOfMemoryKills();
}

/** Throws where the machine, not the program, is to blame for how a run ended. */
export function assertNoMachineFault({ signal, stoppedFor }: Measurement, diskFull: boolean): void {
  if (diskFull) throw new FullDisk();
  if (signal === 'SIGKILL' && stoppedFor === null && outOfMemoryKills() > (knownOutOfMemoryKills ?? 0)) {
    throw new MessageError(MACHINE_FAULTS.outOfMemory());
  }
}

function outOfMemoryKills(): number {
  return Number(/^oom_kill (\d+)/m.exec(readOptional('/proc/vmstat') ?? '')?.[1] ?? 0);
}

// These margins must match those in supervisor/c/watch.c.
const FULL_DISK_BYTES = 256 * KB;
const FULL_DISK_FILES = 16;

/** The temporary folder's disk was full, so a correct program may have failed to write. */
export class FullDisk extends MessageError {
  constructor() {
    super(MACHINE_FAULTS.fullDisk({ folder: tmpdir() }));
  }
}

/** Some file systems do not count blocks or files, and report a total of 0. Such a total is ignored. */
export function isDiskFull(path: string): boolean {
  const { blocks, bavail, bsize, files, ffree } = statfsSync(path);
  return (blocks > 0 && bavail * bsize < FULL_DISK_BYTES) || (files > 0 && ffree < FULL_DISK_FILES);
}
