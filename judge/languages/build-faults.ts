/** What a tool that failed gives as the reason. `nothing` is what is left where a full disk swallowed its words. */
export type Blame =
  | { readonly on: 'source' | 'unknown' | 'nothing' }
  | { readonly on: 'disk' | 'file size' | 'resources' | 'signal'; readonly line: string };

/** A place in a source, as gcc, clang, javac, Python, rustc, tsc and esbuild give it. */
const PLACE = /:\d+(?::\d+)?: |\(\d+,\d+\): |^ *--> |^(?:✘|X) \[ERROR\] /g;
const LINK_ERROR = /undefined (reference|symbol)|multiple definition|duplicate symbol|relocation truncated/i;
/** The assembler complains of inline assembly, but also of an input that ends early because the compiler died. */
const ASSEMBLY_ERROR = /^\{standard input\}:\d+: /;
/** gcc and clang say where they were when they crashed. */
const PLACED_CRASH = /^[^:]*:\d+(:\d+)?: internal compiler error: |^\d+\.\t/;
const PLACED_IO_ERROR =
  /^[^:]*(:\d+:\d+: fatal error: |\.java:\d+: error: error (while writing|reading))|^\S \[ERROR\] Cannot read/;

/** What a compiler's driver adds after a part of it has given the reason. */
const CLOSING_WORDS =
  /^$|^collect2: error: ld returned|^\S+ error: \w+ command failed with exit|^compilation terminated/;

const NO_ROOM = 'No space left on device|Dis[ck] quota exceeded|Quota exceeded';
const TOO_LARGE = 'File too large';
const SHORTAGE = [
  'Cannot allocate memory|memory exhausted|out of memory|Resource temporarily unavailable',
  'Too many open files(?: in system)?|Input/output error|Read-only file system',
].join('|');
const SYSTEM_ERROR = endingIn(NO_ROOM, TOO_LARGE, SHORTAGE);

const SYMPTOMS = [
  ['disk', endingIn(NO_ROOM)],
  ['file size', endingIn(TOO_LARGE)],
  ['file size', /File ?size limit exceeded/],
  ['resources', endingIn(SHORTAGE)],
  ['resources', /out of memory allocating|^virtual memory exhausted|error while loading shared libraries/],
  ['resources', /insufficient memory for the Java|^Error occurred during initialization of VM|unable to create native/],
  ['signal', /signal terminated program|terminated with signal|unable to execute command|failed due to signal/],
  ['signal', /internal compiler error|frontend command failed|fatal error has been detected by the Java|\(signal: \d/],
] as const;

/**
 * A source can make a compiler print any words, as with `#error`, but only within a complaint about the source.
 * So one such complaint outweighs every sign of a machine's fault.
 */
export function assignBlame(output: string): Blame {
  const lines = output.split('\n').filter((line) => !ASSEMBLY_ERROR.test(line));
  if (lines.some(blamesSource)) return { on: 'source' };
  for (const [on, symptom] of SYMPTOMS) {
    const line = lines.find((one) => /^\S/.test(one) && symptom.test(one));
    if (line) return { on, line };
  }
  return { on: output.split('\n').every((line) => CLOSING_WORDS.test(line)) ? 'nothing' : 'unknown' };
}

function blamesSource(line: string): boolean {
  if (LINK_ERROR.test(line)) return true;
  const places = line.match(PLACE)?.length ?? 0;
  if (places !== 1) return places > 1;
  // Warnings and notes fail no build, nor do the lines of source and the headings that go with them.
  if (/:\d+: (warning|note| +(required|in|recursively))\b|^[ \d]*\|/.test(line) || PLACED_CRASH.test(line))
    return false;
  return !(PLACED_IO_ERROR.test(line) && SYSTEM_ERROR.test(line));
}

/** The system's words end a line, whereas a tool puts a source's words, such as a header's name, before its own. */
function endingIn(...errors: readonly string[]): RegExp {
  return new RegExp(String.raw`(?:: '?|\(|\] )(?:${errors.join('|')})(?:'|\)| \(os error \d+\)|\.)?$`, 'i');
}
