import { KB } from '../../../../model/units.ts';
import { Bytes, isUtf8 } from './buffer.ts';
import { Emitter, iterate, type Listener } from './events.ts';
import { timers } from './loop.ts';
import type { Output } from './output.ts';
import { refuse } from './refuse.ts';

const CHUNK_BYTES = 64 * KB;
const Decoder = TextDecoder;

export function createDecoder(): (bytes: Uint8Array) => string {
  const decoder = new Decoder('utf-8', { ignoreBOM: true });
  return (bytes) => decoder.decode(bytes, { stream: true });
}

/** An open file. The judge's stdin is a regular file, so each opening of /dev/stdin reads it from its start. */
export class OpenInput {
  position = 0;

  constructor(
    readonly bytes: Uint8Array,
    private readonly output: Output,
  ) {}

  take(most = Number.POSITIVE_INFINITY): Bytes {
    const taken = new Bytes(this.bytes.subarray(this.position, this.position + most));
    this.position += taken.length;
    this.output.noteRead(taken.length === 0 || most === Number.POSITIVE_INFINITY);
    return taken;
  }
}

export class InputStream extends Emitter {
  readonly fd = 0;
  readonly isTTY = undefined;
  private decode: ((bytes: Bytes) => Bytes | string) | undefined = undefined;
  private held: Bytes | string | null = null;
  private state: 'new' | 'flowing' | 'paused' | 'ended' = 'new';
  private isScheduled = false;

  constructor(private readonly file: OpenInput) {
    super();
  }

  setEncoding(encoding: string): this {
    this.decode = isUtf8(encoding) ? createDecoder() : (bytes) => bytes.toString(encoding);
    return this;
  }

  override on(event: string, listener: Listener, once = false): this {
    if ((event === 'data' || event === 'readable') && this.state === 'new') this.resume();
    return super.on(event, listener, once);
  }

  resume(): this {
    if (this.state === 'ended') return this;
    this.state = 'flowing';
    if (!this.isScheduled) timers.setImmediate(() => this.deliver());
    this.isScheduled = true;
    return this;
  }

  pause(): this {
    if (this.state !== 'ended') this.state = 'paused';
    return this;
  }

  read(size?: number): Bytes | string | null {
    if (size !== undefined || this.listenerCount('readable') === 0) refuse('feature', 'process.stdin.read');
    const { held } = this;
    this.held = null;
    if (held !== null) this.emit('data', held);
    return held;
  }

  [Symbol.asyncIterator](): AsyncIterableIterator<unknown> {
    if (this.state === 'ended') refuse('feature', 'for await (… of process.stdin)');
    return iterate(this.resume(), 'data', 'end');
  }

  private deliver(): void {
    this.isScheduled = false;
    if (this.state !== 'flowing') return;
    if (this.held !== null) refuse('feature', "process.stdin.on('readable')");
    const bytes = this.file.take(CHUNK_BYTES);
    if (bytes.length === 0) {
      this.state = 'ended';
      for (const event of ['readable', 'end']) this.emit(event);
      return;
    }
    const chunk = this.decode?.(bytes) ?? bytes;
    this.resume();
    if (this.listenerCount('readable') === 0) this.emit('data', chunk);
    else {
      this.held = chunk;
      this.emit('readable');
    }
  }
}
