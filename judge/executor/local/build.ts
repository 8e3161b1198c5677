import { chmodSync, lstatSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { bytesOf, contentOf, contentOfFile, writeContent } from '../../files/content.ts';
import { keyOf } from '../../files/hash.ts';
import { isWithin, realPathOf } from '../../files/paths.ts';
import { removeTree } from '../../files/temporary.ts';
import { decodeText } from '../../files/text.ts';
import { type BuildContext, CompileError, OUTPUT_FOLDER } from '../../languages/language.ts';
import { BUILD_ERRORS, BUILD_FAULTS } from '../../messages/builds.ts';
import { MessageError } from '../../messages/error.ts';
import { mapTexts, trimMessage } from '../../messages/message.ts';
import { clipMessage } from '../../messages/words.ts';
import type { Content } from '../../model/content.ts';
import type { Program, Source } from '../../model/problem.ts';
import { sum } from '../../model/score.ts';
import { formatBytes, MB } from '../../model/units.ts';
import type { Build, BuildJob } from '../executor.ts';
import { runTool } from './build-tool.ts';
import type { LocalContext } from './context.ts';
import type { ServerTools } from './tool-servers.ts';
import type { LocalToolchain } from './toolchains.ts';
import type { WorkDir } from './work-dir.ts';

const MAX_PROGRAM_BYTES = 256 * MB;
const MESSAGE_LENGTH = 4000;

export async function buildLocally(context: LocalContext, job: BuildJob, signal: AbortSignal): Promise<Build> {
  const toolchain = await context.toolchainOf(job.source.language);
  const build = await buildWith(toolchain, context, job, signal);
  // A wrong flag or a half-installed compiler refuses every source, and must not pass for a student's CE.
  // The echo program is built after every CE, because the machine may have stopped working since the last one.
  if ('compileError' in build && toolchain.echo) {
    const echoBuild = await buildWith(toolchain, context, { ...job, source: toolchain.echo }, signal);
    if ('compileError' in echoBuild) {
      throw new MessageError(
        BUILD_FAULTS.refusesAll({ language: job.source.language, errors: echoBuild.compileError }),
      );
    }
    context.workDir.release(echoBuild.program);
  }
  return build;
}

function buildWith(
  toolchain: LocalToolchain,
  context: LocalContext,
  { source, typecheck, quick }: BuildJob,
  signal: AbortSignal,
): Promise<Build> {
  return context.pool.use(false, signal, async ({ runner }) => {
    const texts = new Map(Object.entries(source.files).map(([path, file]) => [path, decodeText(bytesOf(file))]));
    const copies = Object.fromEntries([...texts].map(([path, text]) => [path, contentOf(text)]));
    const folder = context.workDir.createFolder('build', copies);
    const tools: ServerTools = {
      identity: toolchain.identity,
      signal,
      toolOf: (cwd, { argv, env, readable = [] }) => ({
        argv,
        env: { ...env, ...toolchain.env },
        readable: [...toolchain.readable.build, ...readable],
        folder: cwd,
      }),
      runIn: (cwd, command) => runTool(tools.toolOf(cwd, command), runner, context, signal),
    };
    const run: BuildContext['run'] = async ({ served, ...command }) => {
      if (served && (await context.servers?.run(tools, folder, served))) return { ok: true, output: '' };
      return context.preparedFiles.run(tools, folder, command);
    };
    const mayRead = context.runtimesConfine ? readerOf(folder, toolchain.readable.build) : undefined;
    try {
      mkdirSync(join(folder, OUTPUT_FOLDER));
      let warnings: Program['warnings'];
      const warn: BuildContext['warn'] = (found) => {
        warnings = found.length > 0 ? found : undefined;
      };
      const main = await toolchain.build({ source, typecheck, quick, folder, texts, mayRead, run, warn });
      copyDataFiles(source, join(folder, OUTPUT_FOLDER));
      return { program: collectProgram(context.workDir, join(folder, OUTPUT_FOLDER), source, main, warnings) };
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      const message = mapTexts(error.data, (text) => text.replaceAll(`${folder}/`, ''));
      return { compileError: clipMessage(trimMessage(message), MESSAGE_LENGTH) };
    } finally {
      removeTree(folder);
    }
  });
}

/** A program looks for a file beside itself, which is at the top of its folder or where its entry was. */
function copyDataFiles({ dataFiles = {}, entry }: Source, output: string): void {
  for (const folder of new Set([output, join(output, dirname(entry))])) {
    for (const [name, content] of Object.entries(dataFiles)) {
      const path = join(folder, name);
      const isFree = realPathOf(folder) === folder && !lstatSync(path, { throwIfNoEntry: false });
      if (!isFree || !isWithin(path, output)) continue;
      // A suite's data may lie in a subfolder. A link that the build made is never followed.
      let parent = folder;
      for (const part of name.split('/').slice(0, -1)) {
        if (realPathOf(parent) !== parent) break;
        parent = join(parent, part);
        if (!lstatSync(parent, { throwIfNoEntry: false })) mkdirSync(parent);
      }
      if (realPathOf(dirname(path)) === dirname(path)) writeContent(path, content);
    }
  }
}

function readerOf(folder: string, readable: readonly string[]): (path: string) => boolean {
  const allowed = [realPathOf(folder) ?? folder, ...readable];
  return (path) => {
    const real = realPathOf(resolve(folder, path));
    return real !== undefined && allowed.some((tree) => isWithin(real, tree));
  };
}

function collectProgram(
  workDir: WorkDir,
  output: string,
  source: Source,
  main: string,
  warnings: Program['warnings'],
): Program {
  const sizeBytes = sum(Object.values(filesIn(output)).map((file) => file.sizeBytes));
  if (sizeBytes > MAX_PROGRAM_BYTES) {
    throw new CompileError(BUILD_ERRORS.tooLarge({ limit: formatBytes(MAX_PROGRAM_BYTES) }));
  }
  const folder = workDir.freshPath('program');
  renameSync(output, folder);
  // A confined linker cannot mark its own output as executable.
  for (const name of Object.keys(filesIn(folder))) chmodSync(join(folder, name), 0o755);
  const { language, entry, libraries } = source;
  const marks = source.callee && { marksResults: true };
  const parts = { language, entry, main, libraries, files: filesIn(folder), ...marks };
  const program = { hash: keyOf(parts), ...parts, ...(warnings && { warnings }) };
  workDir.setFolder(program, folder);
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
