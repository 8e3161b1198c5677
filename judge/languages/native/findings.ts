// Reads the report of a sanitizer or of runtime/trace.c: what went wrong, and on which line of the solution.
import { posix } from 'node:path';
import { bytesOf } from '../../files/content.ts';
import type { Message } from '../../messages/message.ts';
import { NATIVE_CAUSES } from '../../messages/native.ts';
import type { Crash, SourceLine } from '../../model/execution.ts';
import type { Program } from '../../model/problem.ts';
import { findSanitizerReport } from '../../model/sanitizer.ts';
import { findLines } from './line-table.ts';

const TRACE_START = '==judge== crash: ';
const BARE_FRAME = /^( +#\d+ 0x[0-9a-f]+) +\((?:[^()\n]{0,1000}\/)?main\+0x([0-9a-f]+)\).*/gm;
const FRAME = /^ +#\d+ 0x[0-9a-f]+ in (.{1,2000}?):(\d+)(?::\d+)?$/gm;
/** A frame has its function before its file, and both may hold spaces. */
const FUNCTION = /^(?:.* (?=\.{0,2}\/)|.*\)(?: const)? |\S+ )/;
const UNDEFINED = /^([^\n:]{1,300}):(\d+):\d+: runtime error: (.*)/;
const MAX_FRAMES = 400;

/** The first pattern that matches a report's start gives its cause. */
const CAUSES: readonly (readonly [RegExp, () => Message])[] = [
  [/LeakSanitizer/, NATIVE_CAUSES.leak],
  [/stack-overflow/, NATIVE_CAUSES.stack],
  [/use-after-free/, NATIVE_CAUSES.freed],
  [/use-after-(?:return|scope)/, NATIVE_CAUSES.ended],
  [/double-free|not malloc|alloc-dealloc-mismatch/, NATIVE_CAUSES.badFree],
  [/buffer-(?:over|under)flow|out of bounds|insufficient space/, NATIVE_CAUSES.overrun],
  [/null|zero page/, NATIVE_CAUSES.nullPointer],
  [/division by zero|FPE/, NATIVE_CAUSES.division],
  [/integer overflow/, NATIVE_CAUSES.overflow],
  [/SEGV/, NATIVE_CAUSES.badAddress],
];

/** Writes the file and the line into each frame that has only an address. */
export function nameFrames(stderr: string, program: Program): string {
  const offsets = new Set([...stderr.matchAll(BARE_FRAME)].map(([, , hex = '']) => Number.parseInt(hex, 16)));
  const executable = offsets.size > 0 && program.files[program.main];
  if (!executable) return stderr;
  const lines = findLines(bytesOf(executable), [...offsets].slice(0, MAX_FRAMES));
  return stderr.replace(BARE_FRAME, (whole, start: string, hex: string) => {
    const place = lines.get(Number.parseInt(hex, 16));
    return place ? `${start} in ? ${place.file}:${place.line}` : whole;
  });
}

export function readFinding(stderr: string, { entry, libraries }: Program): Crash | undefined {
  const traceStart = stderr.lastIndexOf(TRACE_START);
  const start = traceStart < 0 ? findSanitizerReport(stderr) : traceStart;
  if (start < 0) return undefined;
  const report = stderr.slice(start);
  const [heading = ''] = report.split(/^ +#\d/m, 1);
  const [stack = ''] = report.slice(heading.length).split('\n\n', 1);
  const undefinedAt = UNDEFINED.exec(report);
  const frames = [...stack.matchAll(FRAME)].map(([, text = '', line]) => {
    return [text.endsWith(` ${entry}`) ? entry : text.replace(FUNCTION, ''), line];
  });
  const places = [...(undefinedAt ? [undefinedAt.slice(1)] : []), ...frames]
    .map(([file = '', line]) => ({ file: posix.normalize(file), line: Number(line) }))
    .filter(({ file }) => !/^[./]/.test(file));
  const own = places.filter(({ file }) => file === entry || !libraries.some((one) => file.startsWith(`${one}/`)));
  const cause = CAUSES.find(([pattern]) => pattern.test(undefinedAt?.[3] ?? heading))?.[1];
  const location = cause === NATIVE_CAUSES.stack ? recurringOf(own) : (own[0] ?? places[0]);
  // The rest of the heading holds addresses, which differ between machines.
  const kind = /Sanitizer: (?!ABRT)(?:attempting )?(detected memory leaks|[\w-]+)/.exec(heading)?.[1];
  const exception = undefinedAt?.[3]?.replace(/ 0x[0-9a-f]+/g, '') ?? kind;
  const hint = cause ?? (undefinedAt && NATIVE_CAUSES.undefinedBehaviour);
  return { ...(exception && { exception }), ...(location && { location }), ...(hint && { hint: hint() }) };
}

/** A stack may end in any call, but the call that recurs is the cause. */
function recurringOf(places: readonly SourceLine[]): SourceLine | undefined {
  const countOf = ({ file, line }: SourceLine): number =>
    places.filter((other) => other.file === file && other.line === line).length;
  const recurring = places.filter((place) => countOf(place) > 2);
  return recurring.sort((a, b) => a.line - b.line)[0] ?? places[0];
}
