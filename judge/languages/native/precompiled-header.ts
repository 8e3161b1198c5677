import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathsIn } from '../../files/stamp.ts';
import { assertBuilt, type BuildContext, type Command, type PreparedFile, type PreparingContext } from '../language.ts';
import type { Attempt } from './units.ts';

const HEADER = 'bits/stdc++.h';
const WRAPPER = 'all.h';
const SUFFIX = '.gch';
const INPUT_LIST = 'inputs.d';
const REPAID_AFTER_BUILDS = 5;

/** Other flags could read a solution's files before the header, or make a skipped warning matter. */
const HARMLESS_FLAG =
  /^-(?:[DUl].+|O\w*|std=.+|w|W(?!error)[\w=+-]+|[fm][\w=,.+-]+|g\w*|static[\w+-]*|pedantic|pthread|pipe|(?:I|isystem)\/.+)$/;
const BLANK_OR_COMMENT = /\s+|\/\/[^\r\n]*|\/\*.*?\*\//gsy;
const INCLUDE = /^#[ \t]*include[ \t]*<bits\/stdc\+\+\.h>/;

/** Tells whether gcc with these flags and header folders has a `<bits/stdc++.h>` that is the same for every solution. */
export function canPrecompile(flags: readonly string[], headerFolders: readonly string[]): boolean {
  return (
    flags.every((flag) => HARMLESS_FLAG.test(flag)) && headerFolders.some((folder) => existsSync(join(folder, HEADER)))
  );
}

/** Tells whether each unit would read exactly what the precompiled header holds, before it reads anything else. */
export function canUsePrecompiled(
  { folder, source }: BuildContext,
  { units, options = [] }: Attempt,
  headerFolders: readonly string[],
): boolean {
  const shadowsHeader = (path: string): boolean => headerFolders.some((one) => existsSync(join(one, basename(path))));
  return (
    !options.includes('-include') &&
    units.every((unit) => startsWithHeader(readFileSync(join(folder, unit), 'utf8'))) &&
    !source.libraries.flatMap((library) => pathsIn(library)).some(shadowsHeader)
  );
}

/** A macro, a pragma or another header before the include could change what the header means. */
export function startsWithHeader(text: string): boolean {
  const skipped = text.match(BLANK_OR_COMMENT)?.join('') ?? '';
  // A backslash, or its trigraph, can join two lines and so move the end of a comment.
  return !/\\|\?\?\//.test(skipped) && INCLUDE.test(text.slice(skipped.length));
}

export function precompiledHeaderOf({ argv, env }: Command): PreparedFile {
  const compile = async ({ folder, run }: PreparingContext, options: readonly string[]): Promise<void> => {
    writeFileSync(join(folder, WRAPPER), `#include <${HEADER}>\n`);
    assertBuilt(await run({ argv: [...argv, '-x', 'c++-header', WRAPPER, ...options], env }));
  };
  return {
    name: WRAPPER + SUFFIX,
    flags: argv,
    repaidAfter: REPAID_AFTER_BUILDS,
    async listInputs(context) {
      await compile(context, ['-M', '-MF', INPUT_LIST]);
      // The list is a rule for make, in which a backslash comes before a space in a path.
      const words = readFileSync(join(context.folder, INPUT_LIST), 'utf8').match(/(?:\\ |\S)+/g) ?? [];
      return words.filter((word) => word.startsWith('/')).map((word) => word.replaceAll('\\ ', ' '));
    },
    make: (context) => compile(context, ['-c', '-o', WRAPPER + SUFFIX]),
  };
}

/** gcc adds the suffix itself. The source's own include then finds every standard header already read. */
export function optionsToLoad(path: string): string[] {
  return ['-include', path.slice(0, -SUFFIX.length)];
}
