import { groupBy } from '../model/group-by.ts';
import { memoize } from '../model/memoize.ts';

interface IdMatch {
  readonly id: string;
  readonly start: number;
  readonly end: number;
}

// A shorter number usually counts attempts, as in try2.py. A longer one is a date or a student's id.
const FEWEST_DIGITS = 3;
const MOST_DIGITS = 6;

/** Matches "12100. 2048 (Easy)". A short number only orders folders, as in "01. 1260", and "2024. 3. 1" is a date. */
const TITLED_FOLDER = /^(\d{4,6})\. (?=.*\d)(?!\d{1,2}\.)(.+)$/;

/** Matches a folded login with digits, such as 4021bo, kim123 or ann-lee-99. */
const LOGIN = /^(?:\d+[a-z]{2,}\d*|[a-z]{2,}(?: [a-z]+)? ?\d+(?:[a-z]{2,}\d*)?)$/;
/** These words before a number say that it is a problem's. */
const NUMBERED_PROBLEM =
  /^(?:boj|bj|baekjoon|acmicpc|pgs?|programmers|swea|lc|leetcode|cf|a[brg]c|no|num|main|prob(?:lem)?|sol(?:ution|ve)?|task|ex|hw|test)(?![a-z])/;

/** Matches doocs/leetcode's "0015.3Sum" and LeetHub's "191-number-of-1-bits", but no date such as "2024.03.01". */
const LEETCODE_FOLDER = /^(?:(0\d{3}|\d{4}(?!\.\d\d?\b))\.(?! )|(\d{1,4})-(?=[a-z\d-]+$))(?=.*[A-Za-z])(.+)$/;

const TOKEN = /[\p{L}\p{N}]+/gu;
const LETTER_FIRST = /^[\p{L}\p{N}]/u;
const LETTER_LAST = /[\p{L}\p{N}]$/u;

/** Each id, folded, under the first run of letters and digits in it. */
type IdsByToken = ReadonlyMap<string, readonly { id: string; word: string; order: number }[]>;

interface IdIndex {
  readonly idsIn: (name: string) => string[];
  readonly numberLengths: ReadonlySet<number>;
}

/** A repository may hold thousands of problems, so a name is compared only with the ids that share a word with it. */
const indexes = new WeakMap<readonly string[], IdIndex>();
const spellings = new WeakMap<readonly string[], ReadonlyMap<string, string>>();

/** The ids in the nearest name that has an id or a problem number (an unknown one gives []), or else undefined. */
export function idsInPath(path: string, ids: readonly string[]): string[] | undefined {
  for (const name of problemNamesIn(path, ids)) {
    const found = idsInName(name, ids);
    if (found.length > 0 || problemNumberIn(name, ids) !== undefined) return found;
  }
  return undefined;
}

/** The names that may tell a path's problem, nearest first. In a problem's folder, a file may be named for its author. */
export function problemNamesIn(path: string, ids: readonly string[]): string[] {
  const names = namesUpward(path);
  const [stem = '', folder = ''] = names;
  const leetCodeName = nameOfLeetCodeFolder(path, stem, ids);
  if (leetCodeName) return [leetCodeName, ...names.slice(2)];
  const digits = LOGIN.test(stem) && !NUMBERED_PROBLEM.test(stem) ? /\d+/.exec(stem)?.[0] : undefined;
  if (digits === undefined || idsInName(folder, ids).length !== 1) return names;
  // 1000/ may hold the problems from 1000 to 1999, and 2024/ those of a year.
  const [, start, zeros = ''] = /(?<!\d)(\d*[1-9])(00+)(?!\d)/.exec(folder) ?? [];
  const isInRange = start !== undefined && digits.slice(0, -zeros.length) === start;
  const isGroup = (isInRange && idsInName(stem, ids).length > 0) || /(?<!\d)20[1-3]\d(?!\d)/.test(folder);
  const namesOwn = idsInName(stem, ids).some((id) => /\D/.test(id) || id.length < FEWEST_DIGITS);
  return isGroup || namesOwn ? names : names.slice(1);
}

/** Only the first number of such a folder is the problem's: not one in its title, nor the 2 of Solution2.py. */
function nameOfLeetCodeFolder(path: string, stem: string, ids: readonly string[]): string | undefined {
  const [folder = '', dotted, dashed, title = ''] = LEETCODE_FOLDER.exec(path.split('/').at(-2) ?? '') ?? [];
  const number = dotted ?? dashed;
  if (!number || (!/^solution ?\d?$/.test(stem) && stem !== fold(folder))) return undefined;
  // In "01-boj-1799" and "02-1799-bishop", the first number only orders the folders.
  if (dashed && (/^(?:[a-z]+-)?\d{4,}/.test(title) || (number.length < 4 && stem !== fold(folder)))) return undefined;
  const hasNumber = idsInName(number, ids).length > 0;
  const isNamed = !hasNumber && idsInName(fold(folder), ids).some((id) => /\D/.test(id));
  return isNamed ? fold(folder) : number.padStart(FEWEST_DIGITS, '0');
}

