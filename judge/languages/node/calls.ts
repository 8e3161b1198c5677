/// <reference path="../../reporters/html/embed.d.ts" />
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Callee } from '../../model/problem.ts';
import { OUTPUT_FOLDER } from '../language.ts';
import harness from './harness/node-main.ts?embed';

export const HARNESS_FILE = 'judge-call.cjs';

/** Writes the program that loads `script` and calls into it, and returns its name. */
export function writeHarness(folder: string, callee: Callee, script: string, libraries: readonly string[]): string {
  const lines = [
    `const setup = { ...${JSON.stringify({ callee, script })}, folder: __dirname };`,
    'const loader = { require, import: (path) => import(path) };',
    ...libraries,
    harness,
  ];
  writeFileSync(join(folder, OUTPUT_FOLDER, HARNESS_FILE), lines.join('\n'));
  return HARNESS_FILE;
}
