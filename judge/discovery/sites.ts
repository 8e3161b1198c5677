// Sites number their problems independently, so a number names a problem only together with its site.
import { namesUpward } from './problem-id.ts';

/** Returns the site that a problem's `url` is on, if it is a known one. */
export type SiteFinder = (problem: string) => string | undefined;

/** A problem whose id is a number, and whose `url` names no known site, counts as this site's. */
export const DEFAULT_SITE = 'acmicpc.net';

/** By each site's domain, the names that solvers and their tools give its folder. */
const FOLDER_NAMES: Readonly<Record<string, string>> = {
  [DEFAULT_SITE]: '백준|boj|baekjoon|acmicpc',
  'programmers.co.kr': '프로그래머스|programmers',
  'swexpertacademy.com': 'swea|sw ?expert ?academy',
  'leetcode.com': '리트코드|leet ?code',
  'codeforces.com': '코드포스|codeforces',
  'atcoder.jp': 'atcoder|a[brgh]c(?= ?\\d{3})',
  'goorm.io': '구름|goorm(?: ?level)?',
  'codetree.ai': '코드트리|codetree',
  'jungol.co.kr': '정올|jungol',
  'codeup.kr': '코드업|codeup',
  'softeer.ai': '소프티어|softeer',
  'hackerrank.com': 'hacker ?rank',
  'kattis.com': 'kattis',
  'cses.fi': 'cses',
  'onlinejudge.org': 'uva',
  'projecteuler.net': 'project ?euler',
};
const ALIASES: Readonly<Record<string, string>> = { 'boj.kr': DEFAULT_SITE, 'leetcode.cn': 'leetcode.com' };
/** A site's name is followed by a number or a word such as "solutions", but not by the rest of a title. */
const ENDING = '(?: ?(?:solutions?|problems?|practice|풀이|문제))?(?! ?\\p{L})';
const patternOf = (names: string): RegExp => new RegExp(`^(?:\\d{1,2}[. ]+|\\[)?(?:${names})${ENDING}`, 'u');
const PATTERNS = Object.entries(FOLDER_NAMES).map(([site, names]) => ({ site, pattern: patternOf(names) }));
const ANY_SITE = patternOf(Object.values(FOLDER_NAMES).join('|'));
const DOMAINS = Object.keys({ ...FOLDER_NAMES, ...ALIASES });

/** Returns the site that the file's name, or else its nearest folder, is named after. */
export function siteOfPath(path: string): string | undefined {
  return siteNamedBy(namesUpward(path).find((name) => ANY_SITE.test(name)));
}

function siteNamedBy(name: string | undefined): string | undefined {
  return name && PATTERNS.find(({ pattern }) => pattern.test(name))?.site;
}

/** Returns the problem's address, or the site's own where an id does not give the address. */
export function urlOnSite(site: string, id: string): string {
  const isLesson = site === 'programmers.co.kr' && /^\d+$/.test(id);
  return isLesson ? `https://school.${site}/learn/courses/30/lessons/${id}` : `https://${site}/`;
}

export function siteOfHost(host: string): string | undefined {
  const domain = DOMAINS.find((one) => host === one || host.endsWith(`.${one}`));
  return domain && (ALIASES[domain] ?? domain);
}
