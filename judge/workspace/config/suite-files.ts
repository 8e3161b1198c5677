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
import { quoted } from '../yaml/schema-errors.ts';

const MAX_BYTES = 64 * MB;
/** A framework loads these from a test's folder, with no import. */
const IMPLIED = ['conftest.py'];
const STRING = /"[^"\n]*"|'[^'\n]*'|`[^`\n]*`/g;

/** A suite gets the code that it imports and the data that it names, but nothing of the suites in `hidden`. */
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
  const own = namesIn(code);
  const secret = namesIn(hidden.flatMap((file) => codeOf(file, kind, nearby)));
  const isNamedIn = (names: ReadonlySet<string>, file: string): boolean => names.has(basename(file));
  const isMeantBy = (names: ReadonlySet<string>, file: string): boolean =>
    [parse(file).name, ...relativePath(folder, file).split('/').slice(0, -1)].some((part) => names.has(part));
  const isSecret = (file: string): boolean =>
    isNamedIn(secret, file) || (secret.has(parse(file).name) && !own.has(parse(file).name));
  // The cases files lie in testcases/ too, and hold the hidden cases.
  const isCasesFile = (file: string): boolean => basename(dirname(file)) === 'testcases' && /\.ya?ml$/i.test(file);
  const data = nearby.filter(
    (file) =>
      !hasExtension(
        file,
        [...kind.extensions, ...kind.companions, '.pyc', '.class'].filter((end) => end !== '.json'),
      ) &&
      !isCasesFile(file) &&
      (isNamedIn(own, file) || (isMeantBy(own, file) && !isSecret(file))),
  );
  if (sum([...code, ...data].map((file) => statOf(file)?.size ?? 0)) > MAX_BYTES) {
    throw new Error(
      `${quoted(basename(path))} and its data are larger than ${formatBytes(MAX_BYTES)}. Use smaller files.`,
    );
  }
  const read = (files: readonly string[]): Files =>
    Object.fromEntries(files.toSorted().map((file) => [relativePath(folder, file), contentOf(readFileSync(file))]));
  return { entry: relativePath(folder, path), files: read(code), data: read(data) };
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
