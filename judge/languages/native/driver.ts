import { basename, dirname, join } from 'node:path';
import { BUILD_ERRORS } from '../../messages/builds.ts';
import type { Part } from '../../messages/message.ts';
import { DRIVER_FOLDER, driverTextsOf, writeFiles } from '../driver-files.ts';
import type { BuildContext } from '../language.ts';
import { removeMain } from './own-main.ts';
import { type Attempt, findUnits, growUnits, hasMain, includedNames } from './units.ts';

/** This folder holds the files, such as solution.h, through which a driver includes the entry. */
const ALIAS_FOLDER = join(DRIVER_FOLDER, '.aliases');
const ALIAS = /^solution\.(h|hh|hpp|hxx|c|cc|cpp|cxx)$/;
const FORCED_ALIAS = 'entry';

const PLACE = /^(?:In file included from | +from )?(\S.*?):(?:\d+[:,]| In | At )/;
const DRIVER_ERROR = /^\.driver\/.*?:\d+:(?:\d+:)? (?:fatal )?error: (.*)/;
const MISSING_SYMBOL = /undefined (?:reference to [`'‘](.+)['’]|symbol: (.+))|^ +"(.+)", referenced from/gm;

/** Writes the driver into the build, sets the solution's own `main` aside, and lists the ways to link the two. */
export function planWithDriver(context: BuildContext, driverEntry: string, extensions: readonly string[]): Attempt[] {
  const { source, texts, folder } = context;
  const { entry, provided = [] } = source;
  const driverTexts = driverTextsOf(source);
  writeFiles(join(folder, DRIVER_FOLDER), driverTexts);
  writeFiles(
    folder,
    [...texts].filter(([, text]) => hasMain(text)).map(([path, text]) => [path, removeMain(text)]),
  );

  const included = [...driverTexts.values()].flatMap(includedNames);
  const realNames = [...texts.keys(), ...driverTexts.keys()].map((path) => basename(path));
  const aliases = included.filter(
    (name) => name === basename(entry) || (ALIAS.test(name) && !realNames.includes(name)),
  );
  // Contest code often has `#define int long long`, which would break the driver's `int main`.
  const alias = `#ifndef JUDGE_SOLUTION\n#define JUDGE_SOLUTION\n#include "../../${entry}"\n#undef int\n#endif\n`;
  writeFiles(
    join(folder, ALIAS_FOLDER),
    [...aliases, FORCED_ALIAS].map((name) => [name, alias]),
  );

  const driverUnits = [driverEntry, ...findUnits(driverTexts, driverEntry, extensions)]
    .filter((path) => path === driverEntry || !hasMain(driverTexts.get(path) ?? ''))
    .map((path) => join(DRIVER_FOLDER, path));
  const others = findUnits(texts, entry, extensions).filter((path) => !included.includes(basename(path)));
  const withoutMain = others.filter((path) => !hasMain(texts.get(path) ?? ''));
  const additions = [withoutMain.filter((path) => provided.includes(path)), withoutMain, others];
  const options = [`-iquote${ALIAS_FOLDER}`, `-iquote./${dirname(entry)}`];
  if (aliases.length > 0) return growUnits(driverUnits, additions).map((units) => ({ units, options }));
  return [
    ...growUnits([...driverUnits, entry], additions).map((units) => ({ units, options })),
    // A linker cannot reach a function that is static or inline, so the last way puts the entry before the driver.
    {
      units: [...driverUnits, ...(additions[0] ?? [])],
      options: [...options, '-include', join(ALIAS_FOLDER, FORCED_ALIAS)],
      isGuess: true,
    },
  ];
}

/** Keeps a compiler's words on the solution, and of those on the driver only the errors, without their source. */
export function hideDriver(output: string): Part[] {
  const missing = new Set([...output.matchAll(MISSING_SYMBOL)].map((found) => found.slice(1).join('')));
  if (missing.size > 0) {
    return [...missing].map((name) => BUILD_ERRORS.notDefined({ name }));
  }
  let isInDriver = false;
  const lines = output.split('\n').flatMap((line): Part | [] => {
    const file = PLACE.exec(line)?.[1];
    if (file) isInDriver = file.startsWith(`${DRIVER_FOLDER}/`);
    const error = DRIVER_ERROR.exec(line)?.[1];
    if (error) return BUILD_ERRORS.driverError({ error });
    return isInDriver ? [] : line;
  });
  return lines.some(Boolean) ? lines : [BUILD_ERRORS.driverNotBuilt()];
}
