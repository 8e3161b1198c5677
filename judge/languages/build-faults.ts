/** The reason that a failed tool gives. `nothing` means that it printed none, as happens on a full disk. */
export type Blame =
  | { readonly on: 'source' | 'unknown' | 'nothing' }
  | { readonly on: 'disk' | 'file size' | 'resources' | 'signal'; readonly line: string };

/** Matches a place in a source, as gcc, clang, javac, Python, rustc, tsc and esbuild print it. */
const PLACE = /:\d+(?::\d+)?: |\(\d+,\d+\): |^ *--> |^(?:✘|X) \[ERROR\] /g;
const LINK_ERROR = /undefined (reference|symbol)|multiple definition|duplicate symbol|relocation truncated/i;
/** An assembler error proves nothing: the cause may be inline assembly, or a compiler that died in mid-output. */
const ASSEMBLY_ERROR = /^\{standard input\}:\d+: /;
/** A crash of gcc or clang also names a place in the source, although the source is not at fault. */
const PLACED_CRASH = /^[^:]*:\d+(:\d+)?: internal compiler error: |^\d+\.\t/;
const PLACED_IO_ERROR =
  /^[^:]*(:\d+:\d+: fatal error: |\.java:\d+: error: error (while writing|reading))|^\S \[ERROR\] Cannot read/;

/** Matches the lines that a compiler adds after one of its parts has printed the real reason. */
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
 * Decides whether the source or the machine made a build fail. A source can make a compiler print any text, as with
 * `#error`, but only inside an error about the source. So one such error outweighs every sign of a machine's fault.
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
  // Warnings and notes do not fail a build. Neither do the source lines and headings that come with them.
  if (/:\d+: (warning|note| +(required|in|recursively))\b|^[ \d]*\|/.test(line) || PLACED_CRASH.test(line))
    return false;
  return !(PLACED_IO_ERROR.test(line) && SYSTEM_ERROR.test(line));
}

/** Matches a system error at the end of a line. Text from a source, such as a header's name, is never last. */
function endingIn(...errors: readonly string[]): RegExp {
  return new RegExp(String.raw`(?:: '?|\(|\] )(?:${errors.join('|')})(?:'|\)| \(os error \d+\)|\.)?$`, 'i');
}
