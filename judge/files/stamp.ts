import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { keyOf } from './hash.ts';

/** A whole toolchain may lie below a path, and must not slow every start. */
const MAX_ENTRIES = 2000;

/** A key that changes when a file at or below `top` does. It reads no file, and sees the shallowest ones first. */
export function stampOf(top: string): string {
  const paths = [top];
  const stamps: unknown[] = [];
  for (const path of paths) {
    try {
      const stats = statSync(path);
      if (stats.isFile()) stamps.push([path, stats.size, stats.mtimeMs, stats.ctimeMs]);
      if (!stats.isDirectory() || paths.length >= MAX_ENTRIES) continue;
      const names = readdirSync(path).filter((name) => !name.startsWith('.') && name !== '__pycache__');
      for (const name of names.sort().slice(0, MAX_ENTRIES - paths.length)) paths.push(join(path, name));
    } catch {
      // What we cannot read, no program can.
    }
  }
  return keyOf(stamps);
}
