import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { readOptional } from '../files/text.ts';
import { sum } from '../model/score.ts';
import { KB } from '../model/units.ts';

/** The limits that the judge was started under, and that it cannot raise for a program. `Infinity` is no limit. */
export interface InheritedLimits {
  readonly perProcess: {
    readonly stackBytes: number;
    /** The lower of `ulimit -v` and `ulimit -d`. */
    readonly addressBytes: number;
    readonly cpuMs: number;
    readonly fileBytes: number;
  };
  readonly openFiles: number;
  /** How many more threads and processes can be started, by all programs together. */
  readonly freeThreads: number;
}

/** With this many free threads, there is no need to count the threads of this user. */
const PLENTY_OF_THREADS = 20_000;
const CGROUPS = '/sys/fs/cgroup';

export function readInheritedLimits(): InheritedLimits {
  const table = readOptional('/proc/self/limits');
  if (table === undefined) return askShell();
  const column = (name: string, index: number): number =>
    toLimit(new RegExp(`^Max ${name} +(\\S+) +(\\S+)`, 'm').exec(table)?.[index]);
  const hard = (name: string): number => column(name, 2);
  return {
    perProcess: {
      stackBytes: hard('stack size'),
      addressBytes: Math.min(hard('address space'), hard('data size')),
      cpuMs: hard('cpu time') * 1000,
      fileBytes: hard('file size'),
    },
    openFiles: hard('open files'),
    freeThreads: Math.min(freeThreadsOfUser(column('processes', 1)), freeThreadsOfCgroup()),
  };
}

/** Reads the limits from the shell. This is for macOS, where threads do not count as processes. */
function askShell(): InheritedLimits {
  const script = 'for name in s v d t f n; do ulimit -H -$name || echo; done';
  const answers = execFileSync('/bin/sh', ['-c', script], { encoding: 'utf8', stdio: 'pipe' }).split('\n');
  const answer = (line: number, unit: number): number => toLimit(answers[line]) * unit;
  return {
    perProcess: {
      stackBytes: answer(0, KB),
      addressBytes: Math.min(answer(1, KB), answer(2, KB)),
      cpuMs: answer(3, 1000),
      fileBytes: answer(4, 512),
    },
    openFiles: answer(5, 1),
    freeThreads: Infinity,
  };
}

function toLimit(text = ''): number {
  return /^\d+$/.test(text.trim()) ? Number(text) : Infinity;
}

function freeThreadsOfUser(limit: number): number {
  const user = process.getuid?.();
  if (user === 0) return Infinity;
  const onMachine = Number(/\/(\d+)/.exec(readOptional('/proc/loadavg') ?? '')?.[1] ?? 0);
  if (limit - onMachine >= PLENTY_OF_THREADS) return limit - onMachine;
  const threadsOf = (pid: string): number => {
    const status = readOptional(`/proc/${pid}/status`) ?? '';
    return status.includes(`\nUid:\t${user}\t`) ? Number(/^Threads:\s*(\d+)/m.exec(status)?.[1] ?? 0) : 0;
  };
  const processes = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  return limit - sum(processes.map(threadsOf));
}

/** Containers and systemd set `pids.max`, on the judge's own group or on one above it. */
function freeThreadsOfCgroup(): number {
  const groups = readOptional('/proc/self/cgroup') ?? '';
  const legacy = /^\d+:pids:(.*)/m.exec(groups)?.[1];
  const own = legacy === undefined ? (/^0::(.*)/m.exec(groups)?.[1] ?? '') : `/pids${legacy}`;
  let free = Infinity;
  for (let folder = CGROUPS + own; folder.startsWith(CGROUPS); folder = dirname(folder)) {
    const limit = toLimit(readOptional(`${folder}/pids.max`));
    if (limit < Infinity) free = Math.min(free, limit - Number(readOptional(`${folder}/pids.current`) ?? 0));
  }
  return free;
}
