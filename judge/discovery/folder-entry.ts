// Tells the entry, the helpers and the other attempts among the files of one folder on disk.

import { dirname, parse } from 'node:path';
import { linksFiles } from '../languages/imports.ts';
import { implementsHeader } from '../languages/native/imports.ts';
import type { SourceKind } from '../model/settings.ts';
import { createMentionSearch } from './by-name.ts';
import { type GivenFiles, isHeader } from './given-files.ts';
import { followImports, hasMain, mayBelongTo } from './imports.ts';
import { aliasTargetsOf, helperTestOf } from './nearby-files.ts';
import { hasExtension, isEntryName, kindOf, peekAt } from './source-tree.ts';

interface Entry {
  readonly entry: string;
  readonly kind: SourceKind;
}

const VARIANT_NAME = /^(?:[Mm]ain|MAIN|[Ii]ndex)[^a-z]/;
/** MainTest.java with no framework is a trial of Main.java, and no second attempt. */
const TRIAL_NAME = /(?:[._-](?:test|spec)|Test)s?$/;

/** Returns the other attempts beside a folder's entry, such as Main_TLE.java beside Main.java. */
export function variantsAmong(kinds: readonly SourceKind[], paths: readonly string[], entry: string): Entry[] {
  return paths.flatMap((path) => {
    const { name } = parse(path);
    const kind = VARIANT_NAME.test(name) && !TRIAL_NAME.test(name) && kindOf(path, kinds);
    if (!kind || helperTestOf(entry)(path)) return [];
    return linksFiles(kind.imports) && !hasMain(peekAt(path), kind) ? [] : [{ entry: path, kind }];
  });
}

/** Returns the sources that are no part of the folder's program. */
export function unusedAmong(sources: readonly string[], { entry, kind }: Entry): string[] {
  const own = sources.filter((file) => mayBelongTo(file, kind));
  const namedBy = createMentionSearch(own.map((path) => ({ path, library: dirname(path) })));
  const paths = new Set(own);
  const locate = (path: string): string | undefined => (paths.has(path) ? path : undefined);
  // Without modules, a file can be part of a program that never names it.
  const isLinked = (file: string): boolean => kind.imports.style !== 'modules' && !hasMain(peekAt(file), kind);
  const starts = [entry, ...own.filter((file) => isLinked(file) || parse(file).name === kind.imports.folderFile)];
  const { files } = followImports(starts, kind, {
    entry,
    isWide: true,
    locate,
    read: peekAt,
    aliasTargets: aliasTargetsOf(entry, kind),
    // A program may also load a file by a name that it computes. Every program says "main", so that word is no sign.
    namedBy: (user) => namedBy(user).filter((file) => !/^main$/i.test(parse(file).name)),
  });
  const parts = new Set([...starts, ...files]);
  return sources.filter((file) => !parts.has(file));
}

/** Whether the file defines what the problem asks for, and is not one of the problem's own. */
export function defines(kinds: readonly SourceKind[], path: string, given: GivenFiles | undefined): boolean {
  const kind = given?.isCalled && kindIn(kinds, path, given);
  return !!kind && !isGiven(path, given) && given.definedIn(peekAt(path), kind.id).length > 0;
}

/** Returns the folder's one solution, if a single file in it defines what is asked for and the others go with that file. */
export function functionEntryIn(
  kinds: readonly SourceKind[],
  folder: string,
  within: () => readonly string[],
  given: GivenFiles | undefined,
): (Entry & { omitted: string[] }) | undefined {
  if (!given?.isCalled) return undefined;
  const files = within().filter((path) => kindIn(kinds, path, given));
  const all = files.filter((path) => defines(kinds, path, given));
  const isStarter = (path: string): boolean => given.isStarter(() => peekAt(path));
  const changed = all.every(isStarter) ? all : all.filter((path) => !isStarter(path));
  const unitOf = (path: string): string => files.find((unit) => isHeader(path) && implementsHeader(unit, path)) ?? path;
  // Unit tests may use several of a solution's files. Any of those can stand for it, if none is named like the tests.
  const tested = [
    ...given.namedLikeTested(changed, (path) => path),
    ...changed.filter((path) => given.isUsedByTests(path)),
  ];
  const namesIn = (path: string): string[] => given.definedIn(peekAt(path), kindIn(kinds, path, given)?.id ?? '');
  const isRival = (path: string): boolean =>
    !tested[0] || namesIn(path).some((name) => namesIn(tested[0] ?? '').includes(name));
  const [entry, second] = new Set([...tested.slice(0, 1), ...changed.filter(isRival).map(unitOf)]);
  const kind = entry && kindIn(kinds, entry, given);
  if (!entry || !kind || second || dirname(entry) !== folder || (files.length < 2 && !isEntryName(entry)))
    return undefined;
  const isUsed = helperTestOf(entry);
  const usesEntry = (path: string): boolean => !isUsed(path) && helperTestOf(path)(entry);
  const isLinked = (path: string): boolean => linksFiles(kind.imports) && hasExtension(path, kind.extensions);
  const isApart = (path: string): boolean =>
    isGiven(path, given) ||
    (!isUsed(path) &&
      !given.isUsedByTests(path) &&
      (isStarter(path) || isEntryName(path) || usesEntry(path) || (isLinked(path) && hasMain(peekAt(path), kind))));
  const others = files.filter((path) => path !== entry);
  // Any other file may be an attempt of its own, whose function has the wrong name.
  const belongs = (path: string): boolean =>
    isApart(path) ||
    isUsed(path) ||
    given.isUsedByTests(path) ||
    isHeader(path) ||
    isLinked(path) ||
    others.some((user) => user !== path && helperTestOf(user)(path));
  if (!others.every(belongs)) return undefined;
  return {
    entry,
    kind,
    omitted: others.filter((path) => isApart(path) && !isHeader(path) && parse(path).name !== '__init__'),
  };
}

export function kindIn(kinds: readonly SourceKind[], path: string, given: GivenFiles): SourceKind | undefined {
  return kindOf(path, kinds) ?? given.kindOfHeader(path, () => peekAt(path), kinds);
}

export function isGiven(path: string, given: GivenFiles): boolean {
  return given.isProvided(path) || given.isCopy(() => peekAt(path));
}
