import { readdirSync } from 'node:fs';
import { availableParallelism, cpus, machine, release, type } from 'node:os';
import { readOptional } from '../files/text.ts';

const CPU_FOLDER = '/sys/devices/system/cpu';

export function describeHost(): { cpu: string; platform: string } {
  // os.cpus() asks each core for its speed, which takes tens of milliseconds on some machines.
  const model = /^model name\s*: (.+)$/m.exec(readOptional('/proc/cpuinfo') ?? '')?.[1] ?? cpus()[0]?.model;
  return { cpu: model?.trim() || machine(), platform: `${type()} ${release()} ${machine()}` };
}

/** Counts cores, not hardware threads, up to a container's CPU quota. More programs would slow each other down. */
export function physicalCores(): number {
  const usable = availableParallelism();
  if (process.platform !== 'linux') return process.arch === 'x64' ? Math.ceil(usable / 2) : usable;
  const [quota, period] = (readOptional('/sys/fs/cgroup/cpu.max') ?? '').split(' ').map(Number);
  const allowed = quota && period ? Math.floor(quota / period) : usable;
  return Math.max(1, Math.min(usable, allowed, countCores() || usable));
}

function countCores(): number {
  try {
    const threads = readdirSync(CPU_FOLDER).filter((name) => /^cpu\d+$/.test(name));
    const siblings = threads.map((name) => readOptional(`${CPU_FOLDER}/${name}/topology/thread_siblings_list`));
    return new Set(siblings.filter(Boolean)).size;
  } catch {
    return 0;
  }
}
