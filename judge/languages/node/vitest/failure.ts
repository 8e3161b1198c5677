import { readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { stripVTControlCharacters } from 'node:util';
import type { TestFailure } from '../../../model/suites.ts';
import { createLocator, findOwnLine, type Locator, withPlainNames } from '../source-lines.ts';

/** An error as the runner keeps it, with its values as text. */
export interface Thrown {
  readonly name?: string;
  readonly message?: string;
  readonly stack?: string;
  readonly expected?: unknown;
  readonly actual?: unknown;
  readonly diff?: string;
}

/** esbuild numbers a name that two files of a bundle declare. */
const RENAMED = /^([A-Za-z_$][\w$]*?)\d(?=[\w$.]* is not (?:a function|a constructor|iterable))\b/;
const MAX_TEXT = 2000;
let locate: Locator | undefined;

/** The errors of `expect.extend` and of `rejects` have the plain name Error. */
export function isAssertion(error: Thrown): boolean {
  return error.name === 'AssertionError' || /JestExtendError/.test(String(error.constructor)) || !!error.diff;
}

/** `numberedNames` are the names that end in a digit as their authors wrote them. */
export function describeFailure(error: Thrown, script: string, numberedNames: readonly string[]): TestFailure {
  locate ??= createLocator(JSON.parse(readFileSync(`${script}.map`, 'utf8')), SourceMap);
  const { name, message = '', stack = '', expected, actual, diff } = error;
  // The framework shortens the values in its message, so they follow in full.
  const isWhole = !diff || [expected, actual].every((value) => String(message).includes(String(value)));
  const plain = withPlainNames(String(message)).replace(RENAMED, (found, written: string) =>
    numberedNames.includes(found) ? found : written,
  );
  const parts = [plain, ...(isWhole ? [] : [`Expected: ${expected}`, `Received: ${actual}`])];
  const text = parts.map((part) => stripVTControlCharacters(part).slice(0, MAX_TEXT)).join('\n');
  return { name, message: text, ...findOwnLine(String(stack), locate) };
}
