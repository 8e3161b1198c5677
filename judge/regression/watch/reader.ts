import { lstatSync } from 'node:fs';
import { leavesWithin, readingOnce } from '../../discovery/source-tree.ts';
import { resultKeyOf } from '../../executor/keys.ts';
import { realPathOf } from '../../files/paths.ts';
import type { Problem } from '../../model/problem.ts';
import type { ProblemLoader, SelectedWork } from '../../workspace/selection.ts';
import type { FoundSolution } from '../../workspace/solutions/solutions.ts';
import { loadProblems, type OpenedWorkspace } from '../../workspace/workspace.ts';
import { PathSet } from '../path-set.ts';
import { addChangedLinks, FEW_PROBLEMS, findAffected } from '../scope/affected.ts';
import { type Fingerprints, nameOf } from './latest-results.ts';

export interface WatchedWork {
  readonly workspace: OpenedWorkspace;
  readonly work: SelectedWork;
}

/** Reads the files as they are now, and gets the problems from `load`. */
export type Selector = (load: ProblemLoader) => WatchedWork;

/** Reads a workspace again after some saves, and keeps the problems and fingerprints that they cannot have changed. */
export class WorkReader {
  #problems: ReadonlyMap<string, Problem> = new Map();
  #fingerprints: Fingerprints = new Map();
  /** The files that were saved since the last reading that succeeded. */
  #saved: string[] = [];
  #links: Set<string> | undefined;

  constructor(private readonly select: Selector) {}

  /** Makes the next reading a whole one. */
  forget(): void {
    this.#problems = new Map();
    this.#links = undefined;
  }

  read(saved: readonly string[]): { selection: WatchedWork; fingerprints: Fingerprints } {
    this.#saved = [...this.#saved, ...saved];
    const problems = new Map<string, Problem>();
    const settled = new Set<string>();
    const load: ProblemLoader = (workspace, ids, kinds, found) => {
      const isKept = this.#createKeptTest(workspace, found);
      for (const id of ids.filter(isKept)) problems.set(id, this.#problems.get(id) as Problem);
      const others = ids.filter((id) => !problems.has(id));
      for (const problem of loadProblems(workspace, others, kinds)) problems.set(problem.id, problem);
      // What a solution from outside the workspace imports is not followed, so its source is read again.
      for (const one of found) if (isKept(one.problem) && !one.location.addLibraries) settled.add(nameOf(one));
      return [...problems.values()];
    };
    const selection = readingOnce(() => this.select(load));
    const { work, workspace } = selection;
    const byId = new Map(work.problems.map((problem) => [problem.id, problem]));
    const fingerprints = new Map(
      work.solutions.map((one) => {
        const known = settled.has(nameOf(one)) ? this.#fingerprints.get(nameOf(one)) : undefined;
        return [nameOf(one), known ?? resultKeyOf(workspace.settings, byId.get(one.problem), one)];
      }),
    );
    this.#problems = problems;
    this.#fingerprints = fingerprints;
    this.#saved = [];
    if (problems.size > FEW_PROBLEMS) this.#links ??= new Set(linksWithin(workspace.root));
    return { selection, fingerprints };
  }

  #createKeptTest(workspace: OpenedWorkspace, found: readonly FoundSolution[]): (id: string) => boolean {
    const links = this.#links;
    if (!links || this.#problems.size <= FEW_PROBLEMS) return () => false;
    const changed = new PathSet(new Set(this.#saved.flatMap((path) => [path, realPathOf(path) ?? path])));
    for (const path of this.#saved) if (isLink(path)) links.add(path);
    addChangedLinks(changed, [...links]);
    const affected = findAffected(workspace, found, changed.paths);
    return (id) => affected !== undefined && !affected.ids.has(id.normalize()) && this.#problems.has(id);
  }
}

function linksWithin(folder: string): string[] {
  return leavesWithin(folder).flatMap(({ path, isLink }) => (isLink ? path : []));
}

function isLink(path: string): boolean {
  return realPathOf(path) !== undefined && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true;
}
