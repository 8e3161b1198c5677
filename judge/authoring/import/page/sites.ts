/** The top of a problem's page. */
interface PageHead {
  /** The limits are text, as the page prints them. */
  readonly time: string;
  readonly memory: string;
  /** The index of the first line after the limits. */
  readonly end: number;
}

/** How one site's page reads when it is copied as text. Every pattern is tested on a trimmed line. */
export interface Site {
  readonly name: string;
  /** Reads the limits, if they start on the first of these lines. `end` counts from that line. */
  readHead(lines: readonly string[]): PageHead | undefined;
  /** Finds the title in the lines above the limits, which are given nearest first. */
  findTitle(above: readonly string[]): string | undefined;
  /** Finds the problem's id on the site, in the same lines. */
  findId?(above: readonly string[]): string | undefined;
  urlOf(id: string): string | undefined;
  /** The headings of the statement's parts. */
  readonly section: RegExp;
  /** The heading above all the samples. Only a site whose samples have no numbers needs it. */
  readonly examples?: RegExp;
  /** The headings of a sample. The group `number` is the sample's number. */
  readonly input: RegExp;
  readonly output: RegExp;
  /** The heading of a part of the statement that follows the samples. */
  readonly notes: RegExp;
  /** The first line that is not part of the problem. */
  readonly footer: RegExp;
  /** The first line of a translation that follows the original on the same page. */
  readonly translation?: RegExp;
  /** Whether a paragraph with no heading may follow a sample. */
  readonly explainsSamples: boolean;
  /** Whether it is usual for an answer to hold a blank line. */
  readonly hasBlankLines: boolean;
}

const QUANTITY = String.raw`\d[\d.,]*\s?\p{L}+(?:\s?\([^)]*\))*`;
const BOJ_LIMITS = new RegExp(String.raw`^(${QUANTITY})\s+(${QUANTITY})`, 'u');
const BOJ_BADGES =
  /(?:\s(?:(?:부분 )?성공|실패|분류|출처|다국어|스페셜 저지|서브태스크|인터랙티브|언어 제한|함수 구현|전체 채점|점수|Special Judge|Multilingual|Subtask|Interactive)+)+$/;
const BOJ_BELOW_TITLE =
  /^(?:(?:브론즈|실버|골드|플래티넘|다이아몬드|루비|Bronze|Silver|Gold|Platinum|Diamond|Ruby) [IV1-5]+|한국어|영어|English|스페셜 저지|Special Judge)$/;

const BOJ: Site = {
  name: 'BOJ',
  readHead(lines) {
    if (!/^(?:시간 ?제한\s+메모리 ?제한|time limit\s+memory limit)/i.test(lines[0] ?? '')) return undefined;
    const row = lines.findIndex((line, index) => index > 0 && line !== '');
    const [, time = '', memory = ''] = BOJ_LIMITS.exec(lines[row] ?? '') ?? [];
    return { time, memory, end: time ? row + 1 : 1 };
  },
  findTitle: (above) => above.find((line) => !BOJ_BELOW_TITLE.test(line))?.replace(BOJ_BADGES, ''),
  findId: (above) => above.map((line) => /^(\d{4,6})번(?:$|\s?제출)/.exec(line)?.[1]).find(Boolean),
  urlOf: (id) => (/^[1-9]\d{3,5}$/.test(id) ? `https://www.acmicpc.net/problem/${id}` : undefined),
  section: /^(?:문제|입력|출력|제한|서브태스크.{0,20}|Problem|Description|Input|Output|Constraints|Limits?)$/,
  input: /^(?:예제 ?입력|Sample Input|Example Input) ?(?<number>\d+)?\s*(?:복사|Copy)?$/i,
  output: /^(?:예제 ?출력|Sample Output|Example Output) ?(?<number>\d+)?\s*(?:복사|Copy)?$/i,
  notes: /^(?:힌트|노트|Hints?|Notes?)$/,
  footer:
    /^(?:출처|알고리즘 분류|비슷한 문제|메모|링크|첨부|시간 제한|메모리 제한|채점 및 기타 정보|제출할 수 있는 언어|Source|Algorithm (?:Tags|Classification)|Baekjoon Online Judge|W3si[\w+/=]{40,})$/,
  explainsSamples: true,
  hasBlankLines: true,
};

const ATCODER: Site = {
  name: 'AtCoder',
  readHead([line = '']) {
    const limits = /^(?:Time Limit|実行時間制限) ?[:：](.+)\/ ?(?:Memory Limit|メモリ制限) ?[:：](.+)$/i.exec(line);
    return limits ? { time: limits[1] ?? '', memory: limits[2] ?? '', end: 1 } : undefined;
  },
  findTitle: (above) =>
    (above.slice(0, 4).find((line) => /^\w{1,3} - /.test(line)) ?? above[0])?.replace(
      /(?:\s(?:Editorial|解説|\/|\s)*)$/,
      '',
    ),
  urlOf(id) {
    const contest = /^(a[brgh]c\d{3})_[a-z\d]{1,2}$/.exec(id.toLowerCase())?.[1];
    return contest && `https://atcoder.jp/contests/${contest}/tasks/${id.toLowerCase()}`;
  },
  section: /^(?:問題文|制約|入力|出力|部分点|注記|Problem Statement|Constraints|Input|Output|Partial Score|Notes?)$/,
  input: /^(?:入力例|Sample Input) ?(?<number>\d+)?(?:\s*Copy){0,2}$/i,
  output: /^(?:出力例|Sample Output) ?(?<number>\d+)?(?:\s*Copy){0,2}$/i,
  notes: /^(?:ヒント|Hints?)$/,
  footer:
    /^(?:Language|言語|Source Code|ソースコード|Rules?(?:\s?Glossary)?|ルール(?:\s?用語集)?|Terms of service.*|利用規約.*|Copyright Since .*|Page Top|ページトップ|\d{4}-\d\d-\d\d \(.{1,3}\).*)$/,
  translation: /^(?:Score ?:.*|Problem Statement)$/,
  explainsSamples: true,
  hasBlankLines: false,
};

const CODEFORCES: Site = {
  name: 'Codeforces',
  readHead(lines) {
    const pattern =
      /^time limit per test:?\s*(.+)\s+memory limit per test:?\s*(.+)(?:\s+input:?\s*(?:standard input|stdin)\s+output:?\s*(?:standard output|stdout))?/i;
    const limits = pattern.exec(lines.join('\n'));
    return limits ? { time: limits[1] ?? '', memory: limits[2] ?? '', end: limits[0].split('\n').length } : undefined;
  },
  findTitle: ([nearest]) => nearest,
  urlOf(id) {
    const [, contest = '', letter] = /^([1-9]\d{0,5})[_-]?([A-Z]\d?)$/.exec(id.toUpperCase()) ?? [];
    return letter && `https://codeforces.com/${contest.length === 6 ? 'gym' : 'contest'}/${contest}/problem/${letter}`;
  },
  section: /^(?:Input|Output|Interaction|Scoring)$/,
  examples: /^Examples?$/i,
  input: /^input\s*(?:Copy)?$/i,
  output: /^output\s*(?:Copy)?$/i,
  notes: /^Notes?$/,
  footer: /^(?:\[?Codeforces\]? \(c\) Copyright.*|→ .*)$/,
  explainsSamples: false,
  hasBlankLines: true,
};

export const SITES: readonly Site[] = [BOJ, ATCODER, CODEFORCES];
