import { dirname, join } from 'node:path';
import { findExecutable } from '../files/paths.ts';

const PROBE_TIMEOUT_MS = 60_000;

/** The path of the first of `commands` that is installed. */
export function requireCommand(commands: readonly string[], installHint: string): string {
  const path = commands.map(findExecutable).find(Boolean);
  if (!path) throw new Error(`${commands[0]} was not found. ${installHint}`);
  return path;
}

/** Asks a toolchain about itself, in the user's own environment, where a version manager's shim works. */
export async function ask(argv: readonly string[], installHint: string): Promise<{ stdout: string; all: string }> {
  const { execa } = await import('execa');
  const [command = '', ...args] = argv;
  const { failed, stdout, stderr, shortMessage } = await execa(command, args, {
    env: { LC_ALL: 'C.UTF-8' },
    stdin: 'ignore',
    reject: false,
    timeout: PROBE_TIMEOUT_MS,
  });
  if (failed) throw new Error(`${command} does not work (${stderr?.split('\n')[0] || shortMessage}). ${installHint}`);
  return { stdout, all: `${stdout}\n${stderr}`.trim() };
}

/** Where a tool at `<prefix>/bin/tool` keeps its parts. Never the prefix itself, which may be `/usr` or a home. */
export function partsBeside(executable: string, folders: readonly string[]): string[] {
  return folders.map((folder) => join(dirname(dirname(executable)), folder));
}

const TOOL_FOLDERS = ['bin', 'lib', 'lib64', 'libexec', 'include'];

/** What a compiler needs: its own parts, and the system's assembler, linker and headers. */
export function compilerPaths(compiler: string): string[] {
  const executables = [compiler, '/bin/cc', '/usr/bin/cc', '/usr/local/bin/cc'];
  return [dirname(compiler), ...executables.flatMap((executable) => partsBeside(executable, TOOL_FOLDERS))];
}

export function searchPathFor(tool: string): string {
  return `${dirname(tool)}:/usr/local/bin:/usr/bin:/bin`;
}
