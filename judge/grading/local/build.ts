import { chmodSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { bytesOf, contentOf, contentOfFile } from '../../files/content.ts';
import { keyOf } from '../../files/hash.ts';
import { isWithin, realPathOf } from '../../files/paths.ts';
import { removeTree } from '../../files/temporary.ts';
import { decodeText } from '../../files/text.ts';
import { type BuildSite, CompileError, OUTPUT_FOLDER, type ToolOutcome } from '../../languages/language.ts';
import type { Content } from '../../model/content.ts';
import type { Measurement } from '../../model/execution.ts';
import type { Program, Source } from '../../model/problem.ts';
import { sum } from '../../model/score.ts';
import { formatBytes, formatTime, KB, MB } from '../../model/units.ts';
import type { Runner, RunnerJob } from '../../runner/runner.ts';
import type { Build, BuildJob } from '../executor.ts';
import { type Bench, removeFiles } from './bench.ts';
import type { Site } from './site.ts';
import type { LocalToolchain } from './toolchains.ts';

const BUILD_LIMITS = { cpuMs: 30_000, wallMs: 180_000, memoryBytes: 1024 * MB, outputBytes: 4 * MB };
const MAX_PROGRAM_BYTES = 256 * MB;
const TOOL_OUTPUT_BYTES = 64 * KB;
const MESSAGE_LENGTH = 4000;
/** How gcc, clang, ld and the JVM report that they, or a helper of theirs, were killed or found no memory or process. */
const STARVED =
  /^(?:[\w+.-]+: (?:fatal )?error: (?:Killed signal|unable to execute command: Killed|ld terminated with signal 9|.*(?:Resource temporarily unavailable|Cannot allocate memory))|# There is insufficient memory for the Java).*/m;

const proven = new WeakSet<LocalToolchain>();

export async function buildLocally(site: Site, job: BuildJob, signal: AbortSignal): Promise<Build> {
  const toolchain = await site.toolchainOf(job.source.language);
  const build = await buildWith(toolchain, site, job, signal);
  // A wrong flag or a half-installed compiler refuses every source, and must not pass for a student's CE.
  if ('compileError' in build && toolchain.echo && !proven.has(toolchain)) {
    const trial = await buildWith(toolchain, site, { ...job, source: toolchain.echo }, signal);
    if ('compileError' in trial) {
      const mend = `Check its installation, and languages.${job.source.language} in judge.yaml.`;
      throw new Error(`The compiler refuses even a sound program. ${mend}\n${trial.compileError}`);
    }
    site.bench.release(trial.program);
  }
  proven.add(toolchain);
  return build;
}

function buildWith(
  toolchain: LocalToolchain,
  site: Site,
  { source, typecheck }: BuildJob,
  signal: AbortSignal,
): Promise<Build> {
  return site.pool.use(false, signal, async ({ runner }) => {
    const texts = new Map(Object.entries(source.files).map(([path, file]) => [path, decodeText(bytesOf(file))]));
    const copies = Object.fromEntries([...texts].map(([path, text]) => [path, contentOf(text)]));
    const folder = site.bench.createFolder('build', copies);
    const run: BuildSite['run'] = ({ argv, env, readable = [] }) => {
      const tool = { argv, env: { ...env, ...toolchain.env }, readable: [...toolchain.readable.build, ...readable] };
      return runTool({ ...tool, folder }, runner, site.bench, signal);
    };
    const mayRead = site.runtimesConfine ? readerOf(folder, toolchain.readable.build) : undefined;
    try {
      mkdirSync(join(folder, OUTPUT_FOLDER));
      const main = await toolchain.build({ source, typecheck, folder, texts, mayRead, run });
      return { program: collectProgram(site.bench, join(folder, OUTPUT_FOLDER), source, main) };
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      return { compileError: shorten(error.message.replaceAll(`${folder}/`, '').trim()) };
    } finally {
      removeTree(folder);
    }
  });
}

function readerOf(folder: string, readable: readonly string[]): (path: string) => boolean {
  const allowed = [realPathOf(folder) ?? folder, ...readable];
  return (path) => {
    const real = realPathOf(resolve(folder, path));
    return real !== undefined && allowed.some((tree) => isWithin(real, tree));
  };
}

async function runTool(
  tool: Pick<RunnerJob, 'argv' | 'env' | 'readable' | 'folder'>,
  runner: Runner,
  bench: Bench,
  signal: AbortSignal,
): Promise<ToolOutcome> {
  const stdio = bench.createStdio(contentOf(''));
  try {
    const measurement = await runner.run({ ...tool, stdio, mayStartProcesses: true, limits: BUILD_LIMITS }, signal);
    assertWithinLimits(measurement);
    const printed = [stdio.stdout, stdio.stderr].map((path) => bytesOf(contentOfFile(path), 0, TOOL_OUTPUT_BYTES));
    const outcome = { ok: measurement.exitCode === 0, output: Buffer.concat(printed).toString() };
    const starved = outcome.ok ? undefined : STARVED.exec(outcome.output)?.[0];
    if (starved)
      throw new Error(`The machine could not run the compiler. Close other programs, or lower --jobs.\n${starved}`);
    return outcome;
  } finally {
    removeFiles(...Object.values(stdio));
  }
}

/** What a source makes the compiler use is the source's fault. A compiler that stalls or is killed is ours. */
function assertWithinLimits({ stoppedFor, signal }: Measurement): void {
  if (stoppedFor === 'cpu') throw new CompileError(`the build took more than ${formatTime(BUILD_LIMITS.cpuMs)}`);
  if (stoppedFor === 'memory' || stoppedFor === 'stack') {
    throw new CompileError(`the build took more than ${formatBytes(BUILD_LIMITS.memoryBytes)} of memory`);
  }
  if (stoppedFor === 'scratch') throw new CompileError('the build wrote too much: is a large array initialised?');
  if (stoppedFor === 'wall') throw new Error(`The compiler had not ended after ${formatTime(BUILD_LIMITS.wallMs)}.`);
  if (signal && stoppedFor !== 'output') throw new Error(`The compiler was ended by ${signal}.`);
}

function collectProgram(bench: Bench, output: string, source: Source, main: string): Program {
  const sizeBytes = sum(Object.values(filesIn(output)).map((file) => file.sizeBytes));
  if (sizeBytes > MAX_PROGRAM_BYTES) {
    throw new CompileError(`the program is over ${formatBytes(MAX_PROGRAM_BYTES)}: is a large array initialised?`);
  }
  const folder = bench.freshPath('program');
  renameSync(output, folder);
  // A confined linker cannot mark its own output as executable.
  for (const name of Object.keys(filesIn(folder))) chmodSync(join(folder, name), 0o755);
  const { language, entry, libraries } = source;
  const parts = { language, entry, main, libraries, files: filesIn(folder) };
  const program = { hash: keyOf(parts), ...parts };
  bench.adopt(program, folder);
  return program;
}

function filesIn(folder: string, prefix = ''): Record<string, Content> {
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  return Object.fromEntries(
    entries.flatMap((entry): [string, Content][] => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return Object.entries(filesIn(path, `${prefix}${entry.name}/`));
      return entry.isFile() ? [[prefix + entry.name, contentOfFile(path)]] : [];
    }),
  );
}

function shorten(message: string): string {
  return message.length > MESSAGE_LENGTH ? `${message.slice(0, MESSAGE_LENGTH)}…` : message;
}
