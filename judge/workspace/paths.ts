import { basename, dirname, join, resolve } from 'node:path';
import { namesIn, spelledOnDisk, statOf } from '../files/paths.ts';
import { didYouMean } from '../model/suggest.ts';

type PathMapping = (path: string) => string;

let currentMapping: PathMapping = (path) => path;

/** The absolute path that `typed` names, allowing for backslashes and for either Unicode form of a name. */
export function findPath(base: string, typed: string): string | undefined {
  const exact = currentMapping(resolve(base, typed));
  return statOf(exact) ? exact : spelledOnDisk(currentMapping(resolve(base, typed.replaceAll('\\', '/'))));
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

/** The YAML files in a folder, by their stem in NFC. Callers report two names for one stem as an error. */
export function yamlFilesIn(folder: string): Map<string, string[]> {
  const files = new Map<string, string[]>();
  for (const name of namesIn(folder)) {
    // Editors and macOS leave hidden files, such as ._1799.yaml, beside the real ones.
    if (name.startsWith('.') || stemOf(name) === name || statOf(join(folder, name))?.isDirectory()) continue;
    const stem = stemOf(name).normalize();
    files.set(stem, [...(files.get(stem) ?? []), name]);
  }
  return files;
}

export function stemOf(yamlName: string): string {
  return yamlName.replace(/\.ya?ml$/i, '');
}
