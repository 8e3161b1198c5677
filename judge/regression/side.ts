import { join, resolve } from 'node:path';
import { resultKeyOf } from '../executor/keys.ts';
import { languagesOf } from '../languages/registry.ts';
import { type Diagnostic, InputError } from '../model/diagnostic.ts';
import type { Problem, Solution } from '../model/problem.ts';
import type { Settings } from '../model/settings.ts';
import { withPathMapping } from '../workspace/paths.ts';
import { solutionOf } from '../workspace/selection.ts';
import { findSolutions } from '../workspace/solutions/solutions.ts';
import { loadProblems, openWorkspace, type Workspace } from '../workspace/workspace.ts';
import { exportCommit } from './git/export.ts';
import { intoMirror, outOfMirror } from './git/mirror.ts';
import type { Revision } from './git/range.ts';
import type { Repository } from './git/repository.ts';

/** One version of a workspace. */
export interface Side {
  readonly workspace: Workspace;
  readonly problems: ReadonlyMap<string, Problem>;
  /** Of the problems that do not load, by id. */
  readonly faults: ReadonlyMap<string, readonly Diagnostic[]>;
  readonly solutions: readonly Solution[];
  readonly warnings: readonly string[];
}

export function fingerprintOf({ workspace, problems }: Side, solution: Solution): string {
  return resultKeyOf(workspace.settings, problems.get(solution.problem), solution);
}

/** Throws only for a fault that spoils every problem. */
export function readSide(root: string): Side {
  const workspace = openWorkspace(root);
  const kinds = languagesOf(workspace.settings);
  const problems = new Map<string, Problem>();
  const faults = new Map<string, readonly Diagnostic[]>();
  for (const id of workspace.problemIds) {
    try {
      for (const problem of loadProblems(workspace, [id], kinds)) problems.set(id, problem);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.set(id, error.faults);
    }
  }
  const { solutions: found, warnings } = findSolutions(workspace, kinds);
  const solutions = found.map((one) => solutionOf(one, problems.get(one.problem)));
  return { workspace, problems, faults, solutions, warnings };
}

/** The workspace of a commit, which is written below `mirror` for as long as it is needed. */
export function readCommit(repository: Repository, { commit }: Revision, mirror: string): Side {
  const folder = join(mirror, repository.top);
  const missing = exportCommit(repository, commit, folder);
  const side = withPathMapping(
    (path) => intoMirror(mirror, repository.top, path),
    () => readSide(resolve(folder, repository.prefix)),
  );
  const settings = withOwnToolchains(side.workspace.settings, mirror);
  const gaps = missing.map((path) => `${path} was left out: its submodule or Git LFS object is not on this machine.`);
  return { ...side, workspace: { ...side.workspace, settings }, warnings: [...side.warnings, ...gaps] };
}

/** A toolchain within the repository, such as a virtual environment, belongs to the machine and not to the commit. */
function withOwnToolchains(settings: Settings, mirror: string): Settings {
  const moved = (path: string): string => outOfMirror(mirror, path);
  const languages = Object.entries(settings.languages).map(([id, language]) => {
    const { command, readable } = language;
    return [
      id,
      { ...language, ...(command && { command: moved(command) }), ...(readable && { readable: readable.map(moved) }) },
    ];
  });
  return { ...settings, languages: Object.assign(Object.create(null), Object.fromEntries(languages)) };
}
