import type { LanguageSettings } from '../../model/settings.ts';
import { MB } from '../../model/units.ts';

export const JVM_FLAGS = [
  ...['-XX:+UseSerialGC', '-XX:-UsePerfData', '-XX:ActiveProcessorCount=2'],
  // From JDK 19 each stream has its own encoding. On a Mac, the language comes from the user's preferences.
  ...['file', 'stdin', 'stdout', 'stderr'].map((name) => `-D${name}.encoding=UTF-8`),
  ...['-Duser.language=en', '-Duser.country=US'],
];
const JVM_OWN_MB = 32;
const MAX_STACK_MB = 1024;
/** Matches the flags that `java` takes and `javac` does not. */
const RUN_FLAG = /^-(Xss|Xm[xsn]\d|XX:|Xint$|D|(ea|da|enableassertions|disableassertions)(:|$))/;
const PREVIEW = '--enable-preview';
/** Each pair is a flag of the user's, and those of ours that would contradict it even if they came first. */
const CONFLICTS: readonly (readonly [RegExp, RegExp])[] = [
  [/^-XX:\+Use\w+GC$/, /^-XX:\+UseSerialGC/],
  [/^-Xmx|^-XX:MaxHeapSize/, /^-Xm[sn]/],
  [/^-XX:MaxRAM/, /^-Xm[xsn]/],
];

/**
 * Spares the JVM moving its class-data archive to a random address, which takes a tenth of a short run. JDK 17 and 21
 * behave the same either way. In JDK 25 it would change `Object.hashCode` in a program's own threads.
 */
export function startFlagsOf(version: string): string[] {
  return /^(17|21)\b/.test(version) ? ['-XX:+UnlockDiagnosticVMOptions', '-XX:ArchiveRelocationMode=0'] : [];
}

/** Writes flags of the JVM as javac takes them. */
export function throughJavac(jvmFlags: readonly string[]): string[] {
  return jvmFlags.map((flag) => `-J${flag}`);
}

export function compilerFlagsOf({ flags = [] }: LanguageSettings): string[] {
  return flags.filter((flag) => !RUN_FLAG.test(flag));
}

/** The user's flags come last, so they win. The JVM reads its variables before its command line, so they are repeated. */
export function runFlagsOf({ flags = [], env = {} }: LanguageSettings, memoryBytes: number): string[] {
  const inVariables = `${env.JAVA_TOOL_OPTIONS ?? ''} ${env.JDK_JAVA_OPTIONS ?? ''}`.replace(/\S*(["']).*?\1\S*/g, '');
  const theirs = [...inVariables.split(/\s+/), ...flags].filter((flag) => RUN_FLAG.test(flag) || flag === PREVIEW);
  // The working folder is the run's private scratch folder.
  const ours = [...JVM_FLAGS, ...memoryFlags(memoryBytes), '-Djava.io.tmpdir=.', '-DONLINE_JUDGE=1', '-DBOJ=1'];
  const dropped = CONFLICTS.filter(([given]) => theirs.some((flag) => given.test(flag)));
  return [...ours.filter((flag) => !dropped.some(([, own]) => own.test(flag))), ...theirs];
}

/**
 * Garbage counts as memory in use, and a full heap plus the JVM's own memory may pass the limit. So the heap starts at
 * half its size, and grows only as the live objects need. A small young generation leaves room for one large array.
 */
function memoryFlags(memoryBytes: number): string[] {
  const limit = Math.floor(memoryBytes / MB);
  const heap = Math.max(16, limit - JVM_OWN_MB - Math.floor(limit / 32));
  return [
    `-Xmx${heap}m`,
    `-Xms${Math.ceil(heap / 2)}m`,
    `-Xmn${Math.ceil(heap / 10)}m`,
    '-XX:MinHeapFreeRatio=20',
    '-XX:MaxHeapFreeRatio=25',
    // Java 8 lacks the next flag.
    '-XX:+IgnoreUnrecognizedVMOptions',
    '-XX:-ShrinkHeapInSteps',
    // By default, a full collection leaves some dead objects in place, and counts them as alive.
    '-XX:MarkSweepDeadRatio=0',
    `-Xss${Math.min(limit, MAX_STACK_MB)}m`,
  ];
}
