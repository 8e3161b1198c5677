import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { namesIn, spelledOnDisk, statOf } from '../files/paths.ts';
import { groupBy } from '../model/group-by.ts';
import { didYouMean } from '../model/suggest.ts';

/** `base` is the folder from which the path was typed. */
type PathMapping = (path: string, base: string) => string;

let currentMapping: PathMapping = (path) => path;

/** The absolute path that `typed` names, allowing for backslashes and for either Unicode form of a name. */
export function findPath(base: string, typed: string): string | undefined {
  const exact = currentMapping(resolve(base, typed), base);
  return statOf(exact) ? exact : spelledOnDisk(currentMapping(resolve(base, typed.replaceAll('\\', '/')), base));
}

/** Applies `mapping` to every path that the workspace's files name, while `read` runs. `read` must not await. */
export function withPathMapping<Value>(mapping: PathMapping, read: () => Value): Value {
  const outer = currentMapping;
  currentMapping = mapping;
  try {
    return read();
  } finally {
    currentMapping = outer;
  }
}

/** Returns a sentence that suggests a similar name for a missing path, or else `otherwise`. */
export function suggestPath(base: string, typed: string, otherwise: string): string {
  const path = resolve(base, typed.replaceAll('\\', '/'));
  return didYouMean(basename(path), namesIn(dirname(path)), otherwise);
}

/** The names of a folder's YAML files, by their stem in NFC. Callers report two names for one stem as an error. */
export type YamlNames = ReadonlyMap<string, readonly string[]>;

export function yamlFilesIn(folder: string): YamlNames {
  try {
    const files = readdirSync(folder, { withFileTypes: true }).filter(
      (item) => !(item.isSymbolicLink() ? statOf(join(folder, item.name)) : item)?.isDirectory(),
    );
    return yamlFilesAmong(files.map(({ name }) => name));
  } catch {
    return new Map();
  }
}

export function yamlFilesAmong(names: readonly string[]): YamlNames {
  // Editors and macOS leave hidden files, such as ._1799.yaml, beside the real ones.
  const shown = names.filter((name) => !name.startsWith('.') && stemOf(name) !== name);
  return groupBy(shown.sort(), (name) => stemOf(name).normalize());
}

export function stemOf(yamlName: string): string {
  return yamlName.replace(/\.ya?ml$/i, '');
}
