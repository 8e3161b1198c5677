import type { Build, BuildJob, Executor, Invocation } from '../executor/executor.ts';
import { keyOf } from '../files/hash.ts';
import { QUEUE } from '../messages/cluster.ts';
import { MessageError } from '../messages/error.ts';
import type { Content, ContentName } from '../model/content.ts';
import { discardExecution } from '../model/execution.ts';
import { sum } from '../model/score.ts';
import { KB, MB } from '../model/units.ts';
import type { RedisBlobStore } from './blob-store.ts';
import { LruCache } from './lru-cache.ts';
import { mapContents, type SentBuild, type SentInvocation, type WorkerTask } from './protocol.ts';

/** The client that sent a task. */
export interface Client {
  readonly id: string;
  readonly blobs: RedisBlobStore;
  /** Aborts when the client has left. */
  readonly signal: AbortSignal;
}

const DATA_BYTES = 1024 * MB;
const PROGRAM_BYTES = 512 * MB;
/** Each cached file counts as this many extra bytes, which limits the number of small files. */
const OVERHEAD_BYTES = 16 * KB;

/** Does a worker's tasks, and keeps the data and programs that later ones will want. */
export class TaskRunner {
  readonly #data = new LruCache<Content>(DATA_BYTES, weightOf, (content) => content.discard());
  readonly #builds: LruCache<Build>;

  constructor(private readonly executor: Executor) {
    this.#builds = new LruCache<Build>(
      PROGRAM_BYTES,
      (build) => OVERHEAD_BYTES + ('program' in build ? sum(Object.values(build.program.files).map(weightOf)) : 0),
      (build) => 'program' in build && executor.release(build.program),
    );
  }

  async perform(task: WorkerTask, client: Client, signal: AbortSignal): Promise<unknown> {
    const { id, blobs } = client;
    const releases: (() => void)[] = [];
    const download = async <Whole>(value: unknown): Promise<Whole> => {
      const fetch = (name: ContentName): Promise<Content> =>
        this.#data.borrow(id + name.hash, () => blobs.get(name.hash, name), releases);
      return (await mapContents(value, fetch)) as Whole;
    };
    // Other tasks may share a build, so cancelling this task does not cancel the build.
    const buildOnce = (build: SentBuild): Promise<Build> => {
      const make = async (): Promise<Build> => this.executor.build(await download<BuildJob>(build), client.signal);
      return this.#builds.borrow(id + keyOf(build), make, releases);
    };
    const prepare = async ({ build, files, ...rest }: SentInvocation): Promise<Invocation> => {
      const outcome = await buildOnce(build);
      if ('program' in outcome) return { ...rest, ...outcome, files: await download<Invocation['files']>(files) };
      throw new MessageError(QUEUE.builtElsewhere({ errors: outcome.compileError }));
    };
    try {
      if ('build' in task) {
        const outcome = await buildOnce(task.build);
        return 'compileError' in outcome ? outcome : { warnings: outcome.program.warnings };
      }
      const run = await prepare(task.run);
      const interactor = task.interactor && (await prepare(task.interactor));
      const input = await download<Content>(task.input);
      const execution = await this.executor.execute(
        { ...run, input, interactor, typed: task.typed, alone: task.alone },
        signal,
      );
      releases.push(() => discardExecution(execution));
      return await mapContents(execution, (content) => blobs.pack(content));
    } finally {
      for (const release of releases) release();
    }
  }

  forget(client: string): void {
    this.#data.clear(client);
    this.#builds.clear(client);
  }
}

function weightOf({ sizeBytes }: Content): number {
  return sizeBytes + OVERHEAD_BYTES;
}
