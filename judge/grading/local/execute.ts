import type { Crash, Execution, Measurement } from '../../model/execution.ts';
import { wallLimitMs } from '../../model/verdict.ts';
import type { Runner, RunnerJob } from '../../runner/runner.ts';
import { overrunFactor, type RunJob } from '../executor.ts';
import { hintForCrash } from '../hints.ts';
import { removeFiles } from './bench.ts';
import { keepEnds, readEnds, takeOutput } from './output.ts';
import type { Site } from './site.ts';
import type { LocalToolchain } from './toolchains.ts';

const EXCEPTION_LENGTH = 300;

export async function executeLocally(site: Site, job: RunJob, signal: AbortSignal): Promise<Execution> {
  const toolchain = await site.toolchainOf(job.program.language);
  const folder = site.bench.folderOf(job.program);
  const stdio = site.bench.createStdio(job.input);
  const alone = job.alone === true || site.pool.slots === 1;

  const jobFor = ({ scratch }: Runner): RunnerJob => {
    const { program, limits } = job;
    const confineTo = site.runtimesConfine ? { writable: scratch } : undefined;
    const { argv, env } = toolchain.command({ program, folder, memoryBytes: limits.memoryBytes, confineTo });
    return {
      argv,
      env: { ...env, ...toolchain.env },
      stdio,
      readable: [...toolchain.readable.run, folder],
      mayStartProcesses: false,
      limits: { ...limits, cpuMs: limits.cpuMs * overrunFactor(alone), wallMs: wallLimitMs(limits) },
    };
  };
  try {
    const run = await site.pool.use(alone, signal, async (seat) => ({
      ...(await seat.runner.run(jobFor(seat.runner), signal)),
      alone: !seat.shared,
    }));
    const stdout = takeOutput(stdio.stdout, run.outputBytes);
    const stderr = run.outputBytes > stdout.sizeBytes ? withoutFolder(readEnds(stdio.stderr), folder) : '';
    return { ...run, stdout, ...diagnose(stderr, run, job, toolchain), cached: false };
  } catch (error) {
    removeFiles(stdio.stdout);
    throw error;
  } finally {
    removeFiles(stdio.stdin, stdio.stderr);
  }
}

function withoutFolder(text: string, folder: string): string {
  return text.replaceAll(`${folder}/`, '');
}

function diagnose(
  stderr: string,
  run: Measurement,
  { program }: RunJob,
  toolchain: LocalToolchain,
): { stderr: string; crash?: Crash } {
  if (run.exitCode === 0 || run.stoppedFor !== null) return { stderr: keepEnds(stderr) };
  const { crash, stderr: restated = stderr } = toolchain.explain(stderr, program, run);
  const exception = crash.exception && keepEnds(crash.exception, EXCEPTION_LENGTH / 2).replaceAll('\n', ' ');
  return { stderr: keepEnds(restated), crash: { ...crash, exception, hint: crash.hint ?? hintForCrash(stderr) } };
}