/** The file's stem and then its folders, each folded. */
export function namesUpward(path: string): string[] {
  const [file = '', ...folders] = fold(path).split('/').reverse();
  const stem = file.replace(/\.[^.]*$/, '');
  // BaekjoonHub writes "12100. 2048 (Easy)/2048 (Easy).py", and a title may hold any number.
  const [, number, title] = /^(\d+)\. (.+)$/.exec(folders[0] ?? '') ?? [];
  if (number !== undefined && title === stem) return [number, ...folders.slice(1)];
  const names = isFromTitle(stem, folders[0]) ? folders : [stem, ...folders];
  // The number of a copy, as in "1799 (2)", is no id.
  return names.map((name) => TITLED_FOLDER.exec(name)?.[1] ?? name.replace(/(?<=\S) ?\(\d{1,2}\)$/, ''));
}

/** Whether a file repeats its folder's title with a change, as "2048(Easy)_v2" or "2048" does in "12100. 2048 (Easy)". */
function isFromTitle(stem: string, folder = ''): boolean {
  const title = TITLED_FOLDER.exec(folder)?.[2];
  const numbers: string[] = title?.match(/\d+/g) ?? [];
  const first = /\d+/.exec(stem)?.[0];
  return first !== undefined && numbers.includes(first);
}

/** The id that is `name`, in either Unicode form. */
export function idNamed(ids: readonly string[], name: string): string | undefined {
  const byName = spellings.get(ids) ?? new Map(ids.map((id) => [id.normalize(), id]));
  spellings.set(ids, byName);
  return byName.get(name.normalize());
}

export function idsInName(name: string, ids: readonly string[]): string[] {
  return indexOf(ids).idsIn(name);
}

function findIds(name: string, byToken: IdsByToken): string[] {
  const near = new Set(byToken.get(''));
  for (const token of [...(name.match(TOKEN) ?? []), ...(name.match(/\d+/g) ?? []).map(withoutZeros)])
    for (const one of byToken.get(token) ?? []) near.add(one);
  if (near.size === 0) return [];
  const matches = [...near].sort((a, b) => a.order - b.order).flatMap(({ id, word }) => matchesOf(id, word, name));
  // "two-sum-ii" does not name "two-sum" as well.
  const outermost = matches.filter((inner) => !matches.some((outer) => encloses(outer, inner)));
  return [...new Set(outermost.map(({ id }) => id))];
}

function indexOf(ids: readonly string[]): IdIndex {
  const known = indexes.get(ids);
  if (known) return known;
  const byToken = groupBy(
    ids.map((id, order) => ({ id, word: withoutZeros(fold(id)), order })),
    ({ word }) => word.match(TOKEN)?.[0] ?? '',
  );
  const index = {
    idsIn: memoize((name: string) => findIds(name, byToken)),
    numberLengths: new Set(ids.filter((id) => /^\d+$/.test(id)).map(({ length }) => length)),
  };
  indexes.set(ids, index);
  return index;
}

function withoutZeros(word: string): string {
  return word.replace(/^0+(?=\d+$)/, '');
}

function matchesOf(id: string, word: string, name: string): IdMatch[] {
  if (!name.includes(word)) return [];
  if (/^\d+$/.test(word)) {
    const numbers = [...name.matchAll(/\d+/g)].filter(([digits]) => withoutZeros(digits) === word);
    return numbers.map(({ 0: digits, index }) => ({ id, start: index, end: index + digits.length }));
  }
  // Compiling a pattern for each of thousands of ids would take most of a search's time.
  const matches: IdMatch[] = [];
  for (let start = name.indexOf(word); start >= 0 && start < name.length; start = name.indexOf(word, start + 1)) {
    const end = start + word.length;
    if (!LETTER_LAST.test(name.slice(0, start)) && !LETTER_FIRST.test(name.slice(end)))
      matches.push({ id, start, end });
  }
  return matches;
}

function encloses(outer: IdMatch, inner: IdMatch): boolean {
  return outer.start <= inner.start && inner.end <= outer.end && outer.end - outer.start > inner.end - inner.start;
}

export function problemNumberIn(name: string, ids: readonly string[]): string | undefined {
  const isLikeAnId = (length: number): boolean => indexOf(ids).numberLengths.has(length);
  const numbers: string[] = name.match(/\d+/g) ?? [];
  const number = numbers.find(({ length }) => (length >= FEWEST_DIGITS && length <= MOST_DIGITS) || isLikeAnId(length));
  return number && withoutZeros(number);
}

export function fold(text: string): string {
  const lowerCase = text.normalize('NFKC').toLowerCase();
  return lowerCase.replace(/[-_\s]+/g, ' ');
}
