import { posix } from 'node:path';
import { helperTestOf } from '../../discovery/nearby-files.ts';
import type { Session } from '../../executor/session.ts';
import { bytesOf, contentOf } from '../../files/content.ts';
import { decodeText } from '../../files/text.ts';
import { completeSource } from '../../grading/full-source.ts';
import { languagesOf } from '../../languages/registry.ts';
import { word } from '../../messages/words.ts';
import type { BundleCheck } from '../../model/commands/bundle.ts';
import { InputError } from '../../model/diagnostic.ts';
import type { Source } from '../../model/problem.ts';
import type { Settings } from '../../model/settings.ts';
import type { NamedFile } from '../exec/named-file.ts';
import { checkBundle } from './check.ts';
import { bundleJavaScript, warnOfNewerFunctions } from './javascript.ts';
import { bundleNative } from './native.ts';

export interface Bundle {
  readonly bytes: Buffer;
  readonly warnings: readonly string[];
  /** A file with no problem has no check. */
  readonly check?: BundleCheck;
}

/** A text that may be the bundle, if it builds. */
interface Candidate extends Pick<Bundle, 'bytes' | 'warnings'> {
  readonly language: string;
  readonly name: string;
}

/** The first line of a bundle. It tells an earlier bundle, which may be replaced, from the user's own file. */
export function headingOf({ source, problem }: NamedFile): string {
  const origin = `${posix.basename(source.entry)}${problem ? `, for the problem ${problem.id}` : ''}`;
  return `// Made by \`judge bundle\` from ${origin.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ')}. Edit the source, not this file.\n`;
}

/** Makes one file of a solution, and judges it if it has a problem. A compile error is the original's. */
export async function bundleFile(
  file: NamedFile,
  session: Session,
  signal: AbortSignal,
): Promise<Bundle | { readonly compileError: string }> {
  const { executor, settings } = session;
  const { problem, source: original } = file;
  const complete = (source: Source): Source => (problem ? completeSource(source, problem, settings) : source);
  const findCompileError = async (source: Source): Promise<string | undefined> => {
    const build = await executor.build({ source: complete(source), typecheck: settings.typecheck }, signal);
    if ('compileError' in build) return word(build.compileError);
    executor.release(build.program);
    return undefined;
  };
  let compileError = await findCompileError(original);
  if (compileError !== undefined) return { compileError };
  for (const { language, name, bytes, warnings } of await listCandidates(file, complete(original), settings)) {
    const bundle = { language, entry: name, files: { [name]: contentOf(bytes) }, libraries: [] };
    compileError = await findCompileError(bundle);
    if (compileError !== undefined) continue;
    const check = problem && (await checkBundle(problem, { original, bundle }, { ...session, signal }));
    return { bytes, warnings, check };
  }
  const fix = 'If two files define the same name, rename one.';
  throw new InputError(`${original.entry} builds, but its files do not build as one file. ${fix}\n${compileError}`);
}

async function listCandidates(file: NamedFile, completed: Source, settings: Settings): Promise<Candidate[]> {
  const { source } = file;
  const { language, entry } = source;
  const withHeading = (text: string): Buffer => Buffer.from(headingOf(file) + text.replace(/^#!.*\n/, ''));
  if (language === 'typescript' || language === 'javascript') {
    const script = await bundleJavaScript(completed, textsOf(completed));
    const warnings = warnOfNewerFunctions(script);
    return [{ language: 'javascript', name: 'bundle.js', bytes: withHeading(script), warnings }];
  }
  const name = posix.basename(entry);
  const kind = languagesOf(settings).find(({ id }) => id === language);
  if (kind?.imports.style === 'headers') {
    const texts = bundleNative(source, textsOf(source), kind);
    return texts.map((text) => ({ language, name, bytes: withHeading(text), warnings: [] }));
  }
  // A source may hold library files that the entry does not use.
  const isImported = helperTestOf(file.entry);
  const other = Object.keys(source.files).find((path) => path !== entry && isImported(path));
  if (other !== undefined) {
    throw new InputError(
      `${name} uses ${other}, but only TypeScript, JavaScript, C and C++ files can be joined, so copy that code into ${name}.`,
    );
  }
  return [{ language, name, bytes: bytesOf(source.files[entry] ?? contentOf('')), warnings: [] }];
}

function textsOf({ files }: Source): Map<string, string> {
  return new Map(Object.entries(files).map(([path, content]) => [path, decodeText(bytesOf(content))]));
}
