import { join } from 'node:path';
import type { LanguageSettings } from '../../model/settings.ts';
import type { BuildContext, ServerCommand, ToolResult } from '../language.ts';
import CompileServer from './CompileServer.java?text';
import { flagsToLoad, javacArchiveOf } from './class-archive.ts';
import { JVM_FLAGS, throughJavac } from './flags.ts';

const JAVAC_FLAGS = [...JVM_FLAGS, '-XX:TieredStopAtLevel=1', '-Xmx768m'];
/** The server's heap is smaller, so it builds nothing that javac lacks the memory for. */
const SERVER_HEAP = '-Xmx256m';
const SERVER_SOURCE = 'CompileServer.java';
/** Matches the flags that only javac's launcher understands, or that make javac run other code. */
const NOT_SERVED = /^(-J|@|--?proc|-Xplugin)|\*/;
/** The output starts with a place in a source, and ends with the count that javac prints only if it ran to its end. */
const ONLY_SOURCE_ERRORS = /^\.java\/.*\n\d+ errors?\n(?:\d+ warnings?\n)?$/s;

export type RunJavac = (context: BuildContext, options: readonly string[]) => Promise<ToolResult>;

/** Runs javac in a JVM that stays for many builds, or else in a new one, with a class-data archive if one is prepared. */
export function createJavac(home: string, { flags = [], env }: LanguageSettings): RunJavac {
  const file = javacArchiveOf(home, JAVAC_FLAGS);
  const serverWith = (more: readonly string[]): string[] => [
    ...[join(home, 'bin/java'), ...JAVAC_FLAGS, ...more],
    ...[SERVER_HEAP, `-Dapplication.home=${home}`, SERVER_SOURCE],
  ];
  const server: ServerCommand = {
    argv: serverWith([]),
    faster: { file, argvWith: (path) => serverWith(flagsToLoad(path)) },
    files: { [SERVER_SOURCE]: CompileServer },
  };
  const isServed = Object.keys(env ?? {}).length === 0 && !flags.some((flag) => NOT_SERVED.test(flag));
  return ({ run }, options) => {
    const javacWith = (more: readonly string[]): string[] => [
      join(home, 'bin/javac'),
      ...throughJavac([...JAVAC_FLAGS, ...more]),
      ...options,
    ];
    return run({
      argv: javacWith([]),
      faster: { file, argvWith: (path) => javacWith(flagsToLoad(path)), finalFailure: ONLY_SOURCE_ERRORS },
      ...(isServed && { served: { server, args: options } }),
    });
  };
}
