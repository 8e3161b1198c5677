import type { Execution } from '../../model/execution.ts';
import { wallLimitMs } from '../../model/judge-run.ts';
import type { RunJob } from '../executor.ts';
import type { LocalContext } from './context.ts';
import { followOutput } from './follow-output.ts';
import { splitResults } from './marked-results.ts';
import { takeOutput } from './output.ts';
import { type PreparedRun, prepareRun } from './prepare-run.ts';
import { removeFiles } from './work-dir.ts';

/** An interactor waits this many wall limits longer than the solution, so a deadlock is the solution's TLE. */
const INTERACTOR_EXTRA_WALL_LIMITS = 2;

export async function executeLocally(context: LocalContext, job: RunJob, signal: AbortSignal): Promise<Execution> {
  const alone = job.alone === true || context.pool.slots === 1;
  const main = await prepareRun(context, job, job.input);
  let interactor: PreparedRun | undefined;
  let stopFollowing: (() => void) | undefined;
  try {
    const listener = job.follow?.();
    stopFollowing =
      listener && followOutput(main.stdio, { ...job.program, folder: context.workDir.folderOf(job.program) }, listener);
    interactor = job.interactor && (await prepareRun(context, { files: {}, ...job.interactor }));
    const { run, reply, shared } = await context.pool.use(alone, signal, async (slot) => {
      const { runner } = slot;
      const first = { ...main.jobFor(runner, alone), typed: job.typed };
      const second = interactor?.jobFor(runner, alone, INTERACTOR_EXTRA_WALL_LIMITS * wallLimitMs(job.limits));
      const [run, reply] = second
        ? await runner.runInteraction(first, second, signal)
        : [await runner.run(first, signal)];
      return { run, reply, shared: slot.shared };
    });
    const stdout = takeOutput(main.stdio.stdout, interactor ? 0 : run.outputBytes);
    const details = main.readDetails(run, stdout.sizeBytes);
    const split = job.program.marksResults ? splitResults(stdout, job.keepsStderr) : undefined;
    return {
      ...run,
      ...details,
      stderr: (split?.printed ?? '') + details.stderr,
      ...(job.keepsStderr && {
        wholeStderr: Buffer.concat([Buffer.from(split?.printed ?? ''), main.readWholeStderr(run)]),
      }),
      ...(interactor && reply && { interactor: { ...reply, ...interactor.readDetails(reply, 0) } }),
      stdout: split?.results ?? stdout,
      alone: !shared,
      cached: false,
    };
  } catch (error) {
    removeFiles(main.stdio.stdout);
    throw error;
  } finally {
    stopFollowing?.();
    main.clear();
    interactor?.clear();
  }
}
