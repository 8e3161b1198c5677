import type { Execution } from '../../model/execution.ts';
import { wallLimitMs } from '../../model/verdict.ts';
import type { RunJob } from '../executor.ts';
import { removeFiles } from './bench.ts';
import { takeOutput } from './output.ts';
import type { Site } from './site.ts';
import { type Stage, stage } from './stage.ts';

/** A partner outwaits the program by so many of its wall limits, so that a deadlock is always the program's TLE. */
const PARTNER_PATIENCE = 2;

export async function executeLocally(site: Site, job: RunJob, signal: AbortSignal): Promise<Execution> {
  const alone = job.alone === true || site.pool.slots === 1;
  const main = await stage(site, job, job.input);
  let partner: Stage | undefined;
  try {
    partner = job.partner && (await stage(site, { files: {}, ...job.partner }));
    const { run, reply, shared } = await site.pool.use(alone, signal, async (seat) => {
      const { runner } = seat;
      const first = main.jobFor(runner, alone);
      const second = partner?.jobFor(runner, alone, PARTNER_PATIENCE * wallLimitMs(job.limits));
      const [run, reply] = second ? await runner.runJoined(first, second, signal) : [await runner.run(first, signal)];
      return { run, reply, shared: seat.shared };
    });
    const stdout = takeOutput(main.stdio.stdout, partner ? 0 : run.outputBytes);
    return {
      ...run,
      ...main.findings(run, stdout.sizeBytes),
      ...(partner && reply && { partner: { ...reply, ...partner.findings(reply, 0) } }),
      stdout,
      alone: !shared,
      cached: false,
    };
  } catch (error) {
    removeFiles(main.stdio.stdout);
    throw error;
  } finally {
    main.clear();
    partner?.clear();
  }
}
