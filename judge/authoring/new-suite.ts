import { basename, dirname, parse, resolve } from 'node:path';
import { stringify } from 'yaml';
import { followImports } from '../discovery/imports.ts';
import { reachOnDisk } from '../discovery/nearby-files.ts';
import { kindOf, peekAt } from '../discovery/source-tree.ts';
import { contentOf, contentOfFile } from '../files/content.ts';
import { relativePath, statOf } from '../files/paths.ts';
import { BUILT_IN_LANGUAGES } from '../languages/registry.ts';
import { InputError } from '../model/diagnostic.ts';
import type { Files } from '../model/problem.ts';
import { readSuiteFiles } from '../workspace/config/suite-files.ts';
import type { OpenedWorkspace } from '../workspace/workspace.ts';
import { writeChecked } from './checked-write.ts';
import { type ImportOptions, idOf, installFiles, limitsOf, refuseOverwriting } from './import/draft.ts';

/** The part of a suite's name that marks it as one: test_stack, stack_test, stack.spec, StackTest, TestStack. */
const TEST_MARK = /^tests?_|^Test(?=\p{Lu})|[._-](?:tests?|spec)$|Tests?$/u;

/** Makes a problem from a teacher's file of unit tests, and says what is still needed. */
export function createSuiteProblem(
  workspace: OpenedWorkspace,
  typedId: string,
  typedPath: string,
  options: ImportOptions,
): { paths: string[]; needs: string[] } {
  const id = idOf(typedId);
  const suite = resolve(typedPath);
  const { solution, others, data } = readSuite(suite, typedPath);
  const name = basename(suite);
  const [subject] = solution;
  const placeOf = (path: string): string => `${id}/${relativePath(dirname(suite), path)}`;
  // A file in solutions/ cannot import its neighbours, but a program in problems/ can.
  const isAlone = solution.length <= 1;
  const ownName = subject ? basename(subject) : `${subjectOf(suite)}${parse(suite).ext}`;
  const reference = subject && !isAlone ? placeOf(subject) : ownName;
  const files = new Map([
    [`testcases/${id}/${name}`, contentOfFile(suite)],
    ...Object.entries(data).map(([path, content]) => [`testcases/${id}/${path}`, content] as const),
    ...solution.map(
      (path) => [isAlone ? `solutions/${id}/${reference}` : `problems/${placeOf(path)}`, contentOfFile(path)] as const,
    ),
    [`testcases/${id}.yaml`, contentOf(casesOf(`${id}/${name}`))],
    [`problems/${id}.yaml`, contentOf(specOf(id, reference, options))],
  ]);
  const hasReference = subject !== undefined || statOf(resolve(workspace.root, 'solutions', id, reference));
  if (hasReference) installFiles(workspace, id, files, options.force);
  else {
    // The problem cannot be loaded until the teacher adds its reference.
    refuseOverwriting(workspace, id, [...files.keys()], options.force);
    writeChecked(workspace.root, files, () => {});
  }
  const needs = [
    ...(hasReference
      ? []
      : [`a right solution, as solutions/${id}/${reference}. The tests must import it by that name`]),
    ...others.map(
      (path) => `${basename(path)}, which the tests import. If it is a helper, copy it to testcases/${placeOf(path)}`,
    ),
    `tests that students may see: add a second file to testcases/${id}.yaml, with "sample: true"`,
  ];
  return { paths: [...files.keys()].reverse(), needs };
}

/** Finds the files that the suite uses. `solution` is the one that it is named after, and then what that one imports. */
function readSuite(suite: string, file: string): { solution: string[]; others: string[]; data: Files } {
  if (!statOf(suite)?.isFile()) throw new InputError({ file, message: 'There is no such file. Name a file of tests.' });
  const kind = kindOf(suite, BUILT_IN_LANGUAGES);
  if (!kind || !BUILT_IN_LANGUAGES.find(({ id }) => id === kind.id)?.frameworkOf?.(peekAt(suite))) {
    const message = 'This file holds no tests of unittest, pytest, JUnit, vitest or Jest. Name a file that does.';
    throw new InputError({ file, message });
  }
  const importsOf = (entry: string): readonly string[] =>
    followImports([entry], kind, reachOnDisk(entry, kind, { folder: dirname(suite), closed: [] })).files;
  const { files, data } = readSuiteFiles(suite, kind, []);
  const used = Object.keys(files).map((path) => resolve(dirname(suite), path));
  const subject = used.find((path) => path !== suite && parse(path).name === subjectOf(suite));
  const solution = subject ? [subject, ...importsOf(subject).filter((path) => path !== suite)] : [];
  return { solution, others: used.filter((path) => path !== suite && !solution.includes(path)), data };
}

function subjectOf(suite: string): string {
  const { name } = parse(suite);
  return TEST_MARK.test(name) ? name.replace(TEST_MARK, '') : 'solution';
}

function casesOf(path: string): string {
  return `# Each test is a case. Paths are relative to this file.
cases:
  - ${stringify({ suite: path }, { lineWidth: 0 })}    # sample: true # students may see every test in this file
    # hint: Try an empty list.
`;
}

function specOf(id: string, reference: string, options: ImportOptions): string {
  const { time, memory } = limitsOf(options.time, options.memory, options);
  return `${stringify({ title: id, reference }, { lineWidth: 0 })}limits:
  time: ${time} # CPU time for one test
  memory: ${memory}
scoring: each # every test earns its share of the points
`;
}
