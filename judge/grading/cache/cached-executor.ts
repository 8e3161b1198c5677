import { setImmediate as nextTurn } from 'node:timers/promises';
import { keyOf } from '../../files/hash.ts';
import type { Execution } from '../../model/execution.ts';
import type { Program } from '../../model/problem.ts';
import type { Build, BuildJob, Executor, RunJob } from '../executor.ts';
import { restoreProgram, type StoredBuild, type StoredProgram, storeBuild } from './builds.ts';
import { Executions } from './executions.ts';
import type { Store } from './store.ts';

/** What we know of a program that we have handed out. */
interface Loan {
  readonly executions: Executions;
  /** With its files, which a stored program gets only once it has to run. */
  readonly obtain: () => Promise<Program>;
  runnable?: Promise<Program>;
}

/** Answers from the store what it can, and stores what `inner` does as soon as that is done. */
export function withCache(inner: Executor, store: Store): Executor {
  const loans = new Map<Program, Loan>();

  async function build(job: BuildJob, signal: AbortSignal): Promise<Build> {
    // A run that finds everything here would otherwise never notice Ctrl-C.
    await nextTurn();
    signal.throwIfAborted();
    const toolchain = (await inner.toolchain(job.source.language)).key;
    const key = keyOf([toolchain, job]);
    const buildAfresh = async (): Promise<Build> => {
      const fresh = await inner.build(job, signal);
      storeBuild(store, key, fresh);
      return fresh;
    };
    const restore = async (stored: StoredProgram): Promise<Program> => {
      const program = restoreProgram(store, stored);
      const again = program ? { program } : await buildAfresh();
      if ('program' in again) return again.program;
      throw new Error(`A source that built before does not build now:\n${again.compileError}`);
    };
    const lend = (program: Program, how: Omit<Loan, 'executions'>): Build => {
      loans.set(program, { ...how, executions: new Executions(store, keyOf([toolchain, program.hash])) });
      return { program };
    };

    const stored = store.records<StoredBuild>(key).at(-1);
    if (stored && 'compileError' in stored) return stored;
    if (stored) return lend({ ...stored.program, files: {} }, { obtain: () => restore(stored.program) });
    const fresh = await buildAfresh();
    if ('compileError' in fresh) return fresh;
    const runnable = Promise.resolve(fresh.program);
    return lend(fresh.program, { obtain: () => runnable, runnable });
  }

  async function execute(job: RunJob, signal: AbortSignal): Promise<Execution> {
    const loan = loans.get(job.program);
    if (!loan) return inner.execute(job, signal);
    const found = job.alone || job.fresh ? undefined : loan.executions.find(job);
    if (found) return found;
    // A stored failure of an earlier case may be about to call this one off.
    await nextTurn();
    signal.throwIfAborted();
    loan.runnable ??= loan.obtain();
    const execution = await inner.execute({ ...job, program: await loan.runnable }, signal);
    if (!job.fresh) loan.executions.add(job, execution);
    return execution;
  }

  return {
    ...inner,
    build,
    execute,
    release(program) {
      const release = (runnable: Program): void => inner.release(runnable);
      // A folder that cannot be removed now goes with the others at the end.
      loans
        .get(program)
        ?.runnable?.then(release)
        .catch(() => {});
      loans.delete(program);
    },
    async close() {
      store.close();
      await inner.close();
    },
  };
}
