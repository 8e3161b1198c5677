// Finds the helpers and the data of a file of unit tests. They lie in its folder, or below it.
import { readFileSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import { followImports } from '../../discovery/imports.ts';
import { readThroughLinks } from '../../discovery/nearby-files.ts';
import { filesWithin, hasExtension } from '../../discovery/source-tree.ts';
import { contentOf } from '../../files/content.ts';
import { relativePath, statOf } from '../../files/paths.ts';
import type { Files, SuiteFile } from '../../model/problem.ts';
import { sum } from '../../model/score.ts';
import type { SourceKind } from '../../model/settings.ts';
import { formatBytes, MB } from '../../model/units.ts';
import { yamlFilesIn } from '../paths.ts';
import { quoted } from '../yaml/schema-errors.ts';

const MAX_BYTES = 64 * MB;
/** A framework loads these from a test's folder, with no import. */
const IMPLIED = ['conftest.py'];
const STRING = /"[^"\n]*"|'[^'\n]*'|`[^`\n]*`/g;

/** A suite gets the code that it imports and the data that it names, but nothing of the `hidden` suites and data files. */
export function readSuiteFiles(
  path: string,
  kind: SourceKind,
  hidden: readonly string[],
): Pick<SuiteFile, 'entry' | 'files' | 'data'> {
  const folder = dirname(path);
  const nearby = filesWithin(folder);
  const code = codeOf(path, kind, nearby);
  const leaked = code.find((file) => hidden.includes(file));
  if (leaked) {
    throw new Error(
      `The samples in ${quoted(basename(path))} use the hidden tests in ${quoted(basename(leaked))}. Move what they share to a third file.`,
    );
  }
  const secret = namesIn(
    hidden.flatMap((file) => (hasExtension(file, kind.extensions) ? codeOf(file, kind, nearby) : [])),
  );
  const ends = [...kind.extensions, '.pyc', '.class'];
  const offered = nearby.filter((file) => !hasExtension(file, ends) && !code.includes(file) && !hidden.includes(file));
  const data = offered.filter(createDataTest(folder, namesIn(code), secret));
  if (sum([...code, ...data].map((file) => statOf(file)?.size ?? 0)) > MAX_BYTES) {
    throw new Error(
      `${quoted(basename(path))} and its data are larger than ${formatBytes(MAX_BYTES)}. Use smaller files.`,
    );
  }
  const read = (files: readonly string[]): Files =>
    Object.fromEntries(files.toSorted().map((file) => [relativePath(folder, file), contentOf(readFileSync(file))]));
  return { entry: relativePath(folder, path), files: read(code), data: read(data) };
}

/** A file is meant if `own` has its name, its folder, or its stem and its ending, as in f"{name}.txt". */
function createDataTest(
  folder: string,
  own: ReadonlySet<string>,
  secret: ReadonlySet<string>,
): (file: string) => boolean {
  const endings = new Set([...own].map((name) => name.slice(name.lastIndexOf('.'))));
  const isAmongProblems = basename(folder) === 'testcases';
  const problems = isAmongProblems ? yamlFilesIn(folder) : new Map();
  return (file) => {
    const { base, name, ext } = parse(file);
    const folders = relativePath(folder, file).split('/').slice(0, -1);
    // A cases file, and a problem's folder beside it, hold hidden cases.
    if (folders.length === 0 && problems.has(name.normalize()) && /^\.ya?ml$/i.test(ext)) return false;
    if (folders.some((part) => secret.has(part) && !own.has(part))) return false;
    if (own.has(base)) return true;
    if (secret.has(base) || (secret.has(name) && !own.has(name)) || problems.has(folders[0]?.normalize() ?? ''))
      return false;
    return (own.has(name) && endings.has(ext)) || folders.some((part) => own.has(part));
  };
}

function codeOf(entry: string, kind: SourceKind, nearby: readonly string[]): string[] {
  const paths = new Set(nearby);
  const implied = IMPLIED.map((name) => join(dirname(entry), name));
  const starts = [entry, ...implied.filter((file) => paths.has(file) && hasExtension(file, kind.extensions))];
  const locate = (file: string): string | undefined => (paths.has(file) ? file : undefined);
  return [...starts, ...followImports(starts, kind, { entry, isWide: true, locate, read: readThroughLinks }).files];
}

/** Lists each part of each string in the files, as if the string were a path. */
function namesIn(files: readonly string[]): Set<string> {
  const strings = files.flatMap((file) => readThroughLinks(file).match(STRING) ?? []);
  return new Set(strings.flatMap((text) => text.slice(1, -1).split(/[/\\]/)));
}
