import type { Job } from '../../data.ts';
import { PageBuffer } from './buffer.ts';
import { Emitter, type Listener, once } from './events.ts';
import { formatExactly } from './format.ts';
import { createFs } from './fs.ts';
import { nextTick, timers } from './loop.ts';
import { createConsole, createOutputStream, type Output } from './output.ts';
import { readline, readlinePromises } from './readline.ts';
import { guard, refuse } from './refuse.ts';
import { InputStream, OpenInput } from './stdin.ts';

export const MAIN_PATH = '/solution/main.js';

class Process extends Emitter {
  readonly platform = 'linux';
  readonly env = {};
  readonly nextTick = nextTick;
  exitCode: number | undefined = undefined;
  private isExiting = false;

  constructor(private readonly output: Output) {
    super();
  }

  override on(event: string, listener: Listener, once = false): this {
    if (event !== 'exit' && !event.startsWith('SIG')) refuse('feature', `process.on('${event}')`);
    return super.on(event, listener, once);
  }

  readonly exit = (code = this.exitCode): never => {
    if (!Number.isInteger(code ?? 0)) refuse('feature', `process.exit(${typeof code})`);
    this.exitCode = code;
    const wasExiting = this.isExiting;
    this.isExiting = true;
    if (!wasExiting) this.emit('exit', code ?? 0);
    return this.output.exit((this.exitCode ?? 0) & 0xff);
  };
}

export interface Runtime {
  readonly process: Process;
  readonly globals: Readonly<Record<string, unknown>>;
  /** Node's modules, by their names without `node:`. */
  readonly modules: ReadonlyMap<string, object>;
}

export function createRuntime({ input, argv, callee, hasDataFiles }: Job, output: Output): Runtime {
  const file = new OpenInput(input, output);
  // The code that makes the calls has read the input before the solution loads.
  if (callee) file.take();
  const stdout = createOutputStream(output, 1);
  const stderr = createOutputStream(output, 2);
  const stdin = guard('process.stdin', new InputStream(file));
  const process = Object.assign(new Process(output), { stdin, stdout, stderr, argv: ['node', MAIN_PATH, ...argv] });
  const console = createConsole(output, stdout, stderr);
  const fs = createFs(file, output, hasDataFiles);
  const modules = {
    process,
    console,
    timers,
    readline,
    'readline/promises': readlinePromises,
    fs: { ...fs, promises: guard('fs.promises', fs.promises) },
    'fs/promises': fs.promises,
    buffer: { Buffer: guard('Buffer', PageBuffer) },
    events: { once },
    os: { EOL: '\n', platform: () => process.platform },
    util: { format: formatExactly },
    // Templates often import this module and do not use it.
    path: {},
  };
  return {
    process,
    globals: { ...timers, ...modules.buffer, console, process: guard('process', process), global: globalThis },
    modules: new Map(Object.entries(modules).map(([name, members]) => [name, toModule(name, members)])),
  };
}

/** Makes one object serve `require` and each form of `import`. */
function toModule(name: string, members: object): object {
  const module = guard(name, members);
  Object.defineProperties(members, { __esModule: { value: true }, default: { value: module } });
  return module;
}
