import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUILD_FAULTS } from '../../messages/builds.ts';
import { MessageError } from '../../messages/error.ts';
import { writeFiles } from '../driver-files.ts';
import { type BuildContext, CompileError, OUTPUT_FOLDER } from '../language.ts';
import Arguments from './harness/Arguments.java?text';
import Call from './harness/Call.java?text';
import Json from './harness/Json.java?text';
import Nodes from './harness/Nodes.java?text';
import Refusal from './harness/Refusal.java?text';
import Results from './harness/Results.java?text';
import type { RunJavac } from './javac.ts';

export const HARNESS_PACKAGE = 'localjudge';
const SHARED_SOURCES = { Arguments, Call, Json, Nodes, Refusal, Results };
const BUILD_FOLDER = '.harness';

/** The texts of Java files, by class. */
type Sources = Readonly<Record<string, string>>;

/** Adds classes of ours to a built program. */
export type AddClasses = (context: BuildContext, sources: Sources, jars?: readonly string[]) => Promise<void>;

/** A harness is the same for every solution, so the first build's class files serve the later ones. */
export function createHarnessCompiler(javac: RunJavac): AddClasses {
  const compiled = new Map<string, ReadonlyMap<string, Buffer>>();
  return async (context, sources, jars = []) => {
    const key = Object.keys(sources).join();
    const classes = compiled.get(key) ?? (await compile(context, javac, { ...SHARED_SOURCES, ...sources }, jars));
    compiled.set(key, classes);
    writeFiles(join(context.folder, OUTPUT_FOLDER, HARNESS_PACKAGE), classes);
  };
}

async function compile(
  context: BuildContext,
  javac: RunJavac,
  sources: Sources,
  jars: readonly string[],
): Promise<Map<string, Buffer>> {
  const folder = join(context.folder, BUILD_FOLDER);
  mkdirSync(folder);
  for (const [name, text] of Object.entries(sources)) writeFileSync(join(folder, `${name}.java`), text);
  const units = Object.keys(sources).map((name) => join(BUILD_FOLDER, `${name}.java`));
  const classPath = [...jars, BUILD_FOLDER].join(':');
  // Without the first option, the first + on strings in each run would cost tens of milliseconds.
  const options = ['-XDstringConcat=inline', '-proc:none', '-nowarn', '-cp', classPath, '-d', BUILD_FOLDER];
  const { ok, output } = await javac(context, [...options, ...units]).catch((error: Error) =>
    Promise.reject(error instanceof CompileError ? new MessageError(error.data) : error),
  );
  if (!ok) throw new MessageError(BUILD_FAULTS.javaHarness({ output }));
  const built = join(folder, HARNESS_PACKAGE);
  return new Map(readdirSync(built).map((name) => [name, readFileSync(join(built, name))]));
}
