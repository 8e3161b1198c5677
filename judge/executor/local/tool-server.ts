import { execFile } from 'node:child_process';
import { constants, cpSync, openSync, readdirSync, renameSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { removeTree } from '../../files/temporary.ts';
import type { Runner } from '../../runner/runner.ts';
import { BUILD_LIMITS, type Tool } from './build-tool.ts';
import { removeFiles, type WorkDir } from './work-dir.ts';

/**
 * A server has half of a build's CPU time for its whole life, so it builds nothing that the plain command is too slow
 * for. It may wait long for requests.
 */
const LIMITS = { ...BUILD_LIMITS, cpuMs: BUILD_LIMITS.cpuMs / 2, wallMs: 3600_000 };

/** One process of a `ServerCommand`, confined like any tool. Its folder holds the files of one build at a time. */
export class ToolServer {
  readonly #stop = new AbortController();
  readonly #requests: Socket;
  readonly #replies: AsyncIterator<string>;
  readonly #ended: Promise<undefined>;

  /** The server is ready once it `greets`. It closes its runner when it ends. */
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
      removeTree(runner.scratch);
    };
    const job = { ...tool, stdio, mayStartProcesses: false, isServer: true, limits: LIMITS };
    this.#ended = runner.run(job, this.#stop.signal).then(end, end);
  }

  get isAlive(): boolean {
    return !this.#stop.signal.aborted;
  }

  get folder(): string {
    return this.tool.folder;
  }

  async greets(signal: AbortSignal): Promise<boolean> {
    return (await this.#read(['ready'], signal)) !== undefined;
  }

  /** Works on a copy of `folder`, which only a success replaces. It rejects if that leaves `folder` incomplete. */
  async serve(folder: string, args: readonly string[], signal: AbortSignal): Promise<boolean> {
    const own = this.folder;
    try {
      empty(own);
      cpSync(folder, own, { recursive: true });
    } catch {
      await this.close();
      return false;
    }
    this.#requests.write(`${Buffer.from(args.join('\0')).toString('base64')}\n`);
    if ((await this.#read(['ok', 'failed'], signal)) !== 'ok') return false;
    empty(folder);
    for (const name of readdirSync(own)) renameSync(join(own, name), join(folder, name));
    return true;
  }

  async close(): Promise<void> {
    this.#stop.abort();
    await this.#ended;
  }

  /** Gives the next line. A server that says anything else, or nothing in time, is stopped. */
  async #read(expected: readonly string[], signal: AbortSignal): Promise<string | undefined> {
    const stop = (): void => this.#stop.abort();
    if (signal.aborted) stop();
    const timer = setTimeout(stop, BUILD_LIMITS.wallMs);
    signal.addEventListener('abort', stop);
    const reply = await Promise.race([this.#replies.next(), this.#ended]).catch(() => undefined);
    clearTimeout(timer);
    signal.removeEventListener('abort', stop);
    if (expected.includes(reply?.value)) return reply?.value;
    await this.close();
    return undefined;
  }
}

function empty(folder: string): void {
  for (const name of readdirSync(folder)) removeTree(join(folder, name));
  if (readdirSync(folder).length > 0) throw new Error(`${folder} could not be emptied.`);
}
