// A check reads only the problems that a change may bear on. The others are the same in the working tree and in both
// commits, so the working tree, which is on disk already, tells all that is needed of them.
import { basename, dirname, join } from 'node:path';
import { createReaders, readingOnce } from '../../discovery/source-tree.ts';
import { languagesOf } from '../../languages/registry.ts';
import { yamlFilesAmong } from '../../workspace/paths.ts';
import {
  type FoundSolution,
  type FoundSolutions,
  factsOf,
  findSolutions,
  type ProblemFacts,
  type Wanted,
} from '../../workspace/solutions/solutions.ts';
import { type OpenedWorkspace, openWorkspace } from '../../workspace/workspace.ts';
import { prepareStatus } from '../git/changed.ts';
import { differencesOfWorkingTree, indexFor } from '../git/differences.ts';
import type { Range } from '../git/range.ts';
import { isLinkOrSubmodule, MODES } from '../git/readable-paths.ts';
import type { Repository } from '../git/repository.ts';
import { CommitTree } from '../git/tree.ts';
import { PathSet } from '../path-set.ts';
import { unlessInvalid } from '../unless-invalid.ts';
import { type Affected, addChangedLinks, FEW_PROBLEMS, findAffected, OWN_FOLDERS } from './affected.ts';
import { isHarmlessSettings } from './harmless-settings.ts';

export interface Scope extends Affected {
  /** The working tree, and the search of it. */
  readonly workspace: OpenedWorkspace;
  readonly found: FoundSolutions;
  readonly facts: ProblemFacts;
  /** The solutions that are the same in every version. */
  readonly settled: readonly FoundSolution[];
  /** The absolute paths in which the versions may differ. */
  readonly changed: readonly string[];
  /** Whether any of them lies in problems/ or testcases/. */
  readonly hasChangedProblem: boolean;
  /** By their commits' ids. */
  readonly trees: ReadonlyMap<string, CommitTree>;
}

interface ScopeOptions extends Pick<Wanted, 'isChanged'> {
  /** Says whether a solution is to be judged even if it has not changed. */
  readonly isAskedFor: (solution: FoundSolution) => boolean;
}

/** Returns undefined if every problem is to be read. */
export async function findScope(
  root: string,
  repository: Repository,
  range: Range,
  { isChanged, isAskedFor }: ScopeOptions,
): Promise<Scope | undefined> {
  const workspace = unlessInvalid(() => openWorkspace(root));
  if (!workspace || workspace.problemIds.length <= FEW_PROBLEMS) return undefined;
  const status = prepareStatus(repository, range);
  const kinds = languagesOf(workspace.settings);
  const facts = factsOf(workspace, kinds);
  const readers = createReaders();
  const found = readingOnce(() => findSolutions(workspace, kinds, { isChanged, known: facts }), readers);
  await status;
  const differences = differencesOfWorkingTree(repository, range);
  if (!differences) return undefined;
  const trees = new Map(
    [...differences.keys()].map((commit) => [commit, new CommitTree(repository, commit, indexFor(repository, range))]),
  );
  const differing = [...new Set([...differences.values()].flat())].map((path) => join(repository.top, path));
  // These files say how git converts the others, so they may change any file of a commit.
  if (differing.some((path) => basename(path) === '.gitattributes')) return undefined;
  const changed = new PathSet(differing.filter((path) => !isHarmlessSettings(root, path, [...trees.values()])));
  for (const [commit, tree] of trees) {
    if (hidesSolutions(workspace, tree, differences.get(commit) ?? [], commit === range.rev?.commit)) return undefined;
    const links = tree.entries.filter(({ mode }) => mode === MODES.link);
    addChangedLinks(
      changed,
      links.map(({ path }) => join(repository.top, path)),
    );
  }

  const affected = readingOnce(() => findAffected(workspace, found.solutions, changed.paths), readers);
  if (!affected) return undefined;
  const hasChangedProblem = ['problems', 'testcases'].some((name) => changed.touches(join(root, name)));
  const added = found.solutions.filter(
    (one) => isAskedFor(one) || (hasChangedProblem && found.contested.has(one.location.path)),
  );
  const ids = new Set([...affected.ids, ...added.map(({ problem }) => problem.normalize())]);
  const settled = found.solutions.filter(({ problem }) => !ids.has(problem.normalize()));
  return {
    ...affected,
    ids,
    workspace,
    found,
    facts,
    settled,
    changed: changed.paths,
    hasChangedProblem,
    trees,
  };
}

/** Whether a commit may have solutions that neither the working tree nor the changed paths point to. */
function hidesSolutions(
  { settings, specFiles }: OpenedWorkspace,
  tree: CommitTree,
  differing: readonly string[],
  isJudged: boolean,
): boolean {
  const { prefix } = tree.repository;
  if ([...OWN_FOLDERS, ...settings.solutions].some((name) => tree.at(prefix + name).some(isLinkOrSubmodule)))
    return true;
  // In a listed folder, a problem's id, site and function decide which files are its solutions.
  if (settings.solutions.length === 0) return false;
  const specs = differing.filter((path) => dirname(path) === `${prefix}problems` && tree.at(path).length > 0);
  const ids = [...yamlFilesAmong(specs.map((path) => basename(path))).keys()];
  return ids.some((id) => isJudged || !specFiles.has(id));
}
