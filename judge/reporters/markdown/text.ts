// GitHub finds mentions, issue numbers and links after it has undone backslash escapes, but never inside code.
// So users' text goes into code, unless it is plainly harmless.
import type { Expectation } from '../../model/report/result.ts';
import { plainText } from '../shared/plain-text.ts';

export const ICONS: Readonly<Record<Expectation, string>> = {
  expected: '✅',
  unexpected: '❌',
  error: '⚠️',
  undecided: '❔',
};

const HARMLESS = /^[\p{L}\p{N}](?:[\p{L}\p{N} ,'()?!+-]|[.:](?= |$))*$/u;
const ISSUE_OR_COMMIT = /gh-\d|[0-9a-f]{7}/i;

/** For the middle of a line. */
export function inlineText(text: string): string {
  return HARMLESS.test(text) && !ISSUE_OR_COMMIT.test(text) ? plainText(text) : codeSpan(text);
}

/** For the middle of a line. */
export function codeSpan(text: string): string {
  if (text === '') return '';
  const code = plainText(text);
  const ticks = ticksAround(code, 1);
  const padding = /^[` ]|[` ]$/.test(code) ? ' ' : '';
  return `${ticks}${padding}${code}${padding}${ticks}`;
}

/** A bar ends a cell even inside code. Parsers disagree on one that follows a backslash, so that one is spelt out. */
export function tableRow(cells: readonly string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll('\\|', '\\\\x7c').replaceAll('|', '\\|')).join(' | ')} |`;
}

export function codeBlock(lines: readonly string[]): string {
  const code = lines.map(plainText).join('\n');
  const fence = ticksAround(code, 3);
  return `${fence}text\n${code}\n${fence}`;
}

/** For a place where only HTML counts, such as a `<summary>`. */
export function htmlCode(text: string): string {
  return `<code>${plainText(text).replace(/[&<>"`]/g, (character) => `&#${character.charCodeAt(0)};`)}</code>`;
}

/** The label alone, unless the address is a web page's. */
export function link(label: string, url: string | undefined): string {
  if (url === undefined || !/^https?:\/\//i.test(url) || !URL.canParse(url)) return label;
  const address = new URL(url).href.replace(/[()<>[\]`\\]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
  return `[${label}](${address})`;
}

function ticksAround(code: string, atLeast: number): string {
  return '`'.repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), atLeast));
}
