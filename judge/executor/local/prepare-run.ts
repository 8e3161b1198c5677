import { isUtf8 } from 'node:buffer';
import { chmodSync, existsSync, lstatSync, mkdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { contentOf } from '../../files/content.ts';
import { isWithin, realPathOf } from '../../files/paths.ts';
import { removeTree } from '../../files/temporary.ts';
import { hintForCrash } from '../../languages/hints.ts';
import type { Command } from '../../languages/language.ts';
import { MessageError } from '../../messages/error.ts';
import { mapTexts } from '../../messages/message.ts';
import { PROBLEM_FAULTS } from '../../messages/problems.ts';
import type { Content } from '../../model/content.ts';
import type { Execution, Measurement } from '../../model/execution.ts';
import { wallLimitMs } from '../../model/judge-run.ts';
import type { Program } from '../../model/problem.ts';
import { sum } from '../../model/score.ts';
import type { Runner, RunnerJob } from '../../runner/runner.ts';
import { SCRATCH_BYTES } from '../../runner/scratch.ts';
import { type Invocation, overrunFactor } from '../executor.ts';
import type { LocalContext } from './context.ts';
import { assertNeedsNoTmp, checkInheritedLimits } from './machine-limits.ts';
import { keepEnds, readEnds, takeOutput } from './output.ts';
import type { LocalToolchain } from './toolchains.ts';
import { removeFiles, type WorkDir } from './work-dir.ts';

type RunDetails = Pick<Execution, 'stderr' | 'crash' | 'files'>;

/** One program with the files that it needs for one run. */
export interface PreparedRun {
  readonly stdio: RunnerJob['stdio'];
  jobFor(runner: Runner, alone: boolean, extraWallMs?: number): RunnerJob;
  readDetails(run: Measurement, stdoutBytes: number): RunDetails;
  readWholeStderr(run: Measurement): Buffer;
  /** Removes the run's files, except stdout, which belongs to the execution. */
  clear(): void;
}

const EXCEPTION_LENGTH = 300;

export async function prepareRun(
  context: LocalContext,
  invocation: Invocation,
  input = contentOf(''),
): Promise<PreparedRun> {
  const { workDir } = context;
  const { program, limits, args = [], files, collect = [], isSolution } = invocation;
  const toolchain = await context.toolchainOf(program.language);
  await toolchain.prepareRuns?.();
  const folder = workDir.folderOf(program);
  const stdio = workDir.createStdio(input);
  const cwd = files && createCwd(workDir, files, collect);
  // Solutions written for online judges open a relative dev/stdin.
  if (cwd && isSolution && !existsSync(join(cwd, 'dev'))) symlinkSync('/dev', join(cwd, 'dev'));
  const givenBytes = sum(Object.values(files ?? {}).map(({ sizeBytes }) => sizeBytes));
  return {
    stdio,
    jobFor({ scratch }, alone, extraWallMs = 0) {
      const confineTo = context.runtimesConfine ? { writable: cwd ?? scratch } : undefined;
      const { argv, env } = toolchain.command({ program, folder, memoryBytes: limits.memoryBytes, confineTo });
      return {
        argv: [...argv, ...args],
        env: withUserVariables(env, toolchain.env),
        folder: cwd,
        folderBytes: isSolution ? SCRATCH_BYTES + givenBytes : undefined,
        stdio,
        readable: [...toolchain.readable.run, folder],
        mayStartProcesses: false,
        limits: { ...limits, cpuMs: limits.cpuMs * overrunFactor(alone), wallMs: wallLimitMs(limits) + extraWallMs },
      };
    },
    readDetails(run, stdoutBytes) {
      const stderr = run.outputBytes > stdoutBytes ? readEnds(stdio.stderr).replaceAll(`${folder}/`, '') : '';
      const found = diagnose(stderr, run, program, toolchain);
      if ((context.lacksTmp || isSolution) && found.crash) assertNeedsNoTmp(program, stderr);
      const hint = checkInheritedLimits(context.inherited, limits, { ...run, crash: found.crash, stderr });
      return {
        ...found,
        ...(hint && { crash: { ...found.crash, hint } }),
        ...(cwd && { files: takeFiles(workDir, cwd, collect) }),
      };
    },
    readWholeStderr(run) {
      const bytes = existsSync(stdio.stderr) ? readFileSync(stdio.stderr) : Buffer.alloc(0);
      if (run.exitCode === 0 || run.stoppedFor !== null || !isUtf8(bytes)) return bytes;
      const text = bytes.toString().replaceAll(`${folder}/`, '');
      const { crash, stderr = text } = toolchain.explain(text, program, run);
      // The explanation of a full heap drops what the program itself printed.
      return Buffer.from(crash.outOfHeap ? text : stderr);
    },
    clear() {
      removeFiles(stdio.stdin, stdio.stderr);
      if (cwd) removeTree(cwd);
    },
  };
}

/** The user's variables win, but a search path keeps the program's own folders in front. */
export function withUserVariables(own: Command['env'] = {}, theirs: LocalToolchain['env']): RunnerJob['env'] {
  const joined = Object.entries(theirs).map(([name, value]) => {
    return [name, name.endsWith('PATH') && own[name] ? `${own[name]}:${value}` : value];
  });
  return { ...own, ...Object.fromEntries(joined) };
}

/** Makes a working folder that no other program may read. */
function createCwd(workDir: WorkDir, files: Readonly<Record<string, Content>>, collect: readonly string[]): string {
  const cwd = workDir.createFolder('cwd', files);
  for (const name of collect) {
    if (!isWithin(join(cwd, name), cwd)) throw new MessageError(PROBLEM_FAULTS.outsideFolder({ name }));
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
  }
  return cwd;
}

/** Collects only regular files, and follows no link, because the judge can read more than the program could. */
function takeFiles(workDir: WorkDir, cwd: string, names: readonly string[]): Record<string, Content> {
  const realCwd = realPathOf(cwd) ?? cwd;
  const taken = names.flatMap((name): [string, Content][] => {
    const path = join(realCwd, name);
    const stats = realPathOf(path) === path ? lstatSync(path) : undefined;
    if (!stats?.isFile()) return [];
    const kept = workDir.freshPath('kept');
    renameSync(path, kept);
    chmodSync(kept, 0o600);
    return [[name, takeOutput(kept, stats.size)]];
  });
  return Object.fromEntries(taken);
}

function diagnose(stderr: string, run: Measurement, program: Program, toolchain: LocalToolchain): RunDetails {
  if (run.exitCode === 0 || run.stoppedFor !== null) return { stderr: keepEnds(stderr) };
  const { crash, stderr: restated = stderr } = toolchain.explain(stderr, program, run);
  const exception = crash.exception && keepEnds(crash.exception, EXCEPTION_LENGTH / 2).replaceAll('\n', ' ');
  return {
    stderr: keepEnds(restated),
    crash: {
      ...crash,
      exception,
      restated: crash.restated && mapTexts(crash.restated, () => exception ?? ''),
      hint: crash.hint ?? hintForCrash(stderr),
    },
  };
}
