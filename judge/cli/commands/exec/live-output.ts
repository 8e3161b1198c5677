import type { OutputListener } from '../../../executor/executor.ts';
import type { ExecRun } from '../../../model/commands/exec.ts';
import { RAN_AGAIN } from '../../../reporters/terminal/exec.ts';

const LINE_FEED = 0x0a;

/** Writes a program's own bytes as they come, and the rest of them when it has ended. */
export class LiveOutput {
  private readonly shown = { stdout: [] as Buffer[], printed: [] as Buffer[], stderr: [] as Buffer[] };
  private readonly isOpen = { stdout: false, stderr: false };

  readonly show: OutputListener = (channel, bytes) => {
    if (bytes.length === 0) return;
    this.shown[channel].push(bytes);
    this.write(channel === 'stdout' ? 'stdout' : 'stderr', bytes);
  };

  /** A line that the program left open is ended on stderr, so that stdout stays exact. */
  async finish({ stdout, stderr }: ExecRun): Promise<void> {
    const shown = Buffer.concat(this.shown.stdout);
    const common = Math.min(shown.length, stdout.length);
    const isSame = shown.subarray(0, common).equals(stdout.subarray(0, common));
    if (!isSame) process.stderr.write(`\n${RAN_AGAIN}\n`);
    this.write('stdout', stdout.subarray(isSame ? common : 0));
    await new Promise((resolve) => process.stdout.write('', resolve));
    if (this.isOpen.stdout && process.stdout.isTTY && process.stderr.isTTY) process.stderr.write('\n');
    this.write('stderr', without(without(stderr, this.shown.printed), this.shown.stderr));
    if (this.isOpen.stderr) process.stderr.write('\n');
  }

  private write(stream: 'stdout' | 'stderr', bytes: Buffer): void {
    if (bytes.length === 0) return;
    process[stream].write(bytes);
    this.isOpen[stream] = bytes.at(-1) !== LINE_FEED;
  }
}

function without(whole: Buffer, chunks: readonly Buffer[]): Buffer {
  const part = Buffer.concat(chunks);
  const start = whole.indexOf(part);
  return start < 0 ? whole : Buffer.concat([whole.subarray(0, start), whole.subarray(start + part.length)]);
}
