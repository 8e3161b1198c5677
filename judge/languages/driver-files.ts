import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { bytesOf } from '../files/content.ts';
import { decodeText } from '../files/text.ts';
import type { Source } from '../model/problem.ts';

/** A compiler finds the driver in this subfolder of the build, where its names cannot clash with a solution's. */
export const DRIVER_FOLDER = '.driver';
/** Messages say this in place of a driver's file and line. */
export const THE_DRIVER = "the problem's driver";

const WAY_FROM_DRIVER = /\.driver\/(?:[^\s/:]{1,255}\/){0,20}?(?:\.\.\/)+/g;

export function driverTextsOf({ driver }: Source): Map<string, string> {
  return new Map(Object.entries(driver?.files ?? {}).map(([path, file]) => [path, decodeText(bytesOf(file))]));
}

export function writeFiles(folder: string, files: Iterable<readonly [string, string | Uint8Array]>): void {
  for (const [path, data] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), data);
  }
}

/** Changes `.driver/../stack.h`, as a compiler names a file that the driver loads, to `stack.h`. */
export function restoreSolutionPaths(text: string): string {
  return text.replace(WAY_FROM_DRIVER, '');
}
