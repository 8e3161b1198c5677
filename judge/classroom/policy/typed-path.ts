import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import type { NamedFile } from '../course-files.ts';

/** Resolves a path that is written in `file`. No shell has read it, so `~` and Windows' separator are handled here. */
export function resolveFrom(file: NamedFile, written: string): NamedFile {
  const folder = dirname(file.path);
  const isLiteral = existsSync(resolve(folder, written));
  const path = isLiteral ? written : written.replaceAll('\\', '/').replace(/^~(?=\/|$)/, homedir);
  return { path: resolve(folder, path), shownAs: isAbsolute(path) ? path : join(dirname(file.shownAs), path) };
}
