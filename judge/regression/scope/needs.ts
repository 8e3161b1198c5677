import { resolve } from 'node:path';
import { createMentionSearch } from '../../discovery/by-name.ts';
import { followImports, mayBelongTo } from '../../discovery/imports.ts';
import { fileOnDisk, readThroughLinks } from '../../discovery/nearby-files.ts';
import { hasExtension, kindOf } from '../../discovery/source-tree.ts';
import { isWithin } from '../../files/paths.ts';
import { memoize } from '../../model/memoize.ts';
import type { SourceKind } from '../../model/settings.ts';
import { INCLUDE_FOLDER } from '../../workspace/config/problem-programs.ts';
import type { OpenedWorkspace } from '../../workspace/workspace.ts';

export interface Program {
  readonly entry: string;
  readonly kind: SourceKind;
  readonly files: readonly string[];
}

/** Where programs get other files from. All paths are absolute. */
export interface Surroundings {
  readonly listedFolders: readonly string[];
  readonly libraries: readonly string[];
  /** The files that a program gets by mentioning them, if they lie in a library. */
  readonly offered: readonly string[];
}

export function foldersOf({ root, settings }: OpenedWorkspace): Omit<Surroundings, 'offered'> {
  return {
    listedFolders: settings.solutions.map((folder) => resolve(root, folder)),
    libraries: [...settings.libraries, INCLUDE_FOLDER].map((folder) => resolve(root, folder)),
  };
}

/** Calls `onPath` before it looks at any path that may bear on a program's source, whether or not a file is there. */
export type NeedsFollower = (program: Program, onPath: (path: string) => void) => void;

/** The follower takes the widest view of a program's reach, so it may name too much, but never too little. */
export function createNeedsFollower({ listedFolders, libraries, offered }: Surroundings): NeedsFollower {
  const mentionsIn = createMentionSearch(
    libraries.flatMap((library) =>
      offered.filter((path) => isWithin(path, library)).map((path) => ({ path, library })),
    ),
  );
  // Thousands of programs may include one large file, such as testlib.h.
  const mentionsAt = memoize((path: string) => mentionsIn({ path, text: readThroughLinks(path) }));
  const parsingOnce = memoize((kind: SourceKind): SourceKind => {
    const importsAt = memoize((path: string) => kind.imports.importsIn(readThroughLinks(path), path));
    return { ...kind, imports: { ...kind.imports, importsIn: (_, path) => importsAt(path) } };
  });
  return ({ entry, kind, files }, onPath) => {
    const read = (path: string): string => {
      onPath(path);
      return readThroughLinks(path);
    };
    const locate = (path: string): string | undefined => {
      onPath(path);
      return fileOnDisk(path);
    };
    followImports(files, parsingOnce(kind), {
      entry,
      top: listedFolders.filter((folder) => isWithin(entry, folder)).sort((a, b) => b.length - a.length)[0],
      libraries,
      isWide: true,
      locate,
      read,
      aliasTargets: kind.imports.aliasesFor?.(entry, read),
      namedBy:
        offered.length > 0 ? (user) => mentionsAt(user.path).filter((path) => mayBelongTo(path, kind)) : undefined,
    });
  };
}

/** Takes each source file or header for a program of its own. */
export function programsAmong(paths: readonly string[], kinds: readonly SourceKind[]): Program[] {
  return paths.flatMap((entry) => {
    const kind = kindOf(entry, kinds) ?? kinds.find(({ companions }) => hasExtension(entry, companions));
    return kind ? [{ entry, kind, files: [entry] }] : [];
  });
}
