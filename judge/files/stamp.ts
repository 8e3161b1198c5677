import { readdirSync, type Stats, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { MB } from '../model/units.ts';
import { contentOfFile } from './content.ts';
import { keyOf } from './hash.ts';

export interface Found {
  readonly path: string;
  readonly stats: Stats;
}

/** A whole toolchain may lie below a path, and must not slow every start. */
const MAX_ENTRIES = 20_000;
const MAX_READ_BYTES = 128 * MB;

/** A key that changes when a file at or below `top` does. It reads no file. */
export function stampOf(top: string, skipped: readonly string[] = []): string {
  return stampOfFound(filesBelow(top, skipped));
}

export function stampOfFound(found: readonly Found[]): string {
  return keyOf(found.map(({ path, stats }) => [path, stats.size, stats.mtimeMs, stats.ctimeMs]));
}

/** A key of the files at or below `top`, wherever `top` lies. Past a budget, a file counts by its size and time. */
export function contentKeyOf(top: string, skipped: readonly string[] = []): string {
  let budgetBytes = MAX_READ_BYTES;
  const describe = ({ path, stats }: Found): unknown => {
    if (stats.size > budgetBytes) return [stats.size, stats.mtimeMs];
    budgetBytes -= stats.size;
    return unlessUnreadable(() => contentOfFile(path).hash);
  };
  return keyOf(filesBelow(top, skipped).map((file) => [relative(top, file.path), describe(file)]));
}

/** Nothing where the path is missing or unreadable. */
export function find(path: string): Found[] {
  const stats = unlessUnreadable(() => statSync(path, { throwIfNoEntry: false }));
  return stats ? [{ path, stats }] : [];
}

/** The sorted paths in a folder, less those that tools write as they please. */
export function pathsIn(folder: string): string[] {
  const names = unlessUnreadable(() => readdirSync(folder)) ?? [];
  return names
    .filter((name) => !name.startsWith('.') && name !== '__pycache__')
    .sort()
    .map((name) => join(folder, name));
}

/** The shallowest come first. */
function filesBelow(top: string, skipped: readonly string[]): Found[] {
  const found = find(top);
  for (const { path, stats } of found) {
    if (!stats.isDirectory() || found.length >= MAX_ENTRIES) continue;
    const inner = pathsIn(path).filter((one) => !skipped.includes(one));
    found.push(...inner.slice(0, MAX_ENTRIES - found.length).flatMap(find));
  }
  return found.filter(({ stats }) => stats.isFile());
}

/** What the judge cannot read, no program can. */
function unlessUnreadable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
