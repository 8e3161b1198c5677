import { constants } from 'node:os';
import { MessageError } from '../../messages/error.ts';
import { MACHINE_FAULTS } from '../../messages/machine.ts';
import type { Read, StopReason } from '../../model/execution.ts';
import { assertNoMachineFault, BusyMachine } from '../machine-faults.ts';
import { environmentOf, type InteractionMeasurement, type RunnerJob } from '../runner.ts';
import { folderLimitBytes } from '../scratch.ts';

// supervisor/c/protocol.c describes the format, and is the other end of this protocol.

export interface RunResult {
  readonly failure?: string;
  readonly exitCode: number;
  readonly signal: number;
  readonly stoppedFor: StopReason | 'starved' | '';
  readonly cpuUs: number;
  readonly wallUs: number;
  readonly memoryBytes: number;
  readonly outputBytes: number;
  readonly unprompted: number;
  readonly diskFull: number;
  readonly reads?: readonly Read[];
}

const HEADER_BYTES = 4;
export const CANCEL: Buffer = Buffer.alloc(HEADER_BYTES);

export function encodeRequest(jobs: readonly RunnerJob[], scratch: string, scratchIsMounted: boolean): Buffer {
  let text = '\0'.repeat(HEADER_BYTES);
  const put = (key: string, value: string | number): void => {
    if (typeof value === 'string' && value.includes('\0')) throw new MessageError(MACHINE_FAULTS.nul({ key }));
    text += `${key}\0${value}\0`;
  };
  for (const job of jobs) {
    put('job', '');
    for (const argument of job.argv) put('arg', argument);
    for (const [name, value] of Object.entries(environmentOf(job, scratch))) put('env', `${name}=${value}`);
    for (const path of job.readable) put('read', path);
    for (const [name, path] of Object.entries(job.stdio)) put(name, path);
    put('cwd', job.folder ?? scratch);
    put('cpuUs', Math.round(job.limits.cpuMs * 1000));
    put('wallUs', Math.round(job.limits.wallMs * 1000));
    put('memoryBytes', job.limits.memoryBytes);
    put('outputBytes', job.limits.outputBytes);
    put('folderBytes', scratchIsMounted && job.folder === undefined ? 0 : folderLimitBytes(job));
    put('processes', Number(job.mayStartProcesses));
    if (job.typed) put('typed', 1);
    if (job.isServer) put('server', 1);
  }
  const message = Buffer.from(text);
  message.writeUInt32LE(message.length - HEADER_BYTES);
  return message;
}

export function decodeResults(jobs: readonly RunnerJob[], results: readonly RunResult[]): InteractionMeasurement[] {
  const failed = results.findIndex(({ failure }) => failure);
  if (failed >= 0)
    throw new MessageError(
      MACHINE_FAULTS.notStarted({ command: String(jobs[failed]?.argv[0]), cause: String(results[failed]?.failure) }),
    );
  return results.map((result) => {
    if (result.stoppedFor === 'starved') throw new BusyMachine();
    const measurement: InteractionMeasurement = {
      exitCode: result.signal ? null : result.exitCode,
      signal: result.signal ? signalName(result.signal) : null,
      stoppedFor: result.stoppedFor || null,
      cpuMs: result.cpuUs / 1000,
      wallMs: result.wallUs / 1000,
      memoryBytes: result.memoryBytes,
      outputBytes: result.outputBytes,
      unprompted: Boolean(result.unprompted),
      ...(result.reads && { reads: result.reads }),
    };
    assertNoMachineFault(measurement, Boolean(result.diskFull));
    return measurement;
  });
}

export function signalName(number: number): string {
  return Object.entries(constants.signals).find(([, value]) => value === number)?.[0] ?? `signal ${number}`;
}
