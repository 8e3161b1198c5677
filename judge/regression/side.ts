import { join, relative } from 'node:path';
import { isWithin } from '../files/paths.ts';
import { languagesOf } from '../languages/registry.ts';
import { type Fault, InputError } from '../model/fault.ts';
import type { Problem, Solution } from '../model/problem.ts';
import type { Settings } from '../model/settings.ts';
import { solutionOf } from '../workspace/selection.ts';
import { findSolutions } from '../workspace/solutions.ts';
import { loadProblems, openWorkspace, type Workspace } from '../workspace/workspace.ts';
import { exportCommit } from './git/export.ts';
import type { Revision } from './git/range.ts';
import type { Repository } from './git/repository.ts';

/** One version of a workspace. */
export interface Side {
  readonly workspace: Workspace;
  readonly problems: ReadonlyMap<string, Problem>;
  /** Of the problems that do not load, by id. */
  readonly faults: ReadonlyMap<string, readonly Fault[]>;
  readonly solutions: readonly Solution[];
  readonly warnings: readonly string[];
}

/** Throws only for a fault that spoils every problem. */
export function readSide(root: string): Side {
  const workspace = openWorkspace(root);
  const problems = new Map<string, Problem>();
  const faults = new Map<string, readonly Fault[]>();
  for (const id of workspace.problemIds) {
    try {
      for (const problem of loadProblems(workspace, [id])) problems.set(id, problem);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.set(id, error.faults);
    }
  }
  const { solutions: found, warnings } = findSolutions(workspace, languagesOf(workspace.settings));
  const solutions = found.map((one) => solutionOf(one, problems.get(one.problem)));
  return { workspace, problems, faults, solutions, warnings };
}

/** The workspace of a commit, which is written into `folder` for as long as it is needed. */
export function readCommit(repository: Repository, { commit }: Revision, folder: string): Side {
  const missing = exportCommit(repository, commit, folder);
  const side = readSide(join(folder, repository.prefix, '.').replace(/\/$/, ''));
  const settings = withOwnToolchains(side.workspace.settings, folder, repository.top);
  const gaps = missing.map((path) => `${path} was left out: its submodule or Git LFS object is not on this machine.`);
  return { ...side, workspace: { ...side.workspace, settings }, warnings: [...side.warnings, ...gaps] };
}

/** A toolchain within the repository, such as a virtual environment, belongs to the machine and not to the commit. */
function withOwnToolchains(settings: Settings, folder: string, top: string): Settings {
  const moved = (path: string): string => (isWithin(path, folder) ? join(top, relative(folder, path)) : path);
  const languages = Object.entries(settings.languages).map(([id, language]) => {
    const { command, readable } = language;
    return [
      id,
      { ...language, ...(command && { command: moved(command) }), ...(readable && { readable: readable.map(moved) }) },
    ];
  });
  return { ...settings, languages: Object.assign(Object.create(null), Object.fromEntries(languages)) };
}
