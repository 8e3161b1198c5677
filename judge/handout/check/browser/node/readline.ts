import { Emitter, iterate, type Listener } from './events.ts';
import { guard, refuse } from './refuse.ts';
import { createDecoder, InputStream } from './stdin.ts';

interface Options {
  readonly input: unknown;
  readonly output?: { write(text: string): unknown };
  readonly prompt?: string;
  readonly terminal?: boolean;
}

/** As in Node, all the lines of a chunk are given out at once, and a line that nothing waits for is lost. */
class Interface extends Emitter {
  closed = false;
  private answer: Listener | undefined = undefined;
  private lines: AsyncIterableIterator<unknown> | undefined = undefined;

  constructor(
    readonly input: InputStream,
    readonly output: Options['output'],
    private promptText: string,
  ) {
    super();
    const decode = createDecoder();
    let rest = '';
    const onData = (chunk: Uint8Array | string): void => {
      const lines = (rest + (typeof chunk === 'string' ? chunk : decode(chunk))).split(/\r\n|\n|\r/);
      rest = lines.pop() ?? '';
      for (const line of lines) this.giveLine(line);
    };
    const onEnd = (): void => {
      if (rest !== '') this.emit('line', rest);
      this.close();
    };
    input.on('data', onData).on('end', onEnd).resume();
    this.once('close', () => input.off('data', onData).off('end', onEnd));
  }

  question(query: string, answer: Listener): unknown {
    if (this.closed) throw Object.assign(new Error('readline was closed'), { code: 'ERR_USE_AFTER_CLOSE' });
    if (typeof answer !== 'function' || this.answer) refuse('feature', 'readline.question');
    this.answer = answer;
    this.resume().output?.write(query);
    return undefined;
  }

  setPrompt(text: string): void {
    this.promptText = text;
  }

  prompt(): void {
    if (this.answer) refuse('feature', 'readline.prompt');
    this.resume().output?.write(this.promptText);
  }

  pause(): this {
    this.input.pause();
    return this;
  }

  resume(): this {
    this.input.resume();
    return this;
  }

  close(): void {
    if (this.closed) return;
    this.pause();
    this.closed = true;
    this.emit('close');
  }

  [Symbol.asyncIterator](): AsyncIterableIterator<unknown> {
    this.lines ??= iterate(this, 'line', 'close');
    return this.lines;
  }

  private giveLine(line: string): void {
    const { answer } = this;
    this.answer = undefined;
    if (answer) answer(line);
    else this.emit('line', line);
  }
}

class PromisingInterface extends Interface {
  override question(query: string): Promise<string> {
    return new Promise((resolve) => super.question(query, resolve));
  }
}

function moduleOf(Kind: typeof Interface): object {
  return {
    createInterface(first: Options | InputStream, second?: Options['output']): Interface {
      const options: Options = first instanceof InputStream ? { input: first, output: second } : first;
      const { input, output, prompt = '> ', terminal } = options;
      if (!(input instanceof InputStream) || terminal) return refuse('feature', 'readline.createInterface');
      return guard('readline', new Kind(input, output, prompt));
    },
  };
}

export const readlinePromises = moduleOf(PromisingInterface);
export const readline = { ...moduleOf(Interface), promises: guard('readline.promises', readlinePromises) };
