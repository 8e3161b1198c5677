import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder of the judge's own package, whether this code runs from its source or from the bundle. */
export const packageRoot: string = findPackageRoot(dirname(fileURLToPath(import.meta.url)));

export function judgeVersion(): string {
  return (JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8')) as { version: string }).version;
}

/** The revision changes whenever the judge's code does, even within one version. */
export function judgeRevision(): string {
  const path = join(packageRoot, 'dist/revision');
  return existsSync(path) ? readFileSync(path, 'utf8') : judgeVersion();
}

function findPackageRoot(folder: string): string {
  const isRoot = existsSync(join(folder, 'package.json')) || dirname(folder) === folder;
  return isRoot ? folder : findPackageRoot(dirname(folder));
}
