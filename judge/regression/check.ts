import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type SessionOptions, withSession } from '../executor/session.ts';
import { isWithin } from '../files/paths.ts';
import { createTemporaryFolder } from '../files/temporary.ts';
import { hashInput } from '../grading/case-input.ts';
import { CHECKING } from '../messages/runs.ts';
import { storeList, warningsIn } from '../messages/stored.ts';
import { blocks, type CheckReport } from '../model/commands/check.ts';
import { InputError } from '../model/diagnostic.ts';
import { isGenerated, type ListedCase, type Solution } from '../model/problem.ts';
import type { Report } from '../model/report/report.ts';
import { createChangeTest, listChangedFiles } from './git/changed.ts';
import type { Range } from './git/range.ts';
import type { Repository } from './git/repository.ts';
import { type CheckOptions, judgePairs } from './judge-pairs.ts';
import { pairSolutions, type SolutionPair } from './pairs.ts';
import { findScope } from './scope/scope.ts';
import { describeUncommittedProblems, findFilesOfUncommittedProblems } from './uncommitted.ts';
import { unlessInvalid } from './unless-invalid.ts';
import { describeUnlistedFiles, findUnlistedFiles } from './unlisted.ts';
import {
  fingerprintOf,
  readCommit,
  readScope,
  readVersion,
  readVersionOf,
  type VersionSession,
  type WorkspaceVersion,
} from './version.ts';

export interface CheckTarget {
  /** The root of the real workspace. Every version uses its cache. */
  readonly root: string;
  readonly repository: Repository | undefined;
  readonly range: Range;
  /** Only the solutions at or below these absolute paths are checked. An empty list means all solutions. */
  readonly paths: readonly string[];
}

export interface CheckResult extends CheckReport {
  readonly report: Report;
  /** True if the working tree has the same version of the first blocking solution that was judged. */
  readonly isInWorkingTree: boolean;
}

export async function checkRange(target: CheckTarget, options: SessionOptions & CheckOptions): Promise<CheckResult> {
  const { root, repository, range } = target;
  const temporary = createTemporaryFolder();
  try {
    const changedFiles = repository ? listChangedFiles(repository, range) : [];
    const isChanged = repository && range.base && createChangeTest(repository, changedFiles);
    const isChosen = chooserOf(target);
    const isAskedFor = (solution: Named): boolean => !range.base && isChosen(solution);
    const scope =
      repository && (range.base || target.paths.length > 0)
        ? await findScope(root, repository, range, { isChanged, isAskedFor })
        : undefined;
    const readWorkingTree = (): WorkspaceVersion => (scope ? readScope(scope) : readVersion(root, { isChanged }));
    const version =
      repository && range.rev
        ? readCommit(repository, range.rev, join(temporary.path, 'rev'), { isChanged, scope })
        : readWorkingTree();
    const folders = version.workspace.settings.solutions;
    const base = unlessInvalid(
      () =>
        repository &&
        range.base &&
        readCommit(repository, range.base, join(temporary.path, 'base'), { folders, scope }),
    );
    const settled = scope?.settled ?? [];
    refuseUnmatched([...version.solutions, ...settled], target);
    const pairing = pairSolutions(version, base, isChosen);
    const pairs = pairing.changed;

    const hidden = [temporary.path, ...(repository ? [repository.top, repository.gitFolder] : [])];
    const cache = options.cache !== false && existsSync(join(root, 'problems'));
    const sessionOptions = { ...options, hidden, cache };
    const open = <T>(one: WorkspaceVersion, work: (target: VersionSession) => Promise<T>): Promise<T> =>
      withSession({ ...one.workspace, root }, sessionOptions, (session) => work({ version: one, session }));
    const { report, checked, changedAnswers } = await open(version, (after) => {
      const judge = (before?: VersionSession) => judgePairs(pairs, { after, before }, options);
      if (!base || !pairs.some(({ before }) => before)) return judge();
      // A second session would look for each toolchain again.
      const isAlike = isDeepStrictEqual(base.workspace.settings, version.workspace.settings);
      return isAlike ? judge({ ...after, version: base }) : open(base, judge);
    });

    const noBase = range.base && !base ? [CHECKING.workspaceNotAtBase()] : [];
    const unlisted =
      repository && target.paths.length === 0 ? findUnlistedFiles(repository, changedFiles, version.workspace) : [];
    const mayLackProblem = !scope || scope.hasChangedProblem;
    const uncommitted =
      repository && target.paths.length === 0 && mayLackProblem
        ? findFilesOfUncommittedProblems(repository, range)
        : [];
    const notices = [
      ...(range.warning ? [range.warning] : []),
      ...(unlisted.length > 0 ? [describeUnlistedFiles(unlisted)] : []),
      ...(uncommitted.length > 0 ? [describeUncommittedProblems(uncommitted)] : []),
    ];
    const firstBlocking = pairs[checked.findIndex(blocks)];
    return {
      report: {
        ...report,
        ...storeList('warnings', [...warningsIn(report), ...noBase, ...pairing.warnings, ...notices]),
      },
      checked,
      changedAnswers,
      unchanged: pairing.unchanged + settled.filter(isChosen).length,
      unlisted: [...new Set([...unlisted, ...uncommitted])],
      removedSolutions: pairing.removed.map(({ path }) => path),
      removedCases: removedCases(version, base),
      isInWorkingTree: !range.rev || (firstBlocking !== undefined && isCheckedOut(firstBlocking, version, root)),
    };
  } finally {
    temporary.remove();
  }
}

type Named = Pick<Solution, 'path'>;

/** Returns a filter for the solutions that the command names. */
function chooserOf({ root, paths }: CheckTarget): (solution: Named) => boolean {
  const named = paths.map((path) => path.normalize());
  return ({ path }) => {
    const own = named.length > 0 && join(root, path).normalize();
    return !own || named.some((one) => isWithin(own, one) || isWithin(one, own));
  };
}

function refuseUnmatched(solutions: readonly Named[], target: CheckTarget): void {
  const unmatched = target.paths.filter((path) => !solutions.some(chooserOf({ ...target, paths: [path] })));
  const message =
    'No solution is here. Name one under solutions/, or under a folder that judge.yaml lists as `solutions`.';
  if (unmatched.length > 0) throw new InputError(unmatched.map((file) => ({ file, message })));
}

function removedCases(version: WorkspaceVersion, base: WorkspaceVersion | undefined): CheckReport['removedCases'] {
  const inputOf = (listed: ListedCase): string =>
    isGenerated(listed) ? JSON.stringify(listed.generate) : hashInput(listed);
  return [...version.problems.values()].flatMap(({ id, cases }) => {
    const inputs = new Set(cases.map(inputOf));
    const names = base?.problems.get(id)?.cases.flatMap((one) => (inputs.has(inputOf(one)) ? [] : one.name));
    return names?.length ? [{ problem: id, names }] : [];
  });
}

function isCheckedOut({ after }: SolutionPair, version: WorkspaceVersion, root: string): boolean {
  const working = unlessInvalid(() => readVersionOf(root, after.problem));
  const twin = working?.solutions.find(({ path }) => path === after.path);
  return working !== undefined && twin !== undefined && fingerprintOf(working, twin) === fingerprintOf(version, after);
}
