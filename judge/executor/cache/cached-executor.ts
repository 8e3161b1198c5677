import { setImmediate as nextTurn } from 'node:timers/promises';
import { BUILD_FAULTS } from '../../messages/builds.ts';
import { MessageError } from '../../messages/error.ts';
import type { Execution } from '../../model/execution.ts';
import type { Program } from '../../model/problem.ts';
import type { Build, BuildJob, Executor, Invocation, RunJob } from '../executor.ts';
import { buildKeyOf, programKeyOf } from '../keys.ts';
import { restoreProgram, type StoredBuild, type StoredProgram, storeBuild } from './builds.ts';
import { Executions } from './executions.ts';
import type { CacheStore } from './store.ts';

/** What the cache knows about a program that `build` has returned. */
interface CachedProgram {
  readonly executions: Executions;
  /** Gives the program with its files. A stored program's files are loaded only when it has to run. */
  readonly obtain: () => Promise<Program>;
  runnable?: Promise<Program>;
}

/** Wraps an executor so that stored builds and executions are reused, and new ones are stored at once. */
export function withCache(inner: Executor, store: CacheStore): Executor {
  const cachedPrograms = new Map<Program, CachedProgram>();
  const underWay = new Map<string, Promise<Build>>();

  async function build(job: BuildJob, signal: AbortSignal): Promise<Build> {
    // A run that finds everything here would otherwise never notice Ctrl-C.
    await nextTurn();
    signal.throwIfAborted();
    const toolchain = (await inner.toolchain(job.source.language)).key;
    const key = buildKeyOf(toolchain, job);
    const buildAfresh = async (): Promise<Build> => {
      const fresh = await inner.build(job, signal);
      storeBuild(store, key, fresh);
      return fresh;
    };
    const restore = async (stored: StoredProgram): Promise<Program> => {
      const program = restoreProgram(store, stored);
      const again = program ? { program } : await buildAfresh();
      if ('program' in again) return again.program;
      throw new MessageError(BUILD_FAULTS.notAgain({ errors: again.compileError }));
    };
    const track = (program: Program, how: Omit<CachedProgram, 'executions'>): Build => {
      cachedPrograms.set(program, { ...how, executions: new Executions(store, programKeyOf(toolchain, program.hash)) });
      return { program };
    };

    // A reference is often a solution too. The second of two such builds waits, and then finds the first in the store.
    if (underWay.has(key)) await underWay.get(key)?.catch(() => {});
    const stored = store.records<StoredBuild>(key).at(-1);
    if (stored && 'compileError' in stored) return stored;
    if (stored) return track({ ...stored.program, files: {} }, { obtain: () => restore(stored.program) });
    const building = buildAfresh().finally(() => underWay.delete(key));
    underWay.set(key, building);
    const fresh = await building;
    if ('compileError' in fresh) return fresh;
    const runnable = Promise.resolve(fresh.program);
    return track(fresh.program, { obtain: () => runnable, runnable });
  }

  async function execute(job: RunJob, signal: AbortSignal): Promise<Execution> {
    const cached = cachedPrograms.get(job.program);
    const cachedInteractor = job.interactor && cachedPrograms.get(job.interactor.program);
    const interactorKey = cachedInteractor?.executions.journal;
    const executions = job.fresh || (job.interactor && !cachedInteractor) ? undefined : cached?.executions;
    const found = job.alone ? undefined : executions?.find(job, interactorKey);
    if (found) return found;
    // An earlier case's stored failure may be about to cancel this case, so wait one turn for that.
    await nextTurn();
    signal.throwIfAborted();
    const interactor = job.interactor && { interactor: await withFiles(job.interactor, cachedInteractor) };
    const execution = await inner.execute({ ...(await withFiles(job, cached)), ...interactor }, signal);
    executions?.add(job, execution, interactorKey);
    return execution;
  }

  return {
    ...inner,
    get warnings() {
      return inner.warnings;
    },
    build,
    execute,
    release(program) {
      const release = (runnable: Program): void => inner.release(runnable);
      // A folder that cannot be removed now is removed with the work folder at the end.
      cachedPrograms
        .get(program)
        ?.runnable?.then(release)
        .catch(() => {});
      cachedPrograms.delete(program);
    },
    async close() {
      store.close();
      await inner.close();
    },
  };
}

async function withFiles<Job extends Invocation>(job: Job, cached: CachedProgram | undefined): Promise<Job> {
  if (!cached) return job;
  cached.runnable ??= cached.obtain();
  return { ...job, program: await cached.runnable };
}
