import { ENDINGS } from '../../messages/cases.ts';
import type { Message } from '../../messages/message.ts';
import { NATIVE_CAUSES } from '../../messages/native.ts';
import { word } from '../../messages/words.ts';
import type { Crash, Measurement } from '../../model/execution.ts';
import type { Program } from '../../model/problem.ts';
import { DRIVER_FOLDER, restoreSolutionPaths } from '../driver-files.ts';
import type { CrashReport } from '../language.ts';
import { nameFrames, readFinding } from './findings.ts';

// To match in linear time, each pattern starts at a fixed text or a line's start, and bounds its open parts.
/** These match an uncaught exception, as libstdc++ and libc++ print it. */
const THROWN = [
  /terminate called after throwing an instance of '(?<type>.{1,1000})'\n(?: *what\(\): *(?<what>.*))?/,
  /terminating (?:with|due to) uncaught exception of type (?<type>.+?)(?:: (?<what>.*))?$/m,
];
/** These match a failed assertion, as glibc, macOS and musl print it. */
const ASSERTED = [
  /^main: (?<file>[^:\n]{1,300}):(?<line>\d+): (?=(?<place>.*?Assertion `))\k<place>(?<condition>.*)' failed/m,
  /^Assertion failed: \((?<condition>.*)\), function [^,\n]{1,300}, file (?<file>[^,\n]{1,300}), line (?<line>\d+)/m,
  /^Assertion failed: (?<condition>.*) \((?<file>[^:\n]{1,300}): [^:\n]{1,300}: (?<line>\d+)\)$/m,
];

/** A sanitizer's frame names its file by the temporary folder in which it was built. */
const BUILD_FOLDER_IN_FRAME = /^( +#\d+ 0x[0-9a-f]+ in [^/\n]{1,2000} )\/.{1,300}\/build-\d+\//gm;

/** glibc prints these when its heap is broken, and libstdc++ when an index is out of range. */
const BROKEN_HEAP = /^(?:free|malloc|realloc|munmap_chunk)\(\): |^double free or corruption|^corrupted /m;
const BAD_INDEX =
  /Assertion '__(?:n|pos) <=? (?:this->)?size\(\)' failed|stack smashing detected|buffer overflow detected/;

function guessCause(stderr: string, signal: string | null): Message | undefined {
  if (signal === 'SIGFPE') return NATIVE_CAUSES.division();
  if (signal === 'SIGSEGV' || signal === 'SIGBUS') return NATIVE_CAUSES.badAddress();
  if (BROKEN_HEAP.test(stderr)) return NATIVE_CAUSES.badFree();
  if (BAD_INDEX.test(stderr)) return NATIVE_CAUSES.overrun();
  return THROWN.some((pattern) => pattern.test(stderr)) ? NATIVE_CAUSES.uncaught() : undefined;
}

export function explainNativeCrash(raw: string, program: Program, { signal }: Measurement): CrashReport {
  const stderr = restoreSolutionPaths(nameFrames(raw, program).replace(BUILD_FOLDER_IN_FRAME, '$1'));
  const finding = readFinding(stderr, program);
  const crash = { ...(finding && { hint: guessCause(stderr, signal) }), ...finding, ...explainAbort(stderr) };
  if (!crash.location?.file.startsWith(`${DRIVER_FOLDER}/`)) return { stderr, crash };
  // A failed assertion quotes its source.
  const restated = ENDINGS.driverAssertion();
  const exception = word(restated);
  const lines = stderr.split('\n').map((line) => (line.includes(`${DRIVER_FOLDER}/`) ? exception : line));
  return { stderr: lines.join('\n'), crash: { exception, restated } };
}

export function explainAbort(stderr: string): Crash {
  const firstOf = (patterns: readonly RegExp[]): Record<string, string | undefined> =>
    patterns.map((pattern) => pattern.exec(stderr)?.groups).find(Boolean) ?? {};
  const { type, what } = firstOf(THROWN);
  if (type) return { exception: what ? `${type}: ${what}` : type, outOfHeap: type === 'std::bad_alloc' };
  const { file, line, condition } = firstOf(ASSERTED);
  return file ? { exception: `Assertion \`${condition}' failed`, location: { file, line: Number(line) } } : {};
}
