// A driver's or provided unit that reads nothing of the solution is the same object file for every student.
import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { keyOf } from '../../files/hash.ts';
import { DRIVER_FOLDER, writeFiles } from '../driver-files.ts';
import { asArgument, assertBuilt, type BuildContext, type Command, type PreparedFile } from '../language.ts';
import { areHarmless, listIncludedFiles } from './precompiled-header.ts';
import { type Attempt, includedNames } from './units.ts';

export interface SharedUnit {
  readonly unit: string;
  /** The problem's files that the unit reads, with itself. */
  readonly texts: ReadonlyMap<string, string>;
}

const OBJECT = 'unit.o';
const REPAID_AFTER_BUILDS = 2;
/** Matches code whose meaning may depend on files or a moment that its plain `#include` lines do not show. */
const UNFORESEEABLE =
  /__has_(include|embed)|include_next|__(DATE|TIME)|#\s*(embed|import|include\s*[^\s"<])|\basm\b|__asm/;
const QUOTED_INCLUDE = /^[ \t]*#[ \t]*include[ \t]*"([^"\n]*)"/gm;

/** Finds the longest of the problem's units whose quoted includes all lead to the problem's own files. */
export function findSharedUnit(context: BuildContext, { units, options = [] }: Attempt): SharedUnit | undefined {
  const { source, folder } = context;
  if (units.length < 2 || options.includes('-include') || source.libraries.length > 0) return undefined;
  const driverFiles = Object.keys(source.driver?.files ?? {}).map((path) => join(DRIVER_FOLDER, path));
  const theirs = new Set([...driverFiles, ...(source.provided ?? [])]);
  const all = new Set([...theirs, ...context.texts.keys()]);
  const ownNames = new Set([...all].filter((path) => !theirs.has(path)).map((path) => basename(path)));
  const read = (unit: string): SharedUnit | [] => {
    const paths = new Set([unit]);
    const texts = new Map<string, string>();
    for (const path of paths) {
      if (!theirs.has(path)) return [];
      const text = readFileSync(join(folder, path), 'utf8');
      if (UNFORESEEABLE.test(text) || includedNames(text).some((name) => ownNames.has(name))) return [];
      texts.set(path, text);
      for (const [, name = ''] of text.matchAll(QUOTED_INCLUDE)) {
        // A driver also finds the files beside the entry.
        const beside = join(dirname(path), name);
        paths.add(all.has(beside) || !source.driver ? beside : join(dirname(source.entry), name));
      }
    }
    return { unit, texts };
  };
  const lengthOf = ({ unit, texts }: SharedUnit): number => texts.get(unit)?.length ?? 0;
  return units.flatMap(read).sort((a, b) => lengthOf(b) - lengthOf(a))[0];
}

/** Debugging data would name the folder in which the object was made. */
export function canShareObjects(flags: readonly string[]): boolean {
  return areHarmless(flags) && !flags.some((flag) => /^-(g|f(sanitize|lto|profile))/.test(flag));
}

/** The object is made in a folder that holds only the problem's files. */
export function objectFileOf({ argv, env }: Command, { unit, texts }: SharedUnit): PreparedFile {
  const command = { argv: [...argv, asArgument(unit)], env };
  return {
    name: OBJECT,
    flags: [...command.argv, keyOf([...texts])],
    repaidAfter: REPAID_AFTER_BUILDS,
    listInputs(context) {
      writeFiles(context.folder, texts);
      return listIncludedFiles(context, command);
    },
    make: async ({ run }) => assertBuilt(await run({ argv: [...command.argv, '-c', '-o', OBJECT], env })),
  };
}
