import { createServer } from 'node:net';
import { findExecutable } from '../files/paths.ts';
import { InputError } from '../model/diagnostic.ts';
import type { Program, Source } from '../model/problem.ts';

export const LOOPBACK = '127.0.0.1';

/** A built program, and the command that would start it without a debugger. */
export interface DebugTarget {
  readonly source: Source;
  readonly program: Program;
  readonly argv: readonly string[];
  /** The arguments that the case gives to the program. */
  readonly args: readonly string[];
  /** The folder that holds the program's files. They may be changed. */
  readonly folder: string;
  /** An empty folder for the debugger's own files. */
  readonly scratch: string;
  readonly inputPath: string;
  /** The user's own path for each file of the source. */
  readonly originals: ReadonlyMap<string, string>;
}

export interface DebugPlan {
  /** What the user does next. */
  readonly advice: string;
  /** The program, which gets the input as its stdin. */
  readonly program?: readonly string[];
  /** The debugger, which gets the terminal. */
  readonly debugger?: readonly string[];
  /** The debugger starts once the program has printed `listening`, and is given `commands` at its first `prompt`. */
  readonly attach?: { readonly listening: RegExp; readonly prompt: RegExp; readonly commands: string };
}

export type Debugger = (target: DebugTarget) => DebugPlan | Promise<DebugPlan>;

export function requireDebugger(command: string, fix: string): string {
  const path = findExecutable(command);
  if (!path) throw new InputError(`--debug needs ${command}, which was not found. ${fix}`);
  return path;
}

/** Gives the wanted port if it is free, and otherwise any free one. */
export function findPort(wanted = 0): Promise<number> {
  return new Promise((resolve, reject) => {
    const server = createServer();
    server.on('error', (error) => (wanted === 0 ? reject(error) : resolve(findPort())));
    server.listen(wanted, LOOPBACK, () => {
      const { port } = server.address() as { port: number };
      server.close(() => resolve(port));
    });
  });
}
