// Finds the files for students that are copies of a solution, a generator or hidden data.
import { basename, dirname, join, resolve } from 'node:path';
import { helperTestOf } from '../discovery/nearby-files.ts';
import { filesWithin, kindOf, searchableText } from '../discovery/source-tree.ts';
import { withoutComments } from '../files/code.ts';
import { bytesOf, contentOfFile } from '../files/content.ts';
import { relativePath, statOf } from '../files/paths.ts';
import { findBuiltIn, languagesOf } from '../languages/registry.ts';
import type { Content } from '../model/content.ts';
import { isGenerated, type ListedCase, type Problem } from '../model/problem.ts';
import { KB } from '../model/units.ts';
import { findPath } from './paths.ts';
import { solutionOf } from './selection.ts';
import { findSolutions } from './solutions/solutions.ts';
import type { OpenedWorkspace } from './workspace.ts';
import { quoted } from './yaml/schema-errors.ts';

/** One thing that students must not get. A given file gives it away by having the text of one of its `contents`. */
interface Secret {
  readonly description: string;
  readonly contents: readonly Content[];
  readonly language?: string;
}

const SOLUTION_FIX = 'If that solution is meant to fail, say so under "expect".';

/** Gives a function that describes the program or hidden data that one of the `given` files is a copy of. */
export function giveawayFinder(
  workspace: OpenedWorkspace,
  problem: Problem,
  given: readonly Content[],
): (content: Content) => string | undefined {
  const secrets = [...listPrograms(workspace, problem, given), ...listHiddenData(workspace, problem)];
  return (content) =>
    secrets.find(({ contents, language }) => contents.some((one) => isCopy(one, content, language)))?.description;
}

/** The programs that the given files hold whole. A solution may well share its header or its `main` with the starter. */
export function listPrograms(workspace: OpenedWorkspace, problem: Problem, given: readonly Content[]): Secret[] {
  const { root, settings } = workspace;
  const { referenceProgram, generators = [] } = problem;
  const kinds = languagesOf(settings);
  const { solutions } = findSolutions(workspace, kinds, { ids: [problem.id] });
  const right = solutions.map((found) => solutionOf(found, problem)).filter(({ expected }) => expected.join() === 'AC');
  const programs = [
    ...(referenceProgram
      ? [{ ...referenceProgram, role: 'reference', fix: 'Give students a file without the answer.' }]
      : []),
    ...generators.map((one) => ({ ...one, role: 'generator', fix: 'Give students another file.' })),
    ...[...right, ...listShadowed(workspace, problem)].map((one) => ({ ...one, role: 'solution', fix: SOLUTION_FIX })),
  ];
  return programs.flatMap(({ path, role, fix }) => {
    const top = resolve(root, path);
    // A folder's headers only declare what its other files hold.
    const files = (statOf(top)?.isDirectory() ? filesWithin(top).filter((one) => kindOf(one, kinds)) : [top]).filter(
      (one) => statOf(one)?.isFile(),
    );
    const contents = files.map((one) => contentOfFile(one));
    const language = kindOf(files[0] ?? '', kinds)?.id;
    const isWhole = contents.every((content) => given.some((one) => isCopy(content, one, language)));
    return isWhole ? { description: `the ${role} ${path}. ${fix}`, contents, language } : [];
  });
}

/** A search for solutions skips one that is also provided. It is a shared file, and no solution, if another file uses it. */
function listShadowed({ root, settings }: OpenedWorkspace, { id, provided = {}, expect }: Problem): { path: string }[] {
  const folder = findPath(join(root, 'solutions'), id);
  const sources = folder
    ? filesWithin(folder).filter((path) => statOf(path)?.isFile() && kindOf(path, languagesOf(settings)))
    : [];
  const isProvided = (path: string): boolean => Object.values(provided).some((one) => isCopy(contentOfFile(path), one));
  return sources
    .filter(
      (path) => dirname(path) === folder && (expect.get(basename(path)) ?? ['AC']).join() === 'AC' && isProvided(path),
    )
    .filter((path) => !sources.some((user) => user !== path && helperTestOf(user)(path)))
    .map((path) => ({ path: relativePath(root, path) }));
}

function listHiddenData({ root, caseFiles }: OpenedWorkspace, { id, cases }: Problem): Secret[] {
  const dataOf = (one: ListedCase): Content[] =>
    [
      isGenerated(one) ? undefined : one.input,
      one.answer,
      ...Object.values({ ...one.files }),
      ...Object.values({ ...one.writes }),
    ].filter((content) => content !== undefined);
  const shown = new Set(
    cases
      .filter(({ sample }) => sample)
      .flatMap(dataOf)
      .map(({ hash }) => hash),
  );
  const hidden = cases.filter(({ sample }) => !sample);
  const lists = hidden.length > 0 ? (caseFiles.get(id.normalize()) ?? []) : [];
  return [
    ...hidden.map((one) => ({
      description: `the hidden case ${quoted(one.name)}. Name another file, or make that case a sample.`,
      contents: dataOf(one).filter(({ hash }) => !shown.has(hash)),
    })),
    ...lists.map((name) => ({
      description: `testcases/${name}. Name another file.`,
      contents: [contentOfFile(join(root, 'testcases', name))],
    })),
  ];
}

/** Layout makes no difference, and neither do comments in a `language`. An empty file gives nothing away. */
export function isCopy(secret: Content, given: Content, language?: string): boolean {
  const sizes = [secret.sizeBytes, given.sizeBytes];
  if (Math.max(...sizes) > 4 * Math.min(...sizes) + 64 * KB) return false;
  const syntax = language && findBuiltIn(language)?.syntax;
  const essenceOf = (content: Content): string => {
    const text = searchableText(bytesOf(content));
    return syntax ? withoutComments(text, syntax).replace(/\s+/g, '') : text.trim().replace(/\s+/g, ' ');
  };
  const essence = essenceOf(secret);
  return essence !== '' && essence === essenceOf(given);
}
