/// <reference path="../../reporters/html/embed.d.ts" />
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, extname, join, relative } from 'node:path';
import { codeOf } from '../../files/code.ts';
import { bytesOf } from '../../files/content.ts';
import { decodeText } from '../../files/text.ts';
import type { Source } from '../../model/problem.ts';
import { driverTextsOf } from '../driver-files.ts';
import type { BuildContext } from '../language.ts';
import aside from './harness/aside.ts?embed';
import expose from './harness/expose.ts?embed';
import { CONFIGURATION, disableMainTests } from './sources.ts';

type Driver = NonNullable<Source['driver']>;

/** No source's name starts with a dot, so these folders of a build hide nothing of the student's. */
export const DRIVER_FOLDER = '.node-driver';
export const BRIDGE_FOLDER = '.node-bridge';

const SOLUTION = /(?<![\w$.])(require\s*\(|import\s*\(|from|import)(\s*)(['"`])\.\/solution(?:\.[cm]?[jt]s)?\3/g;
export const IMPORT = /(\b(?:from|import|require)\s*(?:\(\s*)?)['"`]([^'"`\n]{1,200})['"`]/g;
const READS_INPUT = /\bstdin\b|\bread(?:File)?(?:Sync)?\s*\(\s*0/;
const BARE_IMPORT =
  /(?:^|[;{]|[^=(,\s][ \t\r]*\n)\s*(?:await\s+)?(?:require\s*\(|import\s*\(?)\s*(['"`])\.\/solution(?:\.\w+)?\1(?!\s*\)\s*[.([])/;
const ASSIGNED = /(?<![\w$.])[A-Za-z_$][\w$]*(?=\s*=(?![=>])|\s+(?:of|in)\s)/g;

/**
 * Puts the driver into the build's folder, with `./solution` leading to `entryLink`. It returns the file to bundle.
 * `first` is code that runs before the entry loads.
 */
export function prepareDriver(
  { folder, source, texts }: BuildContext,
  driver: Driver,
  entryLink: string,
  first = '',
): string {
  const place = (path: string): string => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    return join(folder, path);
  };
  const driverReads = !!source.suite || [...driverTextsOf(source).values()].some((text) => READS_INPUT.test(text));
  const setAside = isScript(source) ? '() => {}' : `judgeSetAside(require, ${driverReads})`;
  const bridge = bridgeTo(entryLink, findImplicitGlobals(texts), setAside, first);
  for (const [name, text] of Object.entries(bridge)) writeFileSync(place(join(BRIDGE_FOLDER, name)), text);
  for (const [name, file] of Object.entries(driver.files)) {
    if (CONFIGURATION.test(name)) continue;
    const path = join(DRIVER_FOLDER, name);
    const text = redirectSolution(
      expandAliases(decodeText(bytesOf(file)), name, driver),
      relative(dirname(path), BRIDGE_FOLDER),
    );
    writeFileSync(place(path), name === driver.entry || name.endsWith('.json') ? text : disableMainTests(text));
  }
  // The driver and the solution must share one copy of a provided file, or they would see different classes.
  for (const provided of source.provided ?? []) {
    const name = join(dirname(driver.entry), relative(dirname(source.entry), provided));
    if (name === driver.entry || CONFIGURATION.test(name)) continue;
    const link = place(join(DRIVER_FOLDER, name));
    rmSync(link, { force: true });
    symlinkSync(relative(dirname(link), join(folder, provided)), link);
  }
  const link = `./.start${extname(driver.entry)}`;
  symlinkSync(join(DRIVER_FOLDER, driver.entry), join(folder, link));
  return link;
}

/** Whether the driver loads the entry only for what its top level does, and takes no name from it. */
export function isScript(source: Source): boolean {
  return [...driverTextsOf(source).values()].some((text) => BARE_IMPORT.test(text));
}

/** Lists the names that the solution assigns, which include all that it may have left undeclared. */
function findImplicitGlobals(texts: BuildContext['texts']): string[] {
  const scripts = [...texts].filter(([path]) => /\.c?[jt]s$/i.test(path));
  return [...new Set(scripts.flatMap(([, text]) => codeOf(text, 'javascript').match(ASSIGNED) ?? []))];
}

/** The build's own aliases are the student's, so a driver's become relative paths. */
function expandAliases(text: string, file: string, { aliases = {} }: Driver): string {
  return text.replace(IMPORT, (written, keyword: string, name: string) =>
    Object.hasOwn(aliases, name)
      ? keyword + JSON.stringify(`./${relative(dirname(file), aliases[name] ?? '')}`)
      : written,
  );
}

function redirectSolution(text: string, bridge: string): string {
  return text.replace(SOLUTION, (_, keyword: string, space: string) => {
    return `${keyword}${space}'${bridge}/${keyword.startsWith('require') ? 'required.cjs' : 'solution.mjs'}'`;
  });
}

/**
 * The modules between the driver and the entry. `export *` from CommonJS is resolved at run time, so the driver can
 * import a name however the student declared it. `setAside` is code that gives the function to call once the entry has loaded.
 */
function bridgeTo(
  entryLink: string,
  implicitGlobals: readonly string[],
  setAside: string,
  first: string,
): Record<string, string> {
  const entry = JSON.stringify(join('..', entryLink));
  return {
    // A driver with top-level await or 'use strict' makes the whole bundle strict, where `i = 0` needs an existing `i`.
    'expose.cjs': `${first}${expose};${aside}
      const isStrict = (function () { return !this; })();
      for (const name of isStrict ? ${JSON.stringify(implicitGlobals)} : []) {
        if (!(name in globalThis)) globalThis[name] = undefined;
      }`,
    'required.cjs': `require('./expose.cjs'); const restore = ${setAside};
      try { module.exports = judgeExpose(require(${entry})); } finally { restore(); }`,
    'aside.cjs': `require('./expose.cjs'); globalThis.judgeRestore = ${setAside};`,
    'loaded.js': `import './aside.cjs'; import * as entry from ${entry};
      judgeRestore(); globalThis.judgeSolution = judgeExpose(entry);`,
    'names.cjs': 'module.exports = judgeSolution;',
    'solution.mjs': `import './loaded.js'; export * from './names.cjs';
      export default judgeExpose(judgeSolution.default ?? judgeSolution);`,
  };
}
