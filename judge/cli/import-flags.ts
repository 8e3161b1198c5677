import { InputError } from '../model/diagnostic.ts';
import type { NoAllowance } from '../model/problem.ts';
import { MEMORY, type Measure, readLimitNotes, readQuantity, TIME } from '../workspace/yaml/quantities.ts';
import type { GlobalFlags } from './flags.ts';

export interface ImportFlags extends GlobalFlags {
  readonly id?: string;
  readonly time?: string;
  readonly memory?: string;
  readonly force?: boolean;
}

/** The flags, with the limits in milliseconds and bytes. */
export function withLimits<Flags extends ImportFlags>({
  time,
  memory,
  ...rest
}: Flags): Omit<Flags, 'time' | 'memory'> & NoAllowance & { time?: number; memory?: number } {
  return {
    ...rest,
    ...readLimitNotes(time, memory),
    time: amountOf('--time', time, TIME),
    memory: amountOf('--memory', memory, MEMORY),
  };
}

function amountOf(flag: string, text: string | undefined, measure: Measure): number | undefined {
  const reading = text === undefined ? { value: undefined } : readQuantity(text, measure);
  if ('error' in reading) throw new InputError(`${flag}: ${reading.error}`);
  return reading.value;
}
