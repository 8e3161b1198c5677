import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { BuildContext } from '../../languages/language.ts';
import { escapePattern } from '../../model/escape-pattern.ts';

// A site calls the asked function by its name. If two files define a name, esbuild leaves it to the first, which is a
// library. So the name is reserved, which makes esbuild rename every definition, and the entry's then gets it back.

const RESERVING_FILE = '.reserved.js';
/** Matches the file's code. If another file is required, esbuild wraps that code in a function, which each file calls. */
const RESERVED =
  /^\/\/ \.reserved\.js\n(?:globalThis\..*|var init_reserved = (?:.*\n){4}\}\);)\n+|^ *init_reserved\(\);\n/gm;
const PROBE = /^ *globalThis\.__askedNames\[(\d+)\] = (.*);\n/gm;

/** Prepares the copied sources, and returns the flags for esbuild. */
export function reserveNames({ folder, source }: BuildContext, names: readonly string[]): string[] {
  if (names.length === 0) return [];
  // esbuild gives no definition the name of a global that the code uses.
  writeFileSync(join(folder, RESERVING_FILE), `globalThis.__reservedNames = [${names.join(', ')}];\n`);
  const probes = names.map((name, index) => `\nglobalThis.__askedNames[${index}] = ${name};`);
  appendFileSync(join(folder, source.entry), probes.join(''));
  return [`--inject:./${RESERVING_FILE}`];
}

/** Removes what `reserveNames` added, and gives each name to what it means in the entry. */
export function restoreNames(output: string, names: readonly string[], texts: ReadonlyMap<string, string>): string {
  if (names.length === 0) return output;
  let script = output.replace(RESERVED, '').replace(PROBE, '');
  for (const [, index, probed = ''] of output.matchAll(PROBE)) {
    const name = names[Number(index)] ?? '';
    const given = probed === name ? exportedAs(script, name) : probed;
    if (given === undefined) continue;
    // A word that no source has is esbuild's own wherever it stands.
    const isMadeUp = /^[\p{ID_Continue}$]+$/u.test(given) && ![...texts.values()].some((text) => text.includes(given));
    const word = (): RegExp =>
      new RegExp(`(?<![\\p{ID_Continue}$])${escapePattern(given)}(?![\\p{ID_Continue}$])`, 'gu');
    script = isMadeUp ? script.replace(word(), () => name) : `${script}var ${name} = ${given};\n`;
  }
  return script;
}

/** An entry can export a name that it does not define, as in `export { merge } from './list'`. */
function exportedAs(script: string, name: string): string | undefined {
  const list = /^__export\(.*\{\n((?: {2}.*\n)*)\}\);\nmodule\.exports = /m.exec(script)?.[1] ?? '';
  return new RegExp(`^ {2}${escapePattern(name)}: \\(\\) => (.*?),?$`, 'm').exec(list)?.[1];
}
