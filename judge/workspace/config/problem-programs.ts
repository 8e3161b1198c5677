import { dirname, join, parse, resolve } from 'node:path';
import { realPathOf } from '../../files/paths.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { ProblemProgram, Source } from '../../model/problem.ts';
import type { SourceKind } from '../../model/settings.ts';
import { findPath, relativePath, statOf, suggestPath } from '../paths.ts';
import { ownSolutions } from '../solutions/in-workspace.ts';
import { mentions } from '../solutions/mentions.ts';
import { readSource, type SourceLocation } from '../solutions/source.ts';
import { filesWithin, isEntryName, kindOf, peekAt } from '../solutions/source-tree.ts';
import type { YamlFile } from '../yaml/file.ts';
import { type KeyPath, quoted } from '../yaml/schema-errors.ts';
import type { ProgramSpec } from './problem-schema.ts';

/** What it takes to find a workspace's programs. */
export interface WorkspaceLayout {
  readonly root: string;
  readonly kinds: readonly SourceKind[];
  /** Relative to the root. */
  readonly libraries: readonly string[];
}

const STARTS_A_PROGRAM = /\bmain\s*\(|__main__/;

/** The faults in every path to a program that the problem's file gives. */
export function checkPrograms(file: YamlFile<unknown>, around: WorkspaceLayout): Diagnostic[] {
  const owners: KeyPath[] = [['generator'], ['validator'], ...file.itemsAt(['validator'])];
  const tables = [['checker'], ['interactor'], ...owners].map((owner) => [...owner, 'program']);
  return [...owners, ...tables].flatMap((path) => {
    const typed = file.textAt(path)?.trim();
    const place = typed ? placeOf(typed, around) : undefined;
    return typeof place === 'string' ? [file.diagnosticAt(path, place)] : [];
  });
}

export function programOf({ program, args = [] }: ProgramSpec, around: WorkspaceLayout): ProblemProgram {
  const place = placeOf(program, around);
  if (typeof place === 'string') throw new Error(place);
  return { path: relativePath(around.root, place.path), args, readSource: readOnce(() => place) };
}

/** It is built from the same files as when it is judged as a solution. */
export function referenceProgramOf(
  id: string,
  path: string,
  { root, kinds, libraries }: WorkspaceLayout,
): ProblemProgram {
  const find = (): SourceLocation => {
    const folders = { solutionsFolder: join(root, 'solutions'), libraries: libraries.map((one) => resolve(root, one)) };
    const search = { root, kinds, ...folders, problemIds: [id], wantedIds: [], passedOver: new Map() };
    const [found, another] = ownSolutions(search, path);
    if (!found || another) throw new Error('It is not one solution in a known language. Correct "reference".');
    return found.place;
  };
  return { path: relativePath(root, path), args: [], readSource: readOnce(find) };
}

/** So that an edit in the middle of a run cannot give the cache, the ledger and the build different sources. */
function readOnce(find: () => SourceLocation): () => Source {
  let source: Source | undefined;
  return () => {
    source ??= readSource(find());
    return source;
  };
}

/** Or why there is none. */
function placeOf(typed: string, { root, kinds, libraries: shared }: WorkspaceLayout): SourceLocation | string {
  const base = join(root, 'problems');
  const path = findPath(base, typed);
  if (path === undefined) {
    const mend = suggestPath(base, typed, ' The path is relative to problems/, and arguments go under "args".');
    return `There is no file or folder ${quoted(typed)}.${mend}`;
  }
  const isFolder = statOf(path)?.isDirectory();
  const entries = isFolder ? entriesOf(path, kinds) : [path];
  if (entries.length > 1) return `${quoted(typed)} holds several programs. Name the file that starts the one you mean.`;
  const [entry] = entries;
  const kind = entry && kindOf(entry, kinds);
  if (!entry || !kind) {
    const known = kinds.flatMap(({ extensions }) => extensions).join(' ');
    return `${quoted(typed)} is not a program in a known language. Use one of ${known}, or add it to judge.yaml.`;
  }
  // A single file gets what it mentions from its own folder, such as testlib.h.
  const libraries = [...(isFolder ? [] : [dirname(path)]), ...shared.map((library) => resolve(root, library))];
  const bounds = [root, path, entry, ...libraries].flatMap((bound) => realPathOf(bound) ?? []);
  return { path, entry, kind, libraries, bounds, apart: join(root, 'solutions') };
}

/** The files that may start a folder's program, narrowed by each sign in turn. */
function entriesOf(folder: string, kinds: readonly SourceKind[]): string[] {
  const sources = filesWithin(folder).filter((path) => kindOf(path, kinds));
  const isUsedBy = (user: string, path: string): boolean =>
    user !== path && mentions({ path: user, text: peekAt(user).normalize() }, { path, library: folder });
  const signs: ((path: string) => boolean)[] = [
    (path) => dirname(path) === folder && (isEntryName(path) || parse(path).name === '__main__'),
    (path) => STARTS_A_PROGRAM.test(peekAt(path)),
    (path) => !sources.some((user) => isUsedBy(user, path)),
  ];
  return signs.reduce((left, sign) => (left.length > 1 && left.some(sign) ? left.filter(sign) : left), sources);
}
