import { execFile } from 'node:child_process';
import { dirname, join } from 'node:path';
import { findExecutable } from '../files/paths.ts';
import { MessageError } from '../messages/error.ts';
import { TOOLCHAINS } from '../messages/machine.ts';
import type { Message } from '../messages/message.ts';
import { joinParts } from '../messages/message.ts';
import { readInheritedLimits } from '../runner/inherited-limits.ts';

const LIMITED = TOOLCHAINS.starved();
const PROBE_TIMEOUT_MS = 60_000;

/** Returns the path of the first of `commands` that is installed. */
export function requireCommand(commands: readonly string[], installHint: Message): string {
  const path = commands.map(findExecutable).find(Boolean);
  if (!path) throw new MessageError(TOOLCHAINS.notFound({ command: String(commands[0]), installHint }));
  return path;
}

/** Asks a toolchain about itself, in the user's own environment, where a version manager's shim works. */
export function ask(
  argv: readonly string[],
  installHint: Message,
  env: NodeJS.ProcessEnv = {},
): Promise<{ stdout: string; all: string }> {
  const [command = '', ...args] = argv;
  const options = { env: { ...process.env, ...env, LC_ALL: 'C.UTF-8' }, timeout: PROBE_TIMEOUT_MS };
  return new Promise((resolve, reject) => {
    // This avoids execa, because loading it would slow a run that finds everything in the cache.
    const { stdin } = execFile(command, args, options, (error, stdout, stderr) => {
      if (!error) return resolve({ stdout: stdout.trimEnd(), all: `${stdout}\n${stderr}`.trim() });
      if (error.code === 'ENOENT') return reject(new MessageError(TOOLCHAINS.notFound({ command, installHint })));
      const mayBeStarved = readInheritedLimits().perProcess.addressBytes < Infinity;
      const advice = joinParts([mayBeStarved && LIMITED, installHint], ' ');
      reject(
        new MessageError(TOOLCHAINS.broken({ command, said: firstLine(stderr || error.message), installHint: advice })),
      );
    });
    stdin?.end();
  });
}

/** Tries the user's flags once. If the interpreter refused them later, every solution would get an RE. */
export async function tryFlags(
  interpreter: string,
  flags: readonly string[] | undefined,
  idle: readonly string[],
): Promise<void> {
  if (flags) await ask([interpreter, ...flags, ...idle], TOOLCHAINS.fixFlags());
}

function firstLine(text: string): string {
  return text.trim().split('\n', 1).join();
}

/** Lists subfolders of the prefix of `<prefix>/bin/tool`. The whole prefix is unsafe: it may be `/usr` or a home. */
export function partsBeside(executable: string, folders: readonly string[]): string[] {
  return folders.map((folder) => join(dirname(dirname(executable)), folder));
}

const TOOL_FOLDERS = ['bin', 'lib', 'lib64', 'libexec', 'include'];

/** Lists what a compiler must read: its own parts, and the system's assembler, linker and headers. */
export function compilerPaths(compiler: string): string[] {
  const executables = [compiler, '/bin/cc', '/usr/bin/cc', '/usr/local/bin/cc'];
  return [dirname(compiler), ...executables.flatMap((executable) => partsBeside(executable, TOOL_FOLDERS))];
}

export function searchPathFor(tool: string): string {
  return `${dirname(tool)}:/usr/local/bin:/usr/bin:/bin`;
}
