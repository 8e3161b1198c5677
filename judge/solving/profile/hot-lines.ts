import { bytesOf, contentOf } from '../../files/content.ts';
import { decodeText } from '../../files/text.ts';
import { invocationExtras } from '../../grading/full-source.ts';
import type { SolutionContext } from '../../grading/judge-case.ts';
import { prepareInteractor } from '../../grading/problem-programs/checking.ts';
import { PROFILE_FILE, placeSamples, type SavedProfile, withProfiler } from '../../languages/node/profile.ts';
import { word } from '../../messages/words.ts';
import type { ProfileReport } from '../../model/commands/profile.ts';
import { discardExecution, type Execution } from '../../model/execution.ts';
import { groupBy } from '../../model/group-by.ts';
import { NODE_PERMISSIONS } from '../../model/isolation.ts';
import { judgeRun } from '../../model/judge-run.ts';
import type { Case, Limits } from '../../model/problem.ts';
import { sum } from '../../model/score.ts';
import { MB } from '../../model/units.ts';

export type HotLines = Pick<ProfileReport, 'lines' | 'elsewhere' | 'profiledRun' | 'sources'>;

export const NO_HOT_LINES: HotLines = { lines: [], elsewhere: [], profiledRun: null, sources: {} };

const PROFILER_BYTES = 48 * MB;
const NO_INSPECTOR =
  "Timing single lines needs Linux with Landlock or user namespaces. Here Node's own permissions confine the program, and they forbid its profiler. This is no fault of the solution, and the growth is still measured";

/** Runs one case under the profiler. The program stops itself at its limits, so the runner's own are set higher. */
export async function findHotLines(context: SolutionContext, testCase: Case): Promise<HotLines> {
  const { program, source, programs } = context;
  const limits = { ...context.limits, memoryBytes: context.limits.memoryBytes + PROFILER_BYTES };
  const outer = {
    cpuMs: limits.cpuMs + 3000,
    memoryBytes: 2 * limits.memoryBytes,
    outputBytes: 2 * limits.outputBytes + 64 * MB,
  };
  const execution = await runProfiled(context, testCase, limits, outer);
  const file = execution.files?.[PROFILE_FILE];
  const saved = file && parseProfile(bytesOf(file).toString());
  discardExecution(execution);

  const isForbidden = !saved && programs.executor.machine.isolation.includes(NODE_PERMISSIONS);
  const failure = saved?.stoppedFor ? undefined : judgeRun(outer, execution)?.message;
  const message = isForbidden ? NO_INSPECTOR : failure;
  const samples = saved ? placeSamples(saved, program) : [];
  const total = sum(samples.map(({ count }) => count));
  const named = samples.map(({ where, count }) => {
    return { where: typeof where === 'string' || where.file in source.files ? where : "the problem's driver", count };
  });
  const groups = groupBy(named, ({ where }) => (typeof where === 'string' ? where : `${where.file}:${where.line}`));
  const shares = [...groups.values()]
    .flatMap((same) => (same[0] ? { where: same[0].where, share: sum(same.map(({ count }) => count)) / total } : []))
    .sort((a, b) => b.share - a.share);
  const lines = shares.flatMap(({ where, share }) => (typeof where === 'string' ? [] : { ...where, share }));
  const hotFiles = Object.entries(source.files).filter(([path]) => lines.some(({ file }) => file === path));
  const ending = saved?.stoppedFor ?? (message ? 'failed' : 'finished');
  return {
    lines,
    elsewhere: shares.flatMap(({ where, share }) => (typeof where === 'string' ? { name: where, share } : [])),
    profiledRun: {
      case: testCase.name,
      cpuMs: execution.cpuMs,
      ending,
      samples: total,
      message: message && word(message),
    },
    sources: Object.fromEntries(hotFiles.map(([path, content]) => [path, decodeText(bytesOf(content))])),
  };
}

async function runProfiled(
  context: SolutionContext,
  testCase: Case,
  limits: Limits,
  outer: Limits,
): Promise<Execution> {
  const { programs } = context;
  const { executor, problem, settings, signal } = programs;
  const interactor = problem.interactor && (await prepareInteractor({ programs, testCase }, problem.interactor));
  const program = withProfiler(context.program, limits);
  const { args, files = {}, collect = [] } = invocationExtras(problem, testCase, settings);
  const folder = { files, collect: [...collect, PROFILE_FILE], isSolution: true };
  const input = interactor ? contentOf('') : testCase.input;
  try {
    return await executor.execute({ program, limits: outer, args, ...folder, input, interactor }, signal);
  } finally {
    executor.release(program);
  }
}

/** A run that was killed while it wrote leaves half a file. */
function parseProfile(text: string): SavedProfile | undefined {
  try {
    return JSON.parse(text) as SavedProfile;
  } catch {
    return undefined;
  }
}
