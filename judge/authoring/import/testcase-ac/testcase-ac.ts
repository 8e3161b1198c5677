import { dirname, join } from 'node:path';
import { DEFAULT_SITE } from '../../../discovery/sites.ts';
import { kindOf, peekAt } from '../../../discovery/source-tree.ts';
import { contentOfFile } from '../../../files/content.ts';
import { isWithin, realPathOf, statOf } from '../../../files/paths.ts';
import { languagesOf } from '../../../languages/registry.ts';
import type { Content } from '../../../model/content.ts';
import { InputError } from '../../../model/diagnostic.ts';
import { groupBy } from '../../../model/group-by.ts';
import { INCLUDE_FOLDER } from '../../../workspace/config/problem-programs.ts';
import { findNamedProblems } from '../../../workspace/solutions/solutions.ts';
import type { OpenedWorkspace } from '../../../workspace/workspace.ts';
import { quoted } from '../../../workspace/yaml/schema-errors.ts';
import { Batch, type BatchOutcome } from '../batch.ts';
import { type ArchivedProblem, Clone } from './clone.ts';
import { convert, hasRole, type Languages, ORIGIN } from './problem.ts';

const TESTLIB = 'third_party/testlib';

export interface ArchiveImport extends BatchOutcome {
  /** The written problems that have fixed answers alone, since no reference is in a known language. */
  readonly withoutReference: readonly string[];
}

/** Imports the problems with these ids, or else those that the solutions name. It writes all, or none if `signal` aborts. */
export async function importArchive(
  workspace: OpenedWorkspace,
  folder: string,
  typedIds: readonly string[],
  signal: AbortSignal,
): Promise<ArchiveImport | undefined> {
  const { root, settings, problemIds } = workspace;
  const clone = new Clone(folder);
  const kinds = languagesOf(settings);
  const onSite = findNamedProblems(workspace, kinds).filter(({ id, site = DEFAULT_SITE }) => {
    return site === DEFAULT_SITE && /^\d+$/.test(id);
  });
  const named = groupBy(onSite, ({ id }) => id);
  const ids = [...new Set(typedIds.length > 0 ? typedIds.map(readId) : named.keys())].sort((a, b) => +a - +b);
  if (ids.length === 0) {
    throw new InputError(
      'No solution names a Baekjoon problem. List their folder with `judge init --solutions FOLDER`, or give ids after the clone.',
    );
  }
  const fresh = ids.filter((id) => !problemIds.includes(id));
  clone.refuseMissingFiles(fresh);
  const archived = new Map(fresh.map((id) => [id, clone.readProblem(id)]));
  const languages = await findLanguages(workspace, [...archived.values()]);
  const batch = new Batch(workspace);
  const withoutReference: string[] = [];
  const leftOut = [...archived].flatMap(([id, problem]) => {
    const solutions = named.get(id)?.flatMap(({ paths }) => paths) ?? [];
    const converted = problem ? convert(problem, languages, findStatement(root, id, solutions)) : 'not in the archive';
    if (typeof converted === 'string') return { id, reason: converted };
    const reason = batch.add(converted.draft);
    if (reason) return { id, reason };
    if (converted.lacksReference) withoutReference.push(id);
    return [];
  });
  if (!(await batch.write(signal, () => sharedFiles(clone)))) return undefined;
  return { written: batch.ids, kept: ids.filter((id) => !archived.has(id)), leftOut, withoutReference };
}

function readId(typed: string): string {
  const id = /^(?:\S*\/problem\/)?0*(\d+)[,/]?$/.exec(typed.normalize('NFKC').trim())?.[1];
  if (id) return id;
  throw new InputError(`${quoted(typed)} is not the id of a Baekjoon problem. Give its number, such as 1000.`);
}

/** Looks for a toolchain only where a problem has references to choose from. */
async function findLanguages(
  { settings }: OpenedWorkspace,
  problems: readonly (ArchivedProblem | undefined)[],
): Promise<Languages> {
  const kinds = languagesOf(settings);
  const choices = problems.flatMap((problem) => {
    const names = [...(problem?.files.keys() ?? [])].filter((name) => hasRole(name, 'correct'));
    return names.length > 1 ? names.map((name) => kindOf(name, kinds)?.id) : [];
  });
  const wanted = kinds.filter(({ id }) => choices.includes(id));
  const found = await Promise.allSettled(wanted.map((one) => one.locate(settings.languages[one.id] ?? {})));
  const installed = wanted.filter((_, index) => found[index]?.status === 'fulfilled');
  return { kinds, installed: new Set(installed.map(({ id }) => id)) };
}

/** BaekjoonHub's README.md starts with a link to its own problem. An index of solutions links to many. */
function findStatement(root: string, id: string, solutions: readonly string[]): Content | undefined {
  const paths = solutions.flatMap((path) => [path, dirname(path)]).map((folder) => join(root, folder, 'README.md'));
  const found = paths
    .flatMap((path) => realPathOf(path) ?? [])
    .filter((path) => isWithin(path, root) && statOf(path)?.isFile())
    .find((path) => {
      const text = peekAt(path);
      return /acmicpc\.net\/problem\/(\d+)/.exec(text)?.[1] === id && /^#+ *문제 설명/m.test(text);
    });
  return found ? contentOfFile(found) : undefined;
}

function sharedFiles(clone: Clone): (readonly [string, Content])[] {
  const testlibLicence = clone.has(`${TESTLIB}/LICENSE`) && clone.read(`${TESTLIB}/LICENSE`);
  return [
    [`problems/${ORIGIN}.LICENSE`, clone.read('LICENSE')],
    [`${INCLUDE_FOLDER}/testlib.h`, clone.read(`${TESTLIB}/testlib.h`)],
    ...(testlibLicence ? [[`${INCLUDE_FOLDER}/testlib.LICENSE`, testlibLicence] as const] : []),
  ];
}
