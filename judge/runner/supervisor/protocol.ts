import { constants } from 'node:os';
import type { StopReason } from '../../model/execution.ts';
import { assertMachineHeld, BusyMachine } from '../machine-faults.ts';
import { environmentOf, type JoinedMeasurement, type RunnerJob } from '../runner.ts';
import { folderLimitBytes } from '../scratch.ts';

// The other end, with the format, is supervisor/c/protocol.c.

export interface Answer {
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
}

const HEADER_BYTES = 4;
export const CANCEL: Buffer = Buffer.alloc(HEADER_BYTES);

export function encodeRequest(jobs: readonly RunnerJob[], scratch: string, scratchIsMounted: boolean): Buffer {
  let text = '\0'.repeat(HEADER_BYTES);
  const put = (key: string, value: string | number): void => {
    if (typeof value === 'string' && value.includes('\0')) throw new Error(`A program's ${key} cannot hold a NUL.`);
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
  }
  const message = Buffer.from(text);
  message.writeUInt32LE(message.length - HEADER_BYTES);
  return message;
}

export function decodeAnswers(jobs: readonly RunnerJob[], answers: readonly Answer[]): JoinedMeasurement[] {
  const failed = answers.findIndex(({ failure }) => failure);
  if (failed >= 0) throw new Error(`Could not start ${jobs[failed]?.argv[0]}: ${answers[failed]?.failure}.`);
  return answers.map((answer) => {
    if (answer.stoppedFor === 'starved') throw new BusyMachine();
    const measurement: JoinedMeasurement = {
      exitCode: answer.signal ? null : answer.exitCode,
      signal: answer.signal ? signalName(answer.signal) : null,
      stoppedFor: answer.stoppedFor || null,
      cpuMs: answer.cpuUs / 1000,
      wallMs: answer.wallUs / 1000,
      memoryBytes: answer.memoryBytes,
      outputBytes: answer.outputBytes,
      unprompted: Boolean(answer.unprompted),
    };
    assertMachineHeld(measurement, Boolean(answer.diskFull));
    return measurement;
  });
}

export function signalName(number: number): string {
  return Object.entries(constants.signals).find(([, value]) => value === number)?.[0] ?? `signal ${number}`;
}
