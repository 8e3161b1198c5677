import { relativePath } from '../files/paths.ts';
import { fold, idsInName, problemNamesIn, problemNumberIn } from './problem-id.ts';
import { DEFAULT_SITE, type SiteFinder, siteOfPath } from './sites.ts';

/** What a path says about its problem. Only a match with exactly one id is certain. */
export interface PathMatch {
  readonly ids: readonly string[];
  /** The id for the problem that the path names, if the workspace lacks it. */
  readonly missingId?: string;
  /** The id in the path, if the path lies in the folder of a site that this problem is not known to be from. */
  readonly otherSiteId?: string;
  /** Whether the sites of the problems decide the match, so that an edit of a `url` may change it. */
  readonly isContested?: boolean;
}

/** A contest's problem, such as A of 1850. `holder` is the name that has the contest in it. */
interface Task {
  readonly contest: string;
  readonly letter: string;
  readonly holder: string;
}

const CONTEST = '(?<![\\p{L}\\p{N}])(?:cf|codeforces)?([a-z]*\\d+)';
const TASK_IN_NAME = new RegExp(`${CONTEST} ?([a-z]\\d?)(?![\\p{L}\\p{N}])`, 'u');
const CONTEST_FOLDER = new RegExp(`${CONTEST}$`, 'u');
const CONTEST_SITES = ['codeforces.com', 'atcoder.jp'];

const indexes = new WeakMap<readonly string[], Map<string, string[]>>();
const taskAnswers = new WeakMap<readonly string[], boolean>();

/** Matches the names from `path` up to `base`. It returns undefined if none has an id or a problem's number. */
export function matchPath(
  search: { readonly root: string; readonly problemIds: readonly string[]; readonly siteOf?: SiteFinder },
  base: string,
  path: string,
): PathMatch | undefined {
  const { problemIds, siteOf } = search;
  // A site's folder counts however far up it is, but the folders above the workspace do not.
  const site = siteOfPath(relativePath(search.root, path));
  const fitsSite = (id: string): boolean =>
    site === undefined || site === (siteOf?.(id) ?? (/^\d+$/.test(id) ? DEFAULT_SITE : site));
  const names = problemNamesIn(relativePath(base, path), problemIds);
  let task: Task | undefined;
  for (const [index, name] of names.entries()) {
    task ??= site === DEFAULT_SITE ? undefined : taskOf(name, names[index + 1]);
    const tasks = task ? idsEndingIn(problemIds, task.contest + task.letter) : [];
    const number = problemNumberIn(name, problemIds);
    // An id such as pg-12928 lets two sites' problems of one number share a workspace.
    const numbered = site && number ? idsEndingIn(problemIds, number) : [];
    const prefixed = numbered.filter((id) => siteOf?.(id) === site);
    const named = idsInName(task && tasks.length > 0 ? task.holder : name, problemIds);
    const found = [...new Set([...tasks, ...named, ...prefixed])];
    const ids = found.filter(fitsSite);
    const isContested = [...found, ...numbered].some((id) => id !== ids[0]);
    if (found.length > 0) return { ids, otherSiteId: ids.length > 0 ? undefined : found[0], isContested };
    if (number === undefined) continue;
    const hasTasks = CONTEST_SITES.includes(site ?? '') || hasTaskIds(problemIds);
    return { ids: [], missingId: task?.holder === name && hasTasks ? idOfTask(task) : number, isContested };
  }
  return undefined;
}

function hasTaskIds(ids: readonly string[]): boolean {
  const answer = taskAnswers.get(ids) ?? ids.some((id) => /\d_?[a-z]\d?$/i.test(id));
  taskAnswers.set(ids, answer);
  return answer;
}

function taskOf(name: string, parent = ''): Task | undefined {
  const [, ownContest, ownLetter] = TASK_IN_NAME.exec(name) ?? [];
  if (ownContest && ownLetter) return { contest: ownContest, letter: ownLetter, holder: name };
  const letter = /^([a-z]\d?)(?:$|[ .])/.exec(name)?.[1];
  const contest = CONTEST_FOLDER.exec(parent)?.[1];
  return letter && contest ? { contest, letter, holder: parent } : undefined;
}

/** Spells the id as the sites do: 1850a, but abc300_a. */
function idOfTask({ contest, letter }: Task): string {
  return /^\d/.test(contest) ? contest + letter : `${contest}_${letter}`;
}

/** The ids that are `key`, apart from separators, or that are a word and then `key`. */
function idsEndingIn(ids: readonly string[], key: string): readonly string[] {
  let index = indexes.get(ids);
  if (!index) {
    index = new Map();
    for (const id of ids) {
      const whole = fold(id).replaceAll(' ', '');
      // Without its letters, abc300_a would be taken for problem A of Codeforces' contest 300.
      const short = whole.replace(/^(?:cf|codeforces)(?=\d)|^\p{L}+0*(?=\d+$)/u, '');
      for (const one of new Set([whole, short])) index.set(one, [...(index.get(one) ?? []), id]);
    }
    indexes.set(ids, index);
  }
  return index.get(key) ?? [];
}
