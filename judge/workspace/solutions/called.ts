// Finds solutions that are a function or a class. Their entry is the file that defines it, and they need no `main`.
import { dirname, join, parse } from 'node:path';
import { helperTestOf } from '../../discovery/nearby-files.ts';
import { filesWithin, hasExtension, isEntryName, kindOf, peekAt } from '../../discovery/source-tree.ts';
import { codeOf } from '../../files/code.ts';
import { realPathOf } from '../../files/paths.ts';
import { linksFiles } from '../../languages/imports.ts';
import { InputError } from '../../model/diagnostic.ts';
import type { SourceKind } from '../../model/settings.ts';
import { yamlFilesIn } from '../paths.ts';
import { Handout, type HandoutParts, implementsHeader, isHeader } from './given-files.ts';
import { asSourceFile, isUnaskedTest, type Search, type SourceFile, skip } from './search.ts';

const HANDOUT_KEYS = /\b(function|class|driver|provide|starter)\b/;

/** A search reads only the problems that may have a handout. Whoever judges a problem reports the errors in it. */
export function createHandoutFinder(
  root: string,
  load: (id: string) => HandoutParts | undefined,
): (id: string) => Handout | undefined {
  const names = yamlFilesIn(join(root, 'problems'));
  const known = new Map<string, Handout | undefined>();
  const read = (id: string): Handout | undefined => {
    if (!names.has(id.normalize())) return undefined;
    const path = join(root, 'problems', names.get(id.normalize())?.[0] ?? '');
    try {
      const parts = HANDOUT_KEYS.test(peekAt(realPathOf(path) ?? path)) ? load(id) : undefined;
      return parts && new Handout(parts);
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  };
  return (id) => {
    if (!known.has(id)) known.set(id, read(id));
    return known.get(id);
  };
}

/** Like `asSourceFile`, but the problem's own files are no solutions, and a header that defines what is asked for is one. */
export function asSolutionFile(search: Search, path: string, handout: Handout | undefined): SourceFile[] {
  if (!handout) return asSourceFile(search, path);
  if (!isHeader(path))
    return asSourceFile(search, path).flatMap((file) => (isGiven(path, handout) ? skip(search, 'given', path) : file));
  const kind = kindIn(search.kinds, path, handout);
  const hasUnit = (): boolean => filesWithin(dirname(path)).some((unit) => implementsHeader(unit, path));
  return kind && defines(search, path, handout) && !hasUnit() ? [{ entry: path, kind }] : [];
}

/** Whether the file defines what the problem asks for, and is not one of the problem's own. */
export function defines({ kinds }: Search, path: string, handout: Handout | undefined): boolean {
  const kind = handout?.isCalled && kindIn(kinds, path, handout);
  return !!kind && !isGiven(path, handout) && handout.definedIn(peekAt(path), kind.id).length > 0;
}

/** Returns the folder's one solution, if a single file in it defines what is asked for and the others go with that file. */
export function calledEntryIn(search: Search, folder: string, handout: Handout | undefined): SourceFile | undefined {
  if (!handout?.isCalled) return undefined;
  const files = filesWithin(folder).filter(
    (path) => kindIn(search.kinds, path, handout) && !isUnaskedTest(search, path),
  );
  const all = files.filter((path) => defines(search, path, handout));
  const isStarter = (path: string): boolean => handout.isStarter(() => peekAt(path));
  const changed = all.every(isStarter) ? all : all.filter((path) => !isStarter(path));
  const unitOf = (path: string): string => files.find((unit) => isHeader(path) && implementsHeader(unit, path)) ?? path;
  const [entry, second] = new Set(changed.map(unitOf));
  const kind = entry && kindIn(search.kinds, entry, handout);
  if (!entry || !kind || second || dirname(entry) !== folder || (files.length < 2 && !isEntryName(entry)))
    return undefined;
  const isUsed = helperTestOf(entry);
  const usesEntry = (path: string): boolean => !isUsed(path) && helperTestOf(path)(entry);
  const isLinked = (path: string): boolean => linksFiles(kind.imports) && hasExtension(path, kind.extensions);
  const hasMain = (path: string): boolean => kind.mainPattern.test(codeOf(peekAt(path)));
  const isApart = (path: string): boolean =>
    isGiven(path, handout) ||
    (!isUsed(path) && (isStarter(path) || isEntryName(path) || usesEntry(path) || (isLinked(path) && hasMain(path))));
  const others = files.filter((path) => path !== entry);
  // Any other file may be an attempt of its own, whose function has the wrong name.
  const belongs = (path: string): boolean =>
    isApart(path) ||
    isUsed(path) ||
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

function kindIn(kinds: readonly SourceKind[], path: string, handout: Handout): SourceKind | undefined {
  return kindOf(path, kinds) ?? handout.kindOfHeader(path, () => peekAt(path), kinds);
}

function isGiven(path: string, handout: Handout): boolean {
  return handout.isProvided(path) || handout.isCopy(() => peekAt(path));
}
