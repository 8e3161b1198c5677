import { contentOf } from '../../files/content.ts';
import { removeTree } from '../../files/temporary.ts';
import type { ServerCommand, ToolCommand } from '../../languages/language.ts';
import type { Runner } from '../../runner/runner.ts';
import type { PreparedFiles, Tools } from '../prepared/prepared-files.ts';
import type { Tool } from './build-tool.ts';
import type { ToolServer } from './tool-server.ts';
import type { WorkDir } from './work-dir.ts';

/** Each server keeps its memory while it waits. */
const MAX_SERVERS = 4;

export interface ServerTools extends Tools {
  /** Adds the toolchain's paths and variables to a command. */
  toolOf(folder: string, command: ToolCommand): Tool;
}

/** The servers of one command. */
interface Group {
  readonly idle: ToolServer[];
  requests: number;
  busy: number;
  /** A server did not start, so no other is tried. */
  isBroken: boolean;
}

/** Starts servers as builds need them, and keeps them until the executor closes. */
export class ToolServers {
  readonly #groups = new Map<ServerCommand, Group>();
  readonly #started: ToolServer[] = [];
  #isClosed = false;

  constructor(
    private readonly createRunner: () => Runner,
    private readonly workDir: WorkDir,
    private readonly preparedFiles: PreparedFiles,
  ) {}

  /** Tells whether a server did the command's work in `folder`. It rejects only if the build is cancelled. */
  async run(tools: ServerTools, folder: string, { server: command, args }: Served): Promise<boolean> {
    const group = this.#groups.get(command) ?? { idle: [], requests: 0, busy: 0, isBroken: false };
    this.#groups.set(command, group);
    group.requests += 1;
    // A server starts more slowly than the plain command, so a lone build does without.
    if (group.requests === 1 || group.isBroken || group.busy >= MAX_SERVERS) return false;
    group.busy += 1;
    const waiting = group.idle.pop();
    const server = waiting?.isAlive ? waiting : await this.#start(tools, command).catch(() => undefined);
    const isDone = await server?.serve(folder, args, tools.signal).catch(() => server.close());
    group.busy -= 1;
    if (server?.isAlive) group.idle.push(server);
    tools.signal.throwIfAborted();
    group.isBroken ||= !server;
    return isDone === true;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all(this.#started.map((server) => server.close()));
  }

  async #start(tools: ServerTools, { files, ...command }: ServerCommand): Promise<ToolServer | undefined> {
    const { ToolServer } = await import('./tool-server.ts');
    const contents = Object.fromEntries(Object.entries(files).map(([name, text]) => [name, contentOf(text)]));
    const folder = this.workDir.createFolder('build', contents);
    let server: ToolServer | undefined;
    const runIn: Tools['runIn'] = async (cwd, one) => {
      // The tools in any other folder are making the server's prepared file.
      if (cwd !== folder) return tools.runIn(cwd, one);
      server = await ToolServer.start(tools.toolOf(cwd, one), this.createRunner, this.workDir);
      this.#started.push(server);
      // A build that nobody waits for may outlast the executor, and its server would keep the judge from exiting.
      if (this.#isClosed) await server.close();
      return { ok: await server.greets(tools.signal), output: '' };
    };
    if ((await this.preparedFiles.run({ ...tools, runIn }, folder, command)).ok) return server;
    removeTree(folder);
    return undefined;
  }
}

type Served = NonNullable<ToolCommand['served']>;
