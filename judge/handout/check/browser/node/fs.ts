// The functions of `fs` that reach stdin, stdout and stderr. There are no other files.
import type { Listener } from './events.ts';
import { timers } from './loop.ts';
import type { Output } from './output.ts';
import { guard, refuse } from './refuse.ts';
import { InputStream, OpenInput } from './stdin.ts';

const STDIN_PATH = /^(\.?\/)?dev\/stdin$/;

type Encoding = string | { readonly encoding?: string; readonly fd?: number } | null | undefined;

const encodingOf = (given: Encoding): string | undefined => (typeof given === 'string' ? given : given?.encoding);

export function createFs(
  stdin: OpenInput,
  output: Output,
  hasDataFiles: boolean,
): { promises: object } & Record<string, unknown> {
  const opened = new Map<unknown, OpenInput>([[0, stdin]]);
  const open = (file: unknown): OpenInput =>
    opened.get(file) ?? (STDIN_PATH.test(`${file}`) ? new OpenInput(stdin.bytes, output) : refuse('file', `${file}`));
  const outputOf = (file: unknown): 1 | 2 => (file === 1 || file === 2 ? file : refuse('file', `${file}`));
  const readFileSync = (file: unknown, options?: Encoding): unknown => {
    const bytes = open(file).take();
    const encoding = encodingOf(options);
    return encoding ? bytes.toString(encoding) : bytes;
  };
  const writeFileSync = (file: unknown, data: unknown, options?: Encoding): void =>
    void output.write(outputOf(file), data, encodingOf(options));

  return {
    readFileSync,
    writeFileSync,
    appendFileSync: writeFileSync,
    readFile(file: unknown, ...rest: unknown[]): void {
      const done = rest.pop() as Listener;
      timers.setImmediate(() => done(null, readFileSync(file, rest[0] as Encoding)));
    },
    promises: {
      readFile: (file: unknown, options?: Encoding): Promise<unknown> =>
        typeof file === 'string'
          ? new Promise((resolve) => timers.setImmediate(() => resolve(readFileSync(file, options))))
          : refuse('feature', `fs.promises.readFile(${file})`),
    },
    existsSync(path: string): boolean {
      // A solution often looks for its author's own input file, which the judge does not have.
      if (/^(\.\/)?(in|input)\.txt$/.test(path) && !hasDataFiles) return false;
      return STDIN_PATH.test(path) || refuse('file', `${path}`);
    },
    openSync(path: string): number {
      const descriptor = opened.size + 2;
      opened.set(descriptor, open(path));
      return descriptor;
    },
    readSync(file: number, into: Uint8Array, offset = 0, length = into.length - offset, position?: unknown): number {
      if (typeof offset !== 'number' || (position ?? -1) !== -1) refuse('feature', 'fs.readSync(…, position)');
      return open(file).take(length).copy(into, offset);
    },
    writeSync(file: number, data: unknown, ...range: number[]): number {
      if (range.length === 0) return output.write(outputOf(file), data);
      const [start = 0, length = Number.POSITIVE_INFINITY] = range;
      if (!(data instanceof Uint8Array) || range.length > 2) return refuse('feature', 'fs.writeSync(…, position)');
      return output.write(outputOf(file), data.subarray(start, start + length));
    },
    createReadStream(path: unknown, options?: Encoding): InputStream {
      const stream = new InputStream(open((typeof options === 'object' ? options?.fd : undefined) ?? path));
      const encoding = encodingOf(options);
      return guard('ReadStream', encoding ? stream.setEncoding(encoding) : stream);
    },
  };
}
