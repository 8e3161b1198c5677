/// <reference path="../../reporters/html/embed.d.ts" />
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, extname, join, relative } from 'node:path';
import { bytesOf } from '../../files/content.ts';
import { decodeText } from '../../files/text.ts';
import type { Source } from '../../model/problem.ts';
import type { BuildContext } from '../language.ts';
import expose from './harness/expose.ts?embed';
import { CONFIGURATION, disableMainTests } from './sources.ts';

type Driver = NonNullable<Source['driver']>;

/** No source's name starts with a dot, so these folders of a build hide nothing of the student's. */
export const DRIVER_FOLDER = '.node-driver';
export const BRIDGE_FOLDER = '.node-bridge';

const SOLUTION = /(?<![\w$.])(require\s*\(|import\s*\(|from|import)(\s*)(['"`])\.\/solution(?:\.[cm]?[jt]s)?\3/g;

/** Puts the driver into the build's folder, with `./solution` leading to `entryLink`. It returns the file to bundle. */
export function prepareDriver({ folder, source }: BuildContext, driver: Driver, entryLink: string): string {
  const place = (path: string): string => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    return join(folder, path);
  };
  for (const [name, text] of Object.entries(bridgeTo(entryLink))) writeFileSync(place(join(BRIDGE_FOLDER, name)), text);
  for (const [name, file] of Object.entries(driver.files)) {
    if (CONFIGURATION.test(name)) continue;
    const path = join(DRIVER_FOLDER, name);
    const text = redirectSolution(decodeText(bytesOf(file)), relative(dirname(path), BRIDGE_FOLDER));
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

function redirectSolution(text: string, bridge: string): string {
  return text.replace(SOLUTION, (_, keyword: string, space: string) => {
    return `${keyword}${space}'${bridge}/${keyword.startsWith('require') ? 'required.cjs' : 'solution.mjs'}'`;
  });
}

/**
 * The modules between the driver and the entry. `export *` from CommonJS is resolved at run time, so the driver can
 * import a name however the student declared it.
 */
function bridgeTo(entryLink: string): Record<string, string> {
  const entry = JSON.stringify(join('..', entryLink));
  return {
    'expose.cjs': expose,
    'required.cjs': `require('./expose.cjs'); module.exports = judgeExpose(require(${entry}));`,
    'loaded.js': `import './expose.cjs'; import * as entry from ${entry}; globalThis.judgeSolution = judgeExpose(entry);`,
    'names.cjs': 'module.exports = judgeSolution;',
    'solution.mjs': `import './loaded.js'; export * from './names.cjs';
      export default judgeExpose(judgeSolution.default ?? judgeSolution);`,
  };
}
