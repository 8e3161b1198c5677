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
  /** The folder of the first build that asked. */
  readonly firstFolder: string;
  readonly idle: ToolServer[];
  busy: number;
  /** A server did not start, so no other is tried. */
  isBroken: boolean;
}

/** Starts servers as builds need them, and keeps them until the executor closes. */
export class ToolServers {
  readonly #groups = new Map<ServerCommand, Group>();
  readonly #started = new Set<ToolServer>();
  #isClosed = false;

  constructor(
    private readonly createRunner: () => Runner,
    private readonly workDir: WorkDir,
    private readonly preparedFiles: PreparedFiles,
  ) {}

  /** Tells whether a server did the command's work in `folder`. If none did, `folder` is as it was. */
  async run(tools: ServerTools, folder: string, { server: command, args }: Served): Promise<boolean> {
    const group = this.#groups.get(command) ?? { firstFolder: folder, idle: [], busy: 0, isBroken: false };
    this.#groups.set(command, group);
    // A server starts more slowly than the plain command, so a lone build does without.
    if (folder === group.firstFolder || group.isBroken || group.busy >= MAX_SERVERS) return false;
    group.busy += 1;
    let server = group.idle.pop();
    try {
      if (!server?.isAlive) {
        if (server) await this.#discard(server);
        server = await this.#start(tools, command).catch(() => undefined);
      }
      const isDone = (await server?.serve(folder, args, tools.signal)) ?? false;
      tools.signal.throwIfAborted();
      group.isBroken ||= !server;
      return isDone;
    } finally {
      group.busy -= 1;
      if (server) group.idle.push(server);
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#started].map((server) => server.close()));
  }

  /** A worker outlives many servers, each of which ends with a solution's files in its folder. */
  async #discard(server: ToolServer): Promise<void> {
    await server.close();
    this.#started.delete(server);
    removeTree(server.folder);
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
      this.#started.add(server);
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
