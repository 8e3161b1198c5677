import { bytesOf } from '../../files/content.ts';
import { HINTS } from '../../messages/cases.ts';
import type { Crash } from '../../model/execution.ts';
import type { Program } from '../../model/problem.ts';
import type { CrashReport } from '../language.ts';

/** A program that holds more than the solution has this file. It names the entry's copy and the provided files. */
export const NAMES_FILE = '.judge/names.json';

const HIDDEN_FRAME = /^[ |]*File "<(?:judge|driver|frozen importlib\._bootstrap)>", line .*\n/gm;

export function explainPythonCrash(raw: string, program: Program): CrashReport {
  const names = program.files[NAMES_FILE];
  const { main, provided }: { main: string; provided: readonly string[] } = names
    ? JSON.parse(bytesOf(names).toString())
    : { main: program.main, provided: [] };
  const stderr = raw.replaceAll(`"${main}"`, `"${program.entry}"`);
  return { stderr: stderr.replace(HIDDEN_FRAME, ''), crash: explainTraceback(stderr, program, provided) };
}

export function explainTraceback(stderr: string, { entry, files }: Program, provided: readonly string[] = []): Crash {
  const traceback = stderr.slice(stderr.lastIndexOf('Traceback (most recent call last):'));
  const exception = /^ .*\n([A-Za-z_][\w.]*(?::.*)?)$/m.exec(traceback)?.[1];
  if (!exception) return { exception: /^ {2}\| (\w*ExceptionGroup: .*)/m.exec(stderr)?.[1] };
  const frames = [...traceback.matchAll(/^ {2}File "(.+)", line (\d+)/gm)];
  const [, file, line] =
    frames.findLast(([, path = '']) => path === entry || (Object.hasOwn(files, path) && !provided.includes(path))) ??
    [];
  return {
    exception,
    location: file ? { file, line: Number(line) } : undefined,
    outOfHeap: exception.startsWith('MemoryError'),
    hint: exception.startsWith('RecursionError') ? HINTS.recursionLimit() : undefined,
  };
}
