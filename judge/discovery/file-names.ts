import { posix } from 'node:path';
import type { Problem } from '../model/problem.ts';
import type { SourceKind } from '../model/settings.ts';
import { idsInPath } from './problem-id.ts';
import { hasExtension, isDeclaration, kindOf, OTHER_LANGUAGES } from './source-tree.ts';

/** A browser or a course site marks a second copy before the last extension, as in `hw.tar (1).gz` and `hw.tar-1.gz`. */
const ZIP_OR_TAR = /\.(zip|tgz|tar|tar(-[\da-f-]+| ?\(\d+\))?\.gz)$/i;
const OTHER_ARCHIVE = /\.(rar|7z|tbz2?|txz|(tar\.)?(gz|bz2|xz|zst)|alz|egg|zipx|z01)$/i;
const WRAPPING = /(\.(txt|text|rtf|docx?|pdf|bak|orig)|~| ?\(\d+\)|(?<=\.py)[w3])$/i;

export function isZipOrTar(name: string): boolean {
  return ZIP_OR_TAR.test(name);
}

export function isOtherArchive(name: string): boolean {
  return OTHER_ARCHIVE.test(name) && !isZipOrTar(name);
}

/** True if the name is that of a source file in any language, even with an ending as in `main.py.txt`. */
export function isNamedAsSource(name: string, kinds: readonly SourceKind[]): boolean {
  const bare = unwrapped(name);
  return !isDeclaration(bare) && (kindOf(bare, kinds) !== undefined || hasExtension(bare, OTHER_LANGUAGES));
}

/** Removes what follows a language's extension, as in `main.py.bak` or `main.py (1)`. */
export function unwrapped(name: string): string {
  return name.replace(WRAPPING, '');
}

/** Removes the `.txt` that an editor may add to a name by itself. */
export function withoutTxt(name: string): string {
  return name.replace(/(?<=\.[^./]+)\.txt$/i, '');
}

/** Returns the file's name without its extension. `.tar.gz` and `.py.txt` each count as one extension. */
export function stemOf(path: string): string {
  const name = posix.basename(path);
  if (isZipOrTar(name)) return name.replace(ZIP_OR_TAR, '');
  if (isOtherArchive(name)) return name.replace(OTHER_ARCHIVE, '');
  return posix.parse(isNamedAsSource(name, []) || /\.ts\.txt$/i.test(name) ? unwrapped(name) : name).name;
}

/** Splits a path into its first name and the rest. */
export function splitTop(path: string): [top: string, rest: string] {
  const slash = path.indexOf('/');
  return slash < 0 ? [path, ''] : [path.slice(0, slash), path.slice(slash + 1)];
}

/** Returns the problems that a path names: [] if it has another problem's number, and undefined if it has no clue. */
export type ProblemNamer = (path: string) => readonly string[] | undefined;

export function createProblemNamer(problems: readonly Pick<Problem, 'id' | 'title'>[]): ProblemNamer {
  const ids = problems.map(({ id }) => id);
  const spellings = problems.flatMap(({ id, title }) =>
    [id, title]
      .flatMap((name) => [name, name.replace(/[-_\s]+/g, '')])
      .filter((word) => word === id || (/\p{L}/u.test(word) && !ids.includes(word)))
      .map((word) => ({ id, word })),
  );
  const words = [...new Set(spellings.map(({ word }) => word))];
  const known = new Map<string, readonly string[] | undefined>();
  const lookUp: ProblemNamer = (path) => {
    const found = idsInPath(path, words);
    return found && [...new Set(spellings.filter(({ word }) => found.includes(word)).map(({ id }) => id))];
  };
  return (path) => {
    if (!known.has(path)) known.set(path, lookUp(path));
    return known.get(path);
  };
}
