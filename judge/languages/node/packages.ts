import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { MessageError } from '../../messages/error.ts';
import { TOOLCHAINS } from '../../messages/machine.ts';

export interface InstalledPackage {
  readonly folder: string;
  readonly version: string;
}

/** Follows a chain of dependencies from the judge's own package, such as esbuild and then its binary for this machine. */
export function findPackage(...chain: readonly string[]): InstalledPackage {
  try {
    const manifest = chain.reduce((from, name) => createRequire(from).resolve(`${name}/package.json`), import.meta.url);
    const folder = dirname(manifest);
    const { version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as { version: string };
    return { folder, version };
  } catch {
    throw new MessageError(TOOLCHAINS.noPackage({ name: String(chain.at(-1)) }));
  }
}

export const PLATFORM = `${process.platform}-${process.arch}`;
