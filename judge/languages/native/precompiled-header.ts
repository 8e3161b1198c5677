import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { keyOf } from '../../files/hash.ts';
import { pathsIn } from '../../files/stamp.ts';
import { assertBuilt, type BuildContext, type Command, type PreparedFile, type PreparingContext } from '../language.ts';
import type { Attempt } from './units.ts';

const HEADER = 'bits/stdc++.h';
const WRAPPER = 'all.h';
const SUFFIX = '.gch';
const INPUT_LIST = 'inputs.d';
const TESTLIB = 'testlib.h';

/** What a precompiled header holds. */
export interface Headers {
  /** The `#include` lines. */
  readonly text: string;
  /** The text of the program's own testlib.h, if the lines name it. */
  readonly testlib?: string;
  readonly repaidAfter: number;
}

const STANDARD: Headers = { text: `#include <${HEADER}>\n`, repaidAfter: 5 };

/** Other flags could read a solution's files before the header, or make a skipped warning matter. */
const HARMLESS_FLAG =
  /^-(?:[DUl].+|O\w*|std=.+|w|W(?!error)[\w=+-]+|[fm][\w=,.+-]+|g\w*|static[\w+-]*|pedantic|pthread|pipe|(?:I|isystem)\/.+)$/;
const BLANK_OR_COMMENT = /\s+|\/\/[^\r\n]*|\/\*.*?\*\//gsy;
const INCLUDE = /^#[ \t]*include[ \t]*<bits\/stdc\+\+\.h>/;
const TESTLIB_INCLUDE = /^#[ \t]*include[ \t]*["<](?:[^">\r\n]*\/)?testlib\.h[">]/;
/** The program includes the header again after the precompiled copy, which only a guard makes harmless. */
const GUARD = /^#[ \t]*ifndef[ \t]+(\w+)\s+#[ \t]*define[ \t]+\1\b/m;

/** Tells whether gcc with these flags and header folders has a `<bits/stdc++.h>` that is the same for every solution. */
export function canPrecompile(flags: readonly string[], headerFolders: readonly string[]): boolean {
  return areHarmless(flags) && headerFolders.some((folder) => existsSync(join(folder, HEADER)));
}

export function areHarmless(flags: readonly string[]): boolean {
  return flags.every((flag) => HARMLESS_FLAG.test(flag));
}

/** Gives the headers that each unit reads before it reads anything else, if they can be precompiled. */
export function findLeadingHeaders(
  context: BuildContext,
  { units, options = [] }: Attempt,
  headerFolders: readonly string[],
): Headers | undefined {
  const { folder, source, quick } = context;
  const shadowsHeader = (path: string): boolean => headerFolders.some((one) => existsSync(join(one, basename(path))));
  const offered = source.libraries.flatMap((library) => pathsIn(resolve(folder, library)));
  if (options.includes('-include') || offered.some(shadowsHeader)) return undefined;
  const texts = units.map((unit) => readFileSync(join(folder, unit), 'utf8'));
  const withTestlib = quick && texts.length === 1 ? findTestlib(context, texts[0] ?? '') : undefined;
  return withTestlib ?? (texts.every(startsWithHeader) ? STANDARD : undefined);
}

/** Lists the text of each testlib.h that the source has. */
export function testlibsOf({ texts }: BuildContext): string[] {
  return [...texts].filter(([path]) => basename(path) === TESTLIB).map(([, text]) => text);
}

function findTestlib(context: BuildContext, unit: string): Headers | undefined {
  const [testlib, ...others] = new Set(testlibsOf(context));
  if (testlib === undefined || others.length > 0 || !GUARD.test(testlib) || testlib.includes('__FILE__'))
    return undefined;
  const afterStandard = textAfter(INCLUDE, unit);
  if (textAfter(TESTLIB_INCLUDE, afterStandard ?? unit) === undefined) return undefined;
  const text = `#include "${TESTLIB}"\n`;
  // Nearly every program has testlib.h first, and a problem has two or three of them.
  if (afterStandard === undefined) return { text, testlib, repaidAfter: 0 };
  return { text: STANDARD.text + text, testlib, repaidAfter: 3 };
}

export function startsWithHeader(text: string): boolean {
  return textAfter(INCLUDE, text) !== undefined;
}

/** The include must come first: a macro, a pragma or another header before it could change what the header means. */
function textAfter(include: RegExp, text: string): string | undefined {
  const skipped = text.match(BLANK_OR_COMMENT)?.join('') ?? '';
  // A backslash, or its trigraph, can join two lines and so move the end of a comment.
  const found = /\\|\?\?\//.test(skipped) ? null : include.exec(text.slice(skipped.length));
  return found ? text.slice(skipped.length + found[0].length) : undefined;
}

export function precompiledHeaderOf({ argv, env }: Command, { text, testlib, repaidAfter }: Headers): PreparedFile {
  const command = { argv: [...argv, '-x', 'c++-header', WRAPPER], env };
  return {
    name: WRAPPER + SUFFIX,
    flags: testlib === undefined ? argv : [...argv, keyOf([text, testlib])],
    repaidAfter,
    listInputs(context) {
      writeFileSync(join(context.folder, WRAPPER), text);
      if (testlib !== undefined) writeFileSync(join(context.folder, TESTLIB), testlib);
      return listIncludedFiles(context, command);
    },
    make: async ({ run }) => assertBuilt(await run({ argv: [...command.argv, '-c', '-o', WRAPPER + SUFFIX], env })),
  };
}

/** Lists the toolchain's headers that a compiler's command reads. */
export async function listIncludedFiles({ folder, run }: PreparingContext, { argv, env }: Command): Promise<string[]> {
  assertBuilt(await run({ argv: [...argv, '-M', '-MF', INPUT_LIST], env }));
  // The list is a rule for make, in which a backslash comes before a space in a path.
  const words = readFileSync(join(folder, INPUT_LIST), 'utf8').match(/(?:\\ |\S)+/g) ?? [];
  return words.filter((word) => word.startsWith('/')).map((word) => word.replaceAll('\\ ', ' '));
}

/** gcc adds the suffix itself. The source's own include then finds every header already read. */
export function optionsToLoad(path: string): string[] {
  return ['-include', path.slice(0, -SUFFIX.length)];
}
