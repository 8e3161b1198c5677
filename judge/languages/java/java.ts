import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { codeOf } from '../../files/code.ts';
import { bytesOf } from '../../files/content.ts';
import type { Crash } from '../../model/execution.ts';
import type { Program } from '../../model/problem.ts';
import type { LanguageSettings } from '../../model/settings.ts';
import { MB } from '../../model/units.ts';
import { USUAL_IMPORTS, USUAL_MAIN, WORD } from '../imports.ts';
import type { BuiltInLanguage, Toolchain } from '../language.ts';
import { ask, partsBeside, requireCommand } from '../probe.ts';
import { compileJava, RENAMED_SOURCES } from './build.ts';
import { createHarness } from './calls.ts';
import { createJavac, type RunJavac } from './class-archive.ts';

export const java: BuiltInLanguage = {
  id: 'java',
  extensions: ['.java'],
  companions: [],
  imports: { ...USUAL_IMPORTS, style: 'classes', namesIn: (text) => codeOf(text).match(WORD) ?? [] },
  mainPattern: USUAL_MAIN,
  speedRank: 4,
  syntax: 'c',
  grammar: 'java',
  bojAllowances: { java: { timeFactor: 2, extraMs: 1000, memoryFactor: 2, extraBytes: 16 * MB } },
  echo: 'class Echo { public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).nextLine()); } }\n',
  callsFunctions: true,
  locate,
};

const INSTALL_HINT = 'Install a JDK: `apt install default-jdk`, or `brew install openjdk` on macOS.';
const JVM_FLAGS = ['-XX:+UseSerialGC', '-XX:-UsePerfData', '-XX:ActiveProcessorCount=2', '-Dfile.encoding=UTF-8'];
/** From Java 18, reflection otherwise starts by generating code, which takes longer than a trivial case. */
const HARNESS_FLAGS = ['-Djdk.reflect.useNativeAccessorOnly=true'];
const JVM_OWN_MB = 32;
const MAX_STACK_MB = 1024;

async function locate(settings: LanguageSettings): Promise<Toolchain> {
  const found = requireCommand([settings.command ?? 'java'], INSTALL_HINT);
  const { all } = await ask([found, '-XshowSettings:properties', '-version'], INSTALL_HINT);
  const property = (name: string): string => new RegExp(`${name} = (.+)`).exec(all)?.[1] ?? '';
  const home = property('java.home').replace(/\/jre$/, '');
  const javac = join(home, 'bin/javac');
  if (!existsSync(javac)) throw new Error(`${home} can run Java but has no javac. ${INSTALL_HINT}`);
  // Distributions link the JDK's configuration into /etc; conda keeps its libraries two folders above it.
  const configuration = readdirSync('/etc').filter((name) => /^(java|crypto-policies)/.test(name));
  const readable = [
    join(home, 'bin/java'),
    javac,
    ...partsBeside(javac, ['bin', 'lib', 'conf', 'jre', 'release']),
    ...(home.endsWith('/lib/jvm') ? [join(home, '..')] : []),
    ...configuration.map((name) => join('/etc', name)),
  ];
  const runJavac = createJavac(home, [...JVM_FLAGS, '-XX:TieredStopAtLevel=1', '-Xmx768m']);
  const withUserFlags: RunJavac = (context, options) => runJavac(context, [...(settings.flags ?? []), ...options]);
  const addHarness = createHarness(runJavac);
  return {
    version: `Java ${property('java.version')}`,
    identity: [home, property('java.runtime.version'), settings.flags],
    readable: { build: readable, run: readable },
    build: (context) => compileJava(context, withUserFlags, addHarness),
    command: ({ folder, program, memoryBytes }) => ({
      argv: [
        join(home, 'bin/java'),
        ...JVM_FLAGS,
        ...memoryFlags(memoryBytes),
        // The working folder is the run's private scratch folder.
        '-Djava.io.tmpdir=.',
        '-DONLINE_JUDGE=1',
        '-DBOJ=1',
        ...(program.marksResults ? HARNESS_FLAGS : []),
        '-cp',
        classPathOf(folder),
        program.main,
      ],
    }),
    explain: (stderr, program) => ({ crash: explainException(stderr, program) }),
  };
}

/** A class path has no way to escape its separator. A program's folder is in the temporary folder. */
function classPathOf(folder: string): string {
  if (!folder.includes(':')) return folder;
  throw new Error('Java cannot run a program from a temporary folder with ":" in its path. Set TMPDIR to another.');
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

export function explainException(stderr: string, program: Program): Crash {
  const trace = stderr.slice(stderr.lastIndexOf('Exception in thread "'));
  const exception = /^Exception in thread ".*?" (.+)/.exec(trace)?.[1];
  if (!exception) return {};
  const index = program.files[RENAMED_SOURCES];
  const sources = new Map<string, string>(index ? JSON.parse(bytesOf(index).toString()) : []);
  const frames = [...trace.matchAll(/^\tat [^/(\s]*\((.+\.java):(\d+)\)/gm)];
  const [, name = '', line] = frames.find(([, file = '']) => sources.has(basename(file))) ?? [];
  const file = sources.get(name);
  return {
    exception,
    location: file ? { file, line: Number(line) } : undefined,
    outOfHeap: exception.startsWith('java.lang.OutOfMemoryError'),
  };
}
