import { basename, dirname, extname, join, relative, resolve } from 'node:path';
import { normaliseCaseData } from '../../../files/case-data.ts';
import { contentOfFile } from '../../../files/content.ts';
import { relativePath, statOf } from '../../../files/paths.ts';
import { languagesOf } from '../../../languages/registry.ts';
import { SKIPPED } from '../../../messages/files.ts';
import type { Content } from '../../../model/content.ts';
import { InputError } from '../../../model/diagnostic.ts';
import { DEFAULT_GROUP, type Problem } from '../../../model/problem.ts';
import { DEFAULT_LIMITS } from '../../../solving/exec/exec.ts';
import { readNamedFile } from '../../../solving/exec/named-file.ts';
import { findPath, yamlFilesIn } from '../../../workspace/paths.ts';
import type { SelectedWork } from '../../../workspace/selection.ts';
import { findSolutions } from '../../../workspace/solutions/solutions.ts';
import { type OpenedWorkspace, openWorkspace } from '../../../workspace/workspace.ts';
import { resolveTypedPath } from '../../locate.ts';
import { findSamples, hasSamplesNear, SAMPLE_FOLDERS } from './samples.ts';

/** Says whether the files are judged by the samples near them, because no problem is there to judge them by. */
export function areLone(typed: readonly string[], root: string): boolean {
  if (yamlFilesIn(resolve(root, 'problems')).size === 0) return true;
  const files = typed.map((word) => resolveTypedPath(word, { root }));
  if (!files.every((file) => statOf(file) && hasSamplesNear(file))) return false;
  const workspace = openWorkspace(root);
  return files.every((file) => namesNoProblem(workspace, file));
}

function namesNoProblem(workspace: OpenedWorkspace, file: string): boolean {
  try {
    findSolutions(workspace, languagesOf(workspace.settings), { paths: [file] });
    return false;
  } catch (error) {
    return error instanceof InputError && error.faults.every((fault) => fault.namesNoProblem);
  }
}

/** The folders below the files' own that may hold samples. */
export function sampleFoldersOf(files: readonly string[]): string[] {
  return files.flatMap((file) => SAMPLE_FOLDERS.map((name) => join(dirname(file), name)));
}

/** Makes each file the one solution of a problem whose cases are the samples near it. */
export function selectLoneFiles(workspace: OpenedWorkspace, files: readonly string[]): SelectedWork {
  const each = [...new Set(files)].map((file) => selectLoneFile(workspace, file));
  return {
    problems: each.flatMap(({ problems }) => problems),
    solutions: each.flatMap(({ solutions }) => solutions),
    warnings: each.flatMap(({ warnings }) => warnings),
  };
}

function selectLoneFile(workspace: OpenedWorkspace, file: string): SelectedWork {
  const { entry, source } = readNamedFile(workspace, file);
  const { pairs, unanswered } = findSamples(file, languagesOf(workspace.settings));
  if (pairs.length === 0) {
    const cause = unanswered[0] ? `${unanswered[0]} has no answer` : `${basename(file)} has no samples`;
    const [lack, fix] =
      workspace.problemIds.length > 0
        ? ['The path names no problem', 'name one with --problem ID']
        : ['There is no workspace with a problem here', 'start a workspace with `judge init`, or name one with -C DIR'];
    throw new InputError(
      `${lack}, and ${cause}. Put files such as 1.in and 1.out beside ${basename(file)} or in test/. Or ${fix}.`,
    );
  }
  // `--watch` follows each path that `findPath` is asked for.
  for (const name of Object.keys(source.files)) findPath(dirname(entry), relative(dirname(source.entry), name));
  const read = (name: string): Content =>
    normaliseCaseData(contentOfFile(findPath(dirname(file), name) ?? resolve(dirname(file), name)));
  const shortNames = pairs.map(({ input }) => basename(input, extname(input)));
  const areDistinct = new Set(shortNames).size === pairs.length;
  const path = relativePath(workspace.root, file);
  const problem: Problem = {
    id: path,
    title: path,
    limits: DEFAULT_LIMITS,
    checker: { kind: 'lines' },
    groups: [{ name: DEFAULT_GROUP, points: 100, scoring: 'all' }],
    cases: pairs.map(({ name, input, answer }, index) => ({
      name: (areDistinct && shortNames[index]) || name,
      group: DEFAULT_GROUP,
      sample: true,
      input: read(input),
      answer: read(answer),
    })),
    expect: new Map(),
  };
  return {
    problems: [problem],
    solutions: [{ problem: problem.id, path, language: source.language, expected: ['AC'], readSource: () => source }],
    warnings: unanswered.map((input) => SKIPPED.noAnswer({ file: input })),
  };
}
