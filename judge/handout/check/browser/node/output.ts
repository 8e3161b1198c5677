import { formatBytes, KB, MB } from '../../../../model/units.ts';
import type { Printed } from '../../data.ts';
import { type Bytes, concat, isUtf8, toBytes } from './buffer.ts';
import { Emitter, type Listener } from './events.ts';
import { format, formatExactly, inspect } from './format.ts';
import { nextTick } from './loop.ts';
import { end, guard, refuse, tell } from './refuse.ts';

const LARGEST_OUTPUT_BYTES = 8 * MB;
const SHOWN_BYTES = 4 * KB;

/** Keeps what a run writes, up to a bound. */
export class Output {
  private readonly checked: Uint8Array[] = [];
  private readonly shownBytes = { stdout: 0, other: 0 };
  private allBytes = 0;
  /** How many writes a terminal could have shown before the last read. */
  private writesBeforeRead = 0;

  constructor(
    private readonly limitBytes: number,
    /** The results of calls are checked in place of stdout. */
    readonly checksStdout: boolean,
  ) {}

  write(file: 1 | 2 | 'results', data: unknown, encoding?: unknown): number {
    if (typeof data !== 'string' && !(data instanceof Uint8Array)) {
      throw new TypeError(`Only a string or a Buffer can be written, but this value has the type ${typeof data}.`);
    }
    const bytes = typeof data === 'string' && !isUtf8(encoding) ? toBytes(data, encoding) : toBytes(data);
    this.allBytes += bytes.length;
    if (this.allBytes > this.limitBytes) this.exit(0);
    if (this.allBytes > LARGEST_OUTPUT_BYTES) refuse('output', formatBytes(LARGEST_OUTPUT_BYTES));
    if (bytes.length === 0) return 0;
    if (file === (this.checksStdout ? 1 : 'results')) this.checked.push(bytes);
    if (file !== 'results') this.show(file === 1 && this.checksStdout ? 'stdout' : 'other', bytes);
    return bytes.length;
  }

  private show(stream: keyof Printed, bytes: Bytes): void {
    const room = SHOWN_BYTES - this.shownBytes[stream];
    this.shownBytes[stream] += bytes.length;
    if (room >= 0) tell({ stream, text: bytes.toString('utf8', 0, room) + (bytes.length > room ? '…' : '') });
  }

  /** A terminal gives one line at a time, so until the input has ended, any later write may come before another read. */
  noteRead(hasEnded: boolean): void {
    this.writesBeforeRead = hasEnded ? this.checked.length : Number.POSITIVE_INFINITY;
  }

  exit(exitCode: number, exception?: string): never {
    const mayHavePrompted = Math.min(this.writesBeforeRead, this.checked.length) > 0;
    return end({
      exitCode,
      exception,
      output: concat(this.checked),
      outputBytes: this.allBytes,
      mayHavePrompted,
    });
  }
}

export interface OutputStream {
  write(data: unknown, ...rest: unknown[]): boolean;
}

export function createOutputStream(output: Output, fd: 1 | 2): OutputStream {
  const write = (data: unknown, ...rest: unknown[]): boolean => {
    output.write(fd, data, typeof rest[0] === 'string' ? rest[0] : undefined);
    const done = rest.at(-1);
    if (typeof done === 'function') nextTick(done as Listener);
    return true;
  };
  const name = fd === 1 ? 'process.stdout' : 'process.stderr';
  return guard(name, Object.assign(new Emitter(), { fd, isTTY: undefined, write }));
}

export function createConsole(output: Output, stdout: OutputStream, stderr: OutputStream): object {
  const log = (...values: unknown[]): void =>
    void stdout.write(`${(output.checksStdout ? formatExactly : format)(...values)}\n`);
  const error = (...values: unknown[]): void => void stderr.write(`${format(...values)}\n`);
  const dir = (value: unknown, options?: object): void => log(inspect(value, options));
  const trace = (...values: unknown[]): void => error('Trace:', ...values);
  const assert = (holds: unknown, ...values: unknown[]): void => void (holds || error('Assertion failed:', ...values));
  return guard('console', { log, info: log, debug: log, dir, error, warn: error, trace, assert });
}
