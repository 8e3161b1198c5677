import { readdirSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { didYouMean } from '../model/suggest.ts';

type Detour = (path: string) => string;

let detour: Detour = (path) => path;

/** The absolute path that `typed` names, allowing for backslashes and for either Unicode form of a name. */
export function findPath(base: string, typed: string): string | undefined {
  const exact = detour(resolve(base, typed));
  return statOf(exact) ? exact : spelledOnDisk(detour(resolve(base, typed.replaceAll('\\', '/'))));
}

/** Every path that the workspace's files name goes through `through`, for as long as `read` runs. It must not await. */
export function withPathMapping<Outcome>(through: Detour, read: () => Outcome): Outcome {
  const outer = detour;
  detour = through;
  try {
    return read();
  } finally {
    detour = outer;
  }
}

/** A sentence that suggests a neighbour of a path that does not exist, or `otherwise`. */
export function suggestPath(base: string, typed: string, otherwise: string): string {
  const path = resolve(base, typed.replaceAll('\\', '/'));
  return didYouMean(basename(path), namesIn(dirname(path)), otherwise);
}

/** The YAML files in a folder, by their stem in NFC. More than one name for a stem is a fault. */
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

export function relativePath(base: string, path: string): string {
  return relative(base, path).replaceAll(sep, '/');
}

/** Follows links. Undefined for whatever cannot be reached. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

function spelledOnDisk(path: string): string | undefined {
  if (statOf(path)) return path;
  const folder = dirname(path) === path ? undefined : spelledOnDisk(dirname(path));
  if (folder === undefined) return undefined;
  const wanted = basename(path).normalize();
  const name = namesIn(folder).find((candidate) => candidate.normalize() === wanted);
  return name !== undefined && statOf(join(folder, name)) ? join(folder, name) : undefined;
}
