import { formatBytes, KB, MB } from '../../../../model/units.ts';
import { concat, isUtf8, toBytes } from './buffer.ts';
import { Emitter, type Listener } from './events.ts';
import { format, refuseFormat } from './format.ts';
import { nextTick } from './loop.ts';
import { end, guard, refuse } from './refuse.ts';

const LARGEST_OUTPUT_BYTES = 8 * MB;
const SHOWN_BYTES = 4 * KB;

/** Keeps what a run writes, up to a bound. */
export class Output {
  private readonly checked: Uint8Array[] = [];
  private readonly shown: Uint8Array[] = [];
  private shownBytes = 0;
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
    else if (this.shownBytes < SHOWN_BYTES) {
      this.shown.push(bytes);
      this.shownBytes += bytes.length;
    }
    return bytes.length;
  }

  /** A terminal gives one line at a time, so until the input has ended, any later write may come before another read. */
  noteRead(hasEnded: boolean): void {
    this.writesBeforeRead = hasEnded ? this.checked.length : Number.POSITIVE_INFINITY;
  }

  exit(exitCode: number, exception?: string): never {
    const printed = concat(this.shown).toString('utf8', 0, SHOWN_BYTES) + (this.shownBytes > SHOWN_BYTES ? '…' : '');
    const mayHavePrompted = Math.min(this.writesBeforeRead, this.checked.length) > 0;
    return end({
      exitCode,
      exception,
      output: concat(this.checked),
      outputBytes: this.allBytes,
      printed,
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
  const printTo =
    (stream: OutputStream, isChecked: boolean) =>
    (...values: unknown[]): void =>
      void stream.write(`${format(values, isChecked ? refuseFormat : describeRoughly)}\n`);
  const log = printTo(stdout, output.checksStdout);
  const error = printTo(stderr, false);
  return guard('console', { log, info: log, debug: log, error, warn: error });
}

/** This is enough for text that is shown and never checked. */
function describeRoughly(value: unknown): string {
  try {
    return (value instanceof Error ? undefined : JSON.stringify(value)) ?? String(value);
  } catch {
    return `[${typeof value}]`;
  }
}
