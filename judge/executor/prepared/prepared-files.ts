import { chmodSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { hasFreeSpace } from '../../files/free-space.ts';
import { keyOf } from '../../files/hash.ts';
import { find, stampOfFound } from '../../files/stamp.ts';
import { removeTree } from '../../files/temporary.ts';
import type { PreparedFile, PreparingContext, ToolCommand, ToolResult } from '../../languages/language.ts';
import { InputError } from '../../model/diagnostic.ts';
import { MB } from '../../model/units.ts';
import type { WorkDir } from '../local/work-dir.ts';
import type { PreparedStore } from './store.ts';

const NEEDED_SPACE_BYTES = 1024 * MB;
const POLICIES = ['auto', 'always', 'never'] as const;
type Policy = (typeof POLICIES)[number];

/** One toolchain, in the slot of one build. */
export interface Tools {
  readonly identity: unknown;
  readonly signal: AbortSignal;
  /** Runs a tool that can write only in `folder`, and read only that folder and the toolchain. */
  runIn(folder: string, command: ToolCommand): Promise<ToolResult>;
}

/** What this run knows about one prepared file. */
interface FileState {
  readonly key: string;
  /** The path of this run's own copy. */
  copy?: Promise<string | undefined>;
  /** The builds of this run that lacked the file. They count even if the store cannot be written. */
  builds: number;
  /** A run tries only once to make a file. */
  isTried: boolean;
}

export function readPreparingPolicy(value = process.env.JUDGE_PREPARE || 'auto'): Policy {
  const policy = POLICIES.find((one) => one === value);
  if (!policy) throw new InputError(`JUDGE_PREPARE is ${JSON.stringify(value)}. Set it to auto, always or never.`);
  return policy;
}

/** Runs a build's tools with prepared files, and makes such a file once enough builds have lacked it. */
export class PreparedFiles {
  readonly #states = new Map<string, FileState>();

  constructor(
    private readonly store: PreparedStore,
    private readonly workDir: WorkDir,
    private readonly policy: Policy,
  ) {}

  /** Every failure that this returns or throws is the plain command's, or a `finalFailure`, so a prepared file causes none. */
  async run(tools: Tools, folder: string, { faster, ...plain }: ToolCommand): Promise<ToolResult> {
    if (!faster || this.policy === 'never') return tools.runIn(folder, plain);
    const state = this.#stateOf(tools, faster.file);
    const path = await this.#obtain(tools, faster.file, state);
    if (path) {
      const command = { ...plain, argv: faster.argvWith(path), readable: [...(plain.readable ?? []), path] };
      const result = await tools.runIn(folder, command).catch(() => undefined);
      if (result && (result.ok || faster.finalFailure?.test(result.output))) return result;
      tools.signal.throwIfAborted();
    }
    const result = await tools.runIn(folder, plain);
    if (result.ok && path) {
      // The tool refuses the file, so later builds of this run should not lose time on it.
      state.copy = Promise.resolve(undefined);
      state.isTried = true;
    } else if (result.ok && !state.isTried) {
      state.builds += 1;
      this.store.countBuild(state.key);
    }
    return result;
  }

  #stateOf({ identity }: Tools, { name, flags }: PreparedFile): FileState {
    const key = keyOf([identity, name, flags]).slice(0, 32);
    const state = this.#states.get(key) ?? { key, builds: 0, isTried: false };
    this.#states.set(key, state);
    return state;
  }

  async #obtain(tools: Tools, file: PreparedFile, state: FileState): Promise<string | undefined> {
    state.copy ??= this.#load(tools, file, state.key).catch(() => undefined);
    const loaded = await state.copy;
    if (loaded || state.isTried || !this.#isDue(file, state)) return loaded;
    // Builds in other slots go on without the file until it is ready.
    state.isTried = true;
    const made = await this.#make(tools, file, state.key).catch(() => {
      if (!tools.signal.aborted) this.store.markFailed(state.key);
      return undefined;
    });
    tools.signal.throwIfAborted();
    state.copy = Promise.resolve(made);
    return made;
  }

  #isDue({ repaidAfter }: PreparedFile, { key, builds }: FileState): boolean {
    if (this.policy === 'always') return true;
    return Math.max(builds, this.store.buildsOf(key)) >= repaidAfter && !this.store.hasFailedLately(key);
  }

  async #load(tools: Tools, file: PreparedFile, key: string): Promise<string | undefined> {
    if (!this.store.has(key)) return undefined;
    return this.#createCopy(tools, file, async (context, path) =>
      this.store.copyTo(key, await stampInputs(file, context), path),
    );
  }

  #make(tools: Tools, file: PreparedFile, key: string): Promise<string | undefined> {
    return this.#createCopy(tools, file, async (context, path) => {
      const stamp = await stampInputs(file, context);
      // Another judge may have made the file since this run first looked for it.
      if (await this.store.copyTo(key, stamp, path)) return true;
      await file.make(context);
      renameSync(join(context.folder, file.name), path);
      await this.store.add(key, stamp, path);
      return true;
    });
  }

  /** Gives the path that `write` has filled. The copy must not take the space that builds and runs need. */
  async #createCopy(
    tools: Tools,
    file: PreparedFile,
    write: (context: PreparingContext, path: string) => Promise<boolean>,
  ): Promise<string | undefined> {
    const folder = this.workDir.createFolder('build', {});
    try {
      if (!hasFreeSpace(folder, NEEDED_SPACE_BYTES)) return undefined;
      const path = join(this.workDir.createFolder('prepared', {}), file.name);
      if (!(await write({ folder, run: (command) => tools.runIn(folder, command) }, path))) return undefined;
      chmodSync(path, 0o444);
      return path;
    } finally {
      removeTree(folder);
    }
  }
}

async function stampInputs(file: PreparedFile, context: PreparingContext): Promise<string> {
  return stampOfFound((await file.listInputs(context)).flatMap(find)).slice(0, 32);
}
