// Finds a LeetCode or Programmers problem in a README or in a pasted page. Both become the same plain text.
import { urlOnSite } from '../../../discovery/sites.ts';
import { childrenOf, isElement, type Node, parseHtml, textOf } from '../../../grading/statement/html/tree.ts';
import { oneLine } from '../../case-entries.ts';
import { toMarkdown } from '../page/page.ts';
import { type Examples, readLabelled, readTable } from './examples.ts';

export const LEETCODE = 'leetcode.com';
export const PROGRAMMERS = 'programmers.co.kr';

export interface CallPage {
  readonly site: typeof LEETCODE | typeof PROGRAMMERS;
  readonly number?: string;
  /** The problem's name in LeetCode's address. */
  readonly slug?: string;
  readonly title?: string;
  readonly url: string;
  /** The statement as Markdown, without the title. */
  readonly statement: string;
  /** The statement as plain text. */
  readonly text: string;
  readonly examples: Examples;
  /** The site's topics, where the README lists them. */
  readonly tags?: readonly string[];
}

const BLOCK = /^(?:p|div|pre|li|ul|ol|h\d|br|hr|table|blockquote)$/;
/** doocs/leetcode's title is a Markdown link, and LeetHub's is HTML, with a link in its later versions. */
const MARKDOWN_TITLE = /^# \[(?<title>.+)\]\(https:\/\/leetcode\.(?:com|cn)\/problems\/(?<slug>[\w-]+)[^\n]*/m;
const HTML_TITLE =
  /^\s*<h2>(?:<a href="https:\/\/leetcode\.(?:com|cn)\/problems\/(?<slug>[\w-]+)[^>]*>)?(?<title>[^<]+)(?:<\/a>)?<\/h2>\s*<h3>(?:Easy|Medium|Hard)<\/h3>(?:\s*<hr>)?/;

/** Returns undefined for a README that is not one problem's, such as an index of solutions. */
export function readReadme(source: string): CallPage | undefined {
  const readme = source.normalize().replace(/\r\n?/g, '\n');
  const lesson = /^\[문제 링크\]\(https:\/\/(?:school\.)?programmers\.co\.kr\/learn\/courses\/30\/lessons\/(\d+)/m;
  const number = lesson.exec(readme)?.[1];
  if (number) {
    const statement = readme.split(/^#+ *문제 설명 *$/m)[1]?.trim() ?? '';
    const title = /^# (?:\[[^\]]*\] *)?(.+?)(?: - \d+)? *$/m.exec(readme)?.[1];
    const text = plainTextOf(statement);
    const url = urlOnSite(PROGRAMMERS, number);
    return { site: PROGRAMMERS, number, title, url, statement, text, examples: readTable(text) };
  }
  const head = HTML_TITLE.exec(readme) ?? MARKDOWN_TITLE.exec(readme);
  if (!head?.groups) return undefined;
  const body = readme.slice(head.index + head[0].length);
  const statement = (/<!-- description:start -->(.*?)<!-- description:end -->/s.exec(body)?.[1] ?? body).trim();
  const tags = [...readme.slice(0, head.index).matchAll(/^ +- (.+)$/gm)].map(([, tag = '']) => tag);
  const heading = oneLine(plainTextOf(head.groups.title ?? '').replace('🔒', ''));
  return { ...leetCodePage(heading, plainTextOf(statement), head.groups.slug), statement, tags };
}

export function readPastedPage(pasted: string, id: string): CallPage | undefined {
  const whole = cleanSpaces(pasted.normalize().replace(/\r\n?/g, '\n'));
  const markdownOf = (text: string): string => text.split('\n').map(toMarkdown).join('\n').trim();
  if (/^ *입출력 ?예/m.test(whole)) {
    const text = whole.slice(Math.max(0, whole.search(/^ *문제 설명 *$/m))).split(/^ *solution\.\w+ *$/im)[0] ?? '';
    const number = /^(?:[a-z]+-?)?(\d{5,})$/i.exec(id)?.[1];
    const url = urlOnSite(PROGRAMMERS, number ?? '');
    return { site: PROGRAMMERS, number, url, statement: markdownOf(text), text, examples: readTable(text) };
  }
  const firstExample = whole.search(/^ *Example(?: \d+)? *:/m);
  if (firstExample < 0) return undefined;
  const head = /^ *\d+\. \S.*/m.exec(whole.slice(0, firstExample));
  const body = whole.slice(head ? head.index + head[0].length : 0);
  const text = body.split(/^ *(?:Seen this question in a real interview|Discussion \(|Accepted *$)/m)[0] ?? '';
  const statement = text.replace(/^(?:\s*(?:Solved|Attempted|Easy|Medium|Hard|Topics|.*Companies|Hint) *\n)+/, '');
  return { ...leetCodePage(oneLine(head?.[0] ?? ''), text), statement: markdownOf(statement) };
}

function leetCodePage(heading: string, text: string, linked?: string): Omit<CallPage, 'statement'> {
  const [, number, title] = /^(?:(\d+)\. *)?(.+)$/.exec(heading) ?? [];
  const words = title?.toLowerCase().replace(/[^a-z\d -]/g, '');
  const slug = linked ?? words?.trim().replace(/[ -]+/g, '-');
  const url = slug ? `https://${LEETCODE}/problems/${slug}/` : urlOnSite(LEETCODE, '');
  return { site: LEETCODE, number, slug, title, url, text, examples: readLabelled(text) };
}

/** Gives the text as a browser copies it: a line for each block, and tabs between a table's cells. */
function plainTextOf(html: string): string {
  const write = (node: Node): string => {
    if (!isElement(node)) return node.nodeName === '#text' ? textOf(node) : childrenOf(node).map(write).join('');
    const parts = childrenOf(node);
    if (node.tagName === 'tr') {
      const cells = parts.filter(isElement).map((cell) => write(cell).replace(/\s*[\n\t]\s*/g, ' '));
      return `${cells.join('\t')}\n`;
    }
    const inside = parts.map(write).join('');
    if (node.tagName === 'sup') return `^${inside}`;
    return BLOCK.test(node.tagName) ? `\n${inside}\n` : inside;
  };
  return cleanSpaces(write(parseHtml(html)));
}

function cleanSpaces(text: string): string {
  return text.replace(/[\u200b\ufeff]/g, '').replace(/[\u00a0\u202f]/g, ' ');
}
