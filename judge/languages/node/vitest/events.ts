import { openSync, writeSync } from 'node:fs';
import { SUITE_EVENTS, type SuiteEvent } from '../../../model/suites.ts';

type Ending = Pick<Extract<SuiteEvent, { type: 'ended' }>, 'outcome' | 'failure'>;

const MAX_PRINTED = 4096;
// A test may spy on any of these, so they are taken first.
const [write, { stringify }, cpuUsage] = [writeSync, JSON, process.cpuUsage.bind(process)];
const file = openSync(SUITE_EVENTS, 'a');
let printed = '';

for (const stream of [process.stdout, process.stderr]) {
  const real = stream.write.bind(stream) as (...args: unknown[]) => boolean;
  stream.write = (data: string | Uint8Array, ...rest: unknown[]) => {
    if (printed.length < MAX_PRINTED) printed += Buffer.from(data.slice(0, MAX_PRINTED - printed.length)).toString();
    return real(data, ...rest);
  };
}

export function emit(event: SuiteEvent): void {
  write(file, `${stringify(event)}\n`);
}

/** Tells that a test starts, and returns the function that tells its end. */
export function startTest(test: string): (ending: Ending) => void {
  emit({ type: 'started', test });
  printed = '';
  const before = cpuUsage();
  return (ending) => {
    const { user, system } = cpuUsage(before);
    emit({ type: 'ended', test, ...ending, cpuMs: (user + system) / 1000, printed: printed || undefined });
  };
}
