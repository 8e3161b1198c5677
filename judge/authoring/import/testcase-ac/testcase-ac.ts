import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { DEFAULT_SITE } from '../../../discovery/sites.ts';
import { kindOf, peekAt } from '../../../discovery/source-tree.ts';
import { contentOfFile } from '../../../files/content.ts';
import { isWithin, realPathOf, statOf } from '../../../files/paths.ts';
import { isTaken } from '../../../files/write.ts';
import { languagesOf } from '../../../languages/registry.ts';
import type { Content } from '../../../model/content.ts';
import { InputError } from '../../../model/diagnostic.ts';
import { groupBy } from '../../../model/group-by.ts';
import { INCLUDE_FOLDER } from '../../../workspace/config/problem-programs.ts';
import { yamlFilesIn } from '../../../workspace/paths.ts';
import { findNamedProblems } from '../../../workspace/solutions/solutions.ts';
import { loadProblems, type OpenedWorkspace } from '../../../workspace/workspace.ts';
import { quoted } from '../../../workspace/yaml/schema-errors.ts';
import { writeChecked } from '../../checked-write.ts';
import { filesOf } from '../draft.ts';
import { type ArchivedProblem, Clone } from './clone.ts';
import { convert, hasRole, type Languages, ORIGIN } from './problem.ts';

const TESTLIB = 'third_party/testlib';

export interface ArchiveImport {
  readonly written: readonly string[];
  /** The problems that the workspace had already. */
  readonly kept: readonly string[];
  readonly leftOut: readonly { readonly id: string; readonly reason: string }[];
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
  const caseFiles = yamlFilesIn(join(root, 'testcases'));

  const files = new Map<string, Content>();
  const [written, withoutReference]: [string[], string[]] = [[], []];
  const leftOut = [...archived].flatMap(([id, problem]) => {
    const solutions = named.get(id)?.flatMap(({ paths }) => paths) ?? [];
    const converted = problem ? convert(problem, languages, findStatement(root, id, solutions)) : 'not in the archive';
    if (typeof converted === 'string') return { id, reason: converted };
    const all = [...filesOf(converted.draft)];
    // A file that is there already and is the same, as an import that was killed leaves it, does no harm.
    const isOther = ([path, { hash }]: [string, Content]): boolean =>
      isTaken(join(root, path)) &&
      !(statOf(join(root, path))?.isFile() && contentOfFile(join(root, path)).hash === hash);
    if (all.some(isOther) || caseFiles.get(id)?.some((name) => name !== `${id}.yaml`)) {
      return { id, reason: 'other files of that id are in problems/ or testcases/' };
    }
    for (const [path, content] of all) files.set(path, content);
    written.push(id);
    if (converted.lacksReference) withoutReference.push(id);
    return [];
  });
  // Ctrl-C also ends git and a compiler that is asked for its version, so what they said cannot be trusted after it.
  // A signal is delivered between two turns of the event loop.
  await setImmediate().then(() => setImmediate());
  if (signal.aborted) return undefined;
  if (written.length > 0) {
    const shared = sharedFiles(clone).filter(([path]) => !isTaken(join(root, path)));
    writeChecked(root, new Map([...shared, ...files]), () => loadProblems(workspace, written, kinds));
  }
  return { written, kept: ids.filter((id) => !archived.has(id)), leftOut, withoutReference };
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
