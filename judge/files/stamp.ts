import { readdirSync, type Stats, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { MB } from '../model/units.ts';
import { contentOfFile } from './content.ts';
import { keyOf } from './hash.ts';

export interface Found {
  readonly path: string;
  readonly stats: Stats;
}

/** A whole toolchain may lie below a path. These limits keep it from slowing every start. */
const MAX_ENTRIES = 20_000;
const MAX_READ_BYTES = 128 * MB;

/** A key that changes when a file at or below `top` does. It reads no file. */
export function stampOf(top: string, skipped: readonly string[] = []): string {
  return stampOfFound(filesBelow(top, skipped));
}

export function stampOfFound(found: readonly Found[]): string {
  return keyOf(found.map(({ path, stats }) => [path, stats.size, stats.mtimeMs, stats.ctimeMs]));
}

/** A key of the contents at or below `top`, wherever `top` is. Past `MAX_READ_BYTES`, sizes and times are used. */
export function contentKeyOf(top: string, skipped: readonly string[] = []): string {
  let budgetBytes = MAX_READ_BYTES;
  const describe = ({ path, stats }: Found): unknown => {
    if (stats.size > budgetBytes) return [stats.size, stats.mtimeMs];
    budgetBytes -= stats.size;
    return unlessUnreadable(() => contentOfFile(path).hash);
  };
  return keyOf(filesBelow(top, skipped).map((file) => [relative(top, file.path), describe(file)]));
}

/** Returns the path with its stats, or an empty list if the path is missing or unreadable. */
export function find(path: string): Found[] {
  const stats = unlessUnreadable(() => statSync(path, { throwIfNoEntry: false }));
  return stats ? [{ path, stats }] : [];
}

/** Returns the sorted paths in a folder, without hidden files and caches, which tools may change at any time. */
export function pathsIn(folder: string): string[] {
  const names = unlessUnreadable(() => readdirSync(folder)) ?? [];
  return names
    .filter((name) => !name.startsWith('.') && name !== '__pycache__')
    .sort()
    .map((name) => join(folder, name));
}

/** Lists the files at or below `top`, with those nearest to `top` first. */
function filesBelow(top: string, skipped: readonly string[]): Found[] {
  const found = find(top);
  for (const { path, stats } of found) {
    if (!stats.isDirectory() || found.length >= MAX_ENTRIES) continue;
    const inner = pathsIn(path).filter((one) => !skipped.includes(one));
    found.push(...inner.slice(0, MAX_ENTRIES - found.length).flatMap(find));
  }
  return found.filter(({ stats }) => stats.isFile());
}

/** An unreadable file is ignored: if the judge cannot read it, no program can. */
function unlessUnreadable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
