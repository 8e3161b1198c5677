import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { bytesOf } from '../../files/content.ts';
import { MessageError } from '../../messages/error.ts';
import { TOOLCHAINS } from '../../messages/machine.ts';
import type { Crash } from '../../model/execution.ts';
import type { Program } from '../../model/problem.ts';
import type { LanguageSettings } from '../../model/settings.ts';
import { MB } from '../../model/units.ts';
import { USUAL_MAIN } from '../imports.ts';
import type { BuiltInLanguage, Toolchain } from '../language.ts';
import { ask, partsBeside, requireCommand, tryFlags } from '../probe.ts';
import { isJavaTest } from '../test-files.ts';
import { compileJava, RENAMED_SOURCES } from './build.ts';
import { createHarness } from './calls.ts';
import { compilerFlagsOf, runFlagsOf, startFlagsOf } from './flags.ts';
import { createHarnessCompiler } from './harness.ts';
import { JAVA_IMPORTS } from './imports.ts';
import { createJavac, type RunJavac } from './javac.ts';
import { findJars, frameworkOf } from './junit.ts';
import { compileSuite, SUITE_MAIN } from './suite.ts';

export const java: BuiltInLanguage = {
  id: 'java',
  extensions: ['.java'],
  companions: [],
  imports: JAVA_IMPORTS,
  mainPattern: USUAL_MAIN,
  isTest: isJavaTest,
  speedRank: 4,
  syntax: 'c',
  grammar: 'java',
  bojAllowances: { java: { timeFactor: 2, extraMs: 1000, memoryFactor: 2, extraBytes: 16 * MB } },
  echo: 'class Echo { public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).nextLine()); } }\n',
  callsFunctions: true,
  frameworkOf,
  locate,
};

const INSTALL_HINT = TOOLCHAINS.installJava();
/** From Java 18, reflection otherwise starts by generating code, which takes longer than a trivial case. */
const HARNESS_FLAGS = ['-Djdk.reflect.useNativeAccessorOnly=true'];

async function locate(settings: LanguageSettings): Promise<Toolchain> {
  const found = requireCommand([settings.command ?? 'java'], INSTALL_HINT);
  const { all } = await ask([found, '-XshowSettings:properties', '-version'], INSTALL_HINT);
  const property = (name: string): string => new RegExp(`${name} = (.+)`).exec(all)?.[1] ?? '';
  const home = property('java.home').replace(/\/jre$/, '');
  const javac = join(home, 'bin/javac');
  if (!existsSync(javac)) throw new MessageError(TOOLCHAINS.noJavac({ home, installHint: INSTALL_HINT }));
  // A run ignores an -XX flag that the JVM does not know, so a misspelt one is caught here.
  const tuning = settings.flags?.filter((flag) => flag.startsWith('-XX:'));
  if (tuning?.length) await tryFlags(found, tuning, ['-version']);
  // Distributions link the JDK's configuration into /etc; conda keeps its libraries two folders above it.
  const configuration = readdirSync('/etc').filter((name) => /^(java|crypto-policies)/.test(name));
  const jars = findJars(settings);
  const readable = [
    ...jars.readable,
    join(home, 'bin/java'),
    javac,
    ...partsBeside(javac, ['bin', 'lib', 'conf', 'jre', 'release']),
    ...(home.endsWith('/lib/jvm') ? [join(home, '..')] : []),
    ...configuration.map((name) => join('/etc', name)),
  ];
  const runJavac = createJavac(home, settings);
  const withUserFlags: RunJavac = (context, options) => runJavac(context, [...options, ...compilerFlagsOf(settings)]);
  const addClasses = createHarnessCompiler(runJavac);
  const addHarness = createHarness(addClasses);
  return {
    version: `Java ${property('java.version')}`,
    identity: [home, property('java.runtime.version'), settings.flags],
    readable: { build: readable, run: readable },
    locateFramework: async (framework) => jars.require(framework === 'junit4' ? 'JUnit 4' : 'JUnit 5'),
    build: (context) =>
      context.source.suite
        ? compileSuite(context, context.source.suite, { javac: withUserFlags, addClasses, jars })
        : compileJava(context, withUserFlags, addHarness),
    command: ({ folder, program, memoryBytes }) => ({
      argv: [
        join(home, 'bin/java'),
        ...(program.marksResults ? HARNESS_FLAGS : []),
        // A test may use `assert`, which Maven and Gradle switch on.
        ...(program.main === SUITE_MAIN ? ['-ea'] : []),
        ...startFlagsOf(property('java.version')),
        ...runFlagsOf(settings, memoryBytes),
        '-cp',
        // The jars come first, so that no class of the solution replaces one of theirs.
        [...(program.main === SUITE_MAIN ? jars.paths : []), classPathOf(folder)].join(':'),
        program.main,
      ],
    }),
    explain: (stderr, program) => ({ crash: explainException(stderr, program) }),
  };
}

/** A class path has no way to escape its separator. A program's folder is in the temporary folder. */
function classPathOf(folder: string): string {
  if (!folder.includes(':')) return folder;
  throw new MessageError(TOOLCHAINS.colonInPath());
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
