import { basename, dirname, join, resolve } from 'node:path';
import { matchPath } from '../../../discovery/path-match.ts';
import { siteOfPath } from '../../../discovery/sites.ts';
import { filesWithin, kindOf, peekAt } from '../../../discovery/source-tree.ts';
import { isWithin, relativePath, statOf } from '../../../files/paths.ts';
import { readOptional } from '../../../files/text.ts';
import { StatementError } from '../../../grading/statement/budget.ts';
import { languagesOf } from '../../../languages/registry.ts';
import { InputError } from '../../../model/diagnostic.ts';
import { groupBy } from '../../../model/group-by.ts';
import { MB } from '../../../model/units.ts';
import { createSiteFinder } from '../../../workspace/solutions/problem-facts.ts';
import { findNamedProblems } from '../../../workspace/solutions/solutions.ts';
import type { OpenedWorkspace } from '../../../workspace/workspace.ts';
import { quoted } from '../../../workspace/yaml/schema-errors.ts';
import { Batch, type BatchOutcome } from '../batch.ts';
import { type CallPage, LEETCODE, readReadme } from './pages.ts';
import { convert } from './problem.ts';

export interface ReadmesImport extends BatchOutcome {
  /** The written problems that lack some of their examples. */
  readonly partial: readonly string[];
  /** Whether `judge run` looks for solutions in the folder. */
  readonly isSearched: boolean;
}

interface Readme {
  readonly folder: string;
  /** It is missing if the README is too large or too tangled to read. */
  readonly page?: CallPage;
  readonly solutions: readonly string[];
}

/** Makes a problem of each README in and below the folder. It writes all, or none if `signal` aborts. */
export async function importReadmes(
  workspace: OpenedWorkspace,
  typedFolder: string,
  signal: AbortSignal,
): Promise<ReadmesImport | undefined> {
  const { root, settings, problemIds } = workspace;
  const top = resolve(typedFolder);
  if (!statOf(top)?.isDirectory())
    throw new InputError(`${quoted(typedFolder)} is not a folder. Name the folder of your solutions.`);
  const readmes = findReadmes(workspace, top);
  if (readmes.length === 0) {
    throw new InputError(
      `${quoted(typedFolder)} has no README of a LeetCode or Programmers problem. For Baekjoon's problems, use \`judge import testcase-ac\`.`,
    );
  }
  const chooseId = createIdChooser(workspace);
  const batch = new Batch(workspace);
  const [kept, partial] = [new Set<string>(), [] as string[]];
  // A problem has two folders if its level or its title changed on the site.
  const leftOut = [...groupBy(readmes, ({ page, folder }) => page?.url ?? folder).values()].flatMap((same) => {
    const { page, folder } = same[0] as Readme;
    if (!page) return { id: basename(folder), reason: 'the README is too large' };
    const id = chooseId(page, folder);
    const name = page.number ?? page.slug ?? basename(folder);
    if (!id) return { id: name, reason: "the folder's name gives no id that is free" };
    if (problemIds.includes(id)) {
      kept.add(id);
      return [];
    }
    if (batch.ids.includes(id)) return [];
    const sources = same.flatMap(({ solutions }) => solutions).map((path) => ({ path, text: peekAt(path) }));
    const converted = convert(id, page, sources);
    if (typeof converted === 'string') return { id, reason: converted };
    const reason = batch.add(converted.draft);
    if (reason) return { id, reason };
    if (converted.unread.length > 0) partial.push(id);
    return [];
  });
  if (!(await batch.write(signal))) return undefined;
  const searched = ['solutions', ...settings.solutions].map((folder) => resolve(root, folder));
  const isSearched = readmes.some(({ folder }) => searched.some((one) => isWithin(folder, one)));
  return { written: batch.ids, kept: [...kept], leftOut, partial, isSearched };
}

function findReadmes({ settings }: OpenedWorkspace, top: string): Readme[] {
  const kinds = languagesOf(settings);
  return [...groupBy(filesWithin(top), (path) => dirname(path))].flatMap(([folder, paths]): Readme[] => {
    const named = (name: string): string | undefined => paths.find((path) => basename(path).toLowerCase() === name);
    const readme = named('readme_en.md') ?? named('readme.md');
    const status = readme ? statOf(readme) : undefined;
    if (!readme || !status?.isFile()) return [];
    const solutions = paths.filter((path) => kindOf(path, kinds));
    if (status.size > MB) return solutions.length > 0 ? [{ folder, solutions }] : [];
    try {
      const page = readReadme(readOptional(readme) ?? '');
      return page ? [{ folder, page, solutions }] : [];
    } catch (error) {
      if (error instanceof StatementError) return [{ folder, solutions }];
      throw error;
    }
  });
}

/** The chooser gives an id that discovery finds for the folder's files, and that is no other site's. */
function createIdChooser(workspace: OpenedWorkspace): (page: CallPage, folder: string) => string | undefined {
  const { root, problemIds, settings } = workspace;
  const siteOf = createSiteFinder(workspace);
  const named = groupBy(findNamedProblems(workspace, languagesOf(settings)), ({ id }) => id);
  const chosen = new Map<string, string>();
  return ({ site, number, slug }, folder) => {
    const prefixed = number && `${site === LEETCODE ? 'lc' : 'pg'}-${number}`;
    const own = /^\d+(?=\D)/.exec(basename(folder))?.[0]?.replace(/^0+/, '');
    const candidates = [number, prefixed, slug, own].filter((id) => id !== undefined && id !== '') as string[];
    const base = isWithin(folder, root) ? root : dirname(folder);
    const file = join(folder, 'solution.txt');
    const isFound = (id: string): boolean =>
      matchPath({ root: base, problemIds: [id], siteOf: () => site }, dirname(folder), file)?.ids[0] === id;
    const isOwn = (id: string): boolean => {
      // A number with no `url` is Baekjoon's only where the path names a site.
      const isOpen = /\D/.test(id) || siteOfPath(relativePath(base, file)) === undefined;
      return problemIds.includes(id) && (siteOf(id) === undefined ? isOpen : siteOf(id) === site);
    };
    const isFree = (id: string): boolean =>
      !problemIds.includes(id) &&
      (chosen.get(id) ?? site) === site &&
      !named.get(id)?.some((other) => other.site !== undefined && other.site !== site);
    const id = [isOwn, isFree].flatMap((isUsable) => candidates.filter((one) => isUsable(one) && isFound(one)))[0];
    if (id) chosen.set(id, site);
    return id;
  };
}
