// A folder on disk is full of other programs with names such as 1000, A and Main, so only real imports count here.
import { parse } from 'node:path';
import { isWithin, realPathOf, spelledOnDisk, statOf } from '../files/paths.ts';
import { linksFiles, USUAL_IMPORTS, USUAL_MAIN } from '../languages/imports.ts';
import { BUILT_IN_LANGUAGES } from '../languages/registry.ts';
import type { SourceKind } from '../model/settings.ts';
import { nameTestOf } from './by-name.ts';
import { hasMain, type Reach } from './imports.ts';
import { hasExtension, peekAt } from './source-tree.ts';

/** The files that a solution may import: those below `folder`, and not below any of `closed`. */
export interface Neighbours {
  readonly folder: string;
  readonly closed: readonly string[];
}

/** The reach of a program on disk. */
export function reachOnDisk(entry: string, kind: SourceKind, { folder, closed }: Neighbours): Reach {
  const real = realPathOf(folder) ?? folder;
  const locate = (typed: string): string | undefined => {
    if (!isWithin(typed, folder)) return undefined;
    const path = fileOnDisk(typed);
    const target = path && realPathOf(path);
    return target && isWithin(target, real) && !closed.some((one) => isWithin(target, one)) ? path : undefined;
  };
  return { entry, top: folder, locate, read: readThroughLinks, aliasTargets: aliasTargetsOf(entry, kind) };
}

/** The file at a path, as its name is spelled on disk. */
export function fileOnDisk(typed: string): string | undefined {
  // Only a name outside ASCII has another Unicode form to look for.
  const path = /[^ -~]/.test(parse(typed).name) ? spelledOnDisk(typed) : typed;
  return path !== undefined && statOf(path)?.isFile() ? path : undefined;
}

export function aliasTargetsOf(entry: string, { imports }: Pick<SourceKind, 'imports'>): Reach['aliasTargets'] {
  return imports.aliasesFor?.(entry, readThroughLinks);
}

export function readThroughLinks(path: string): string {
  // Most paths are no links, and finding the real path costs more than reading.
  return peekAt(path) || (statOf(path) ? peekAt(realPathOf(path) ?? path) : '');
}

/** Creates a test for whether an entry clearly imports a file of some name. The test says no when in doubt. */
export function helperTestOf(entry: string): (path: string) => boolean {
  const { imports = USUAL_IMPORTS, mainPattern = USUAL_MAIN } =
    BUILT_IN_LANGUAGES.find(({ extensions }) => hasExtension(entry, extensions)) ??
    BUILT_IN_LANGUAGES.find(({ companions }) => hasExtension(entry, companions)) ??
    {};
  const aliasTargets = aliasTargetsOf(entry, { imports });
  const isNamed = nameTestOf(imports.importsIn(peekAt(entry), entry), imports, ({ name, start, paths, units = [] }) => [
    ...paths,
    ...units,
    ...((start === 'library' && aliasTargets?.(name)) || []),
  ]);
  return (path) => isNamed(path) && !(linksFiles(imports) && hasMain(peekAt(path), { mainPattern }));
}
