import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashOf, keyOf } from '../../../files/hash.ts';
import { BUILD_FAULTS } from '../../../messages/builds.ts';
import { MessageError } from '../../../messages/error.ts';
import { writeFiles } from '../../driver-files.ts';
import type { BuildContext, Command } from '../../language.ts';
import { withModules } from '../scripts.ts';
import prepareScript from './prepare.py?text';
import syntaxScript from './syntax.py?text';

export type FileData = Readonly<Record<string, string | Buffer>>;

/** Work that no solution has a part in. prepare.py does it. */
export interface SharedJob {
  /** The files to turn into bytecode, and the name that their tracebacks give. */
  readonly compile: readonly string[];
  readonly label?: '<judge>' | '<driver>';
  /** The files to compile are a driver's. */
  readonly driver?: true;
  /** The file of tests, and the names under which it imports the entry. */
  readonly tests?: string;
  readonly modules?: readonly string[];
}

/** Gives the bytecode of each compiled file. For a driver or tests, it also gives the file `.callers` for pack.py. */
export type Prepare = (context: BuildContext, files: FileData, job: SharedJob) => Promise<FileData>;

/** Each job is done once, in the first build that needs it. */
export function createPrepare(python: Command): Prepare {
  const results = new Map<string, Promise<FileData>>();
  return async function prepare(context, files, job): Promise<FileData> {
    const key = keyOf([job, Object.entries(files).map(([path, data]) => [path, hashOf(data)])]);
    const shared = results.get(key);
    // The other build may have been cancelled, so its failure says nothing about this one.
    if (shared) return shared.catch(() => prepare(context, files, job));
    const own = runJob(context, python, `.${key}`, files, job).catch((error: unknown) => {
      results.delete(key);
      throw error;
    });
    results.set(key, own);
    return own;
  };
}

async function runJob(
  context: BuildContext,
  python: Command,
  name: string,
  files: FileData,
  job: SharedJob,
): Promise<FileData> {
  const folder = join(context.folder, name);
  writeFiles(folder, Object.entries(files));
  const script = withModules({ syntax: syntaxScript }, prepareScript);
  const { ok, output } = await context.run({
    ...python,
    argv: [...python.argv, '-c', script, name, JSON.stringify(job)],
  });
  if (!ok) throw harnessFault(!!job.driver, output);
  const made = [...job.compile.map((path) => `${path}c`), ...(job.driver || job.tests ? ['.callers'] : [])];
  return Object.fromEntries(made.map((path) => [path, readFileSync(join(folder, path))]));
}

export function harnessFault(hasDriver: boolean, output: string): MessageError {
  return new MessageError(
    (hasDriver ? BUILD_FAULTS.pythonDriver : BUILD_FAULTS.pythonHarness)({ output: output.trim() }),
  );
}
