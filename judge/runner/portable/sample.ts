import { existsSync, readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { execa } from 'execa';
import { isWithin } from '../../files/paths.ts';
import { sum } from '../../model/score.ts';
import { KB } from '../../model/units.ts';

/** The state of the processes that a shell has started, at one moment. */
interface Sample {
  readonly cpuMs: number;
  readonly memoryBytes: number;
  readonly stackBytes: number;
  readonly asleep: boolean;
}

const MS_PER_TICK = 10;
const BYTES_PER_BLOCK = 512;
const hasProc = existsSync(`/proc/self/task/${process.pid}/children`);

export const SAMPLE_INTERVAL_MS: number = hasProc ? 5 : 40;

export async function sampleBelow(shell: number): Promise<Sample> {
  return hasProc ? total(descendantsOf(shell).flatMap(sampleProc)) : sampleWithPs(shell);
}

/** The size of the files that were removed from `folder`, a real path, but are still open. It needs /proc. */
export function unlinkedBytesBelow(shell: number, folder: string): number {
  const sizes = new Map<number, number>();
  for (const pid of descendantsOf(shell)) {
    for (const path of descriptorsOf(pid)) {
      try {
        const stats = statSync(path);
        if (stats.nlink > 0 || !isWithin(readlinkSync(path), folder)) continue;
        sizes.set(stats.ino, stats.blocks * BYTES_PER_BLOCK);
      } catch {
        // The program has closed it.
      }
    }
  }
  return sum([...sizes.values()]);
}

function descriptorsOf(pid: number): string[] {
  try {
    return readdirSync(`/proc/${pid}/fd`).map((fd) => `/proc/${pid}/fd/${fd}`);
  } catch {
    return [];
  }
}

async function sampleWithPs(shell: number): Promise<Sample> {
  const { stdout } = await execa('ps', ['-A', '-opgid=', '-opid=', '-orss=', '-otime=', '-ostate='], { reject: false });
  const rows = (stdout ?? '').split('\n').map((row) => row.trim().split(/\s+/));
  return total(
    rows
      .filter(([group, pid]) => Number(group) === shell && Number(pid) !== shell)
      .map(([, , kilobytes, time = '', state = '']) => ({
        cpuMs: 1000 * time.split(':').reduce((seconds, part) => 60 * seconds + Number(part), 0),
        memoryBytes: Number(kilobytes) * KB,
        stackBytes: 0,
        asleep: !/^[RDU]/.test(state),
      })),
  );
}

function total(samples: readonly Sample[]): Sample {
  return {
    cpuMs: sum(samples.map(({ cpuMs }) => cpuMs)),
    memoryBytes: sum(samples.map(({ memoryBytes }) => memoryBytes)),
    stackBytes: sum(samples.map(({ stackBytes }) => stackBytes)),
    asleep: samples.length > 0 && samples.every(({ asleep }) => asleep),
  };
}

function descendantsOf(pid: number): number[] {
  try {
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'latin1').match(/\d+/g)?.map(Number) ?? [];
    return children.flatMap((child) => [child, ...descendantsOf(child)]);
  } catch {
    return [];
  }
}

function sampleProc(pid: number): Sample[] {
  const afterName = (stat: string): string => stat.replace(/^.*\) /s, '');
  const fieldsOf = (path: string): string[] => afterName(readFileSync(path, 'latin1')).split(' ');
  try {
    const [userTicks, systemTicks] = fieldsOf(`/proc/${pid}/stat`).slice(11, 13);
    const status = readFileSync(`/proc/${pid}/status`, 'latin1');
    const threads = readdirSync(`/proc/${pid}/task`);
    return [
      {
        cpuMs: (Number(userTicks) + Number(systemTicks)) * MS_PER_TICK,
        memoryBytes: Number(/^VmHWM:\s*(\d+)/m.exec(status)?.[1] ?? 0) * KB,
        stackBytes: Number(/^VmStk:\s*(\d+)/m.exec(status)?.[1] ?? 0) * KB,
        asleep: threads.every((thread) => !/[RD]/.test(fieldsOf(`/proc/${pid}/task/${thread}/stat`)[0] ?? '')),
      },
    ];
  } catch {
    return [];
  }
}
