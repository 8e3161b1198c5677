import { execFile } from 'node:child_process';
import { constants, cpSync, openSync, readdirSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { removeTree } from '../../files/temporary.ts';
import type { Runner } from '../../runner/runner.ts';
import { BUILD_LIMITS, type Tool } from './build-tool.ts';
import { removeFiles, type WorkDir } from './work-dir.ts';

/** A build's limits hold for the server's whole life, except that it may wait for requests. */
const LIMITS = { ...BUILD_LIMITS, wallMs: 3600_000 };
/** This is far below a build's time limit, so a server builds nothing that the plain command is too slow for. */
const REPLY_MS = 5000;

/** One process of a `ServerCommand`, confined like any tool. Its folder holds the files of one build at a time. */
export class ToolServer {
  readonly #stop = new AbortController();
  readonly #requests: Socket;
  readonly #replies: AsyncIterator<string>;
  readonly #ended: Promise<undefined>;

  /** The server is ready once it `greets`. It closes the runner when it ends. */
  static async start(tool: Tool, createRunner: () => Runner, workDir: WorkDir): Promise<ToolServer> {
    const path = workDir.freshPath('server');
    await promisify(execFile)('mkfifo', ['-m', '600', `${path}.in`, `${path}.out`]);
    return new ToolServer(tool, createRunner(), path);
  }

  private constructor(
    private readonly tool: Tool,
    runner: Runner,
    path: string,
  ) {
    const stdio = { stdin: `${path}.in`, stdout: `${path}.out`, stderr: `${path}.err` };
    // Opening a named pipe both ways never waits for its other end.
    const open = (pipe: string, readable: boolean): Socket =>
      new Socket({ fd: openSync(pipe, constants.O_RDWR), readable, writable: !readable }).on('error', () => {});
    const output = open(stdio.stdout, true);
    this.#requests = open(stdio.stdin, false);
    this.#replies = createInterface({ input: output })[Symbol.asyncIterator]();
    const end = async (): Promise<undefined> => {
      this.#stop.abort();
      for (const pipe of [output, this.#requests]) pipe.destroy();
      await runner.close();
      removeFiles(...Object.values(stdio));
    };
    const job = { ...tool, stdio, mayStartProcesses: false, isServer: true, limits: LIMITS };
    this.#ended = runner.run(job, this.#stop.signal).then(end, end);
  }

  get isAlive(): boolean {
    return !this.#stop.signal.aborted;
  }

  async greets(signal: AbortSignal): Promise<boolean> {
    return (await this.#read(['ready'], signal)) !== undefined;
  }

  /** Works on a copy of `folder`. Only a success is copied back. */
  async serve(folder: string, args: readonly string[], signal: AbortSignal): Promise<boolean> {
    const own = this.tool.folder;
    for (const name of readdirSync(own)) removeTree(join(own, name));
    if (readdirSync(own).length > 0) throw new Error(`${own} could not be emptied.`);
    cpSync(folder, own, { recursive: true });
    this.#requests.write(`${Buffer.from(args.join('\0')).toString('base64')}\n`);
    if ((await this.#read(['ok', 'failed'], signal)) !== 'ok') return false;
    cpSync(own, folder, { recursive: true });
    return true;
  }

  async close(): Promise<void> {
    this.#stop.abort();
    await this.#ended;
  }

  /** Gives the next line. A server that says anything else, or nothing in time, is stopped. */
  async #read(expected: readonly string[], signal: AbortSignal): Promise<string | undefined> {
    const stop = (): void => this.#stop.abort();
    const timer = setTimeout(stop, REPLY_MS);
    signal.addEventListener('abort', stop);
    const reply = await Promise.race([this.#replies.next(), this.#ended]).catch(() => undefined);
    clearTimeout(timer);
    signal.removeEventListener('abort', stop);
    if (expected.includes(reply?.value)) return reply?.value;
    await this.close();
    return undefined;
  }
}
