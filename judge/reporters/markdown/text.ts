// GitHub finds mentions, issue numbers and links after it has undone backslash escapes, but never inside code.
// So users' text goes into code, unless it is plainly harmless.
import type { Expectation } from '../../model/report/result.ts';
import { linkAddressOf } from '../shared/closed-site.ts';
import { plainText } from '../shared/plain-text.ts';

export const ICONS: Readonly<Record<Expectation, string>> = {
  expected: '✅',
  unexpected: '❌',
  error: '⚠️',
  undecided: '❔',
};

const HARMLESS = /^[\p{L}\p{N}](?:[\p{L}\p{N} ,'()?!+-]|[.:](?= |$))*$/u;
const ISSUE_OR_COMMIT = /gh-\d|[0-9a-f]{7}/i;

/** Escapes text for the middle of a line, as code unless it is harmless. */
export function inlineText(text: string): string {
  return HARMLESS.test(text) && !ISSUE_OR_COMMIT.test(text) ? plainText(text) : codeSpan(text);
}

/** Wraps text as code, for the middle of a line. */
export function codeSpan(text: string): string {
  if (text === '') return '';
  const code = plainText(text);
  const ticks = ticksAround(code, 1);
  const padding = /^[` ]|[` ]$/.test(code) ? ' ' : '';
  return `${ticks}${padding}${code}${padding}${ticks}`;
}

/** A `|` ends a cell even inside code. Parsers disagree on a `|` after a backslash, so that one is written as \x7c. */
export function tableRow(cells: readonly string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll('\\|', '\\\\x7c').replaceAll('|', '\\|')).join(' | ')} |`;
}

export function codeBlock(lines: readonly string[]): string {
  const code = lines.map(plainText).join('\n');
  const fence = ticksAround(code, 3);
  return `${fence}text\n${code}\n${fence}`;
}

/** Wraps text as code where Markdown is not read, such as in a `<summary>`. */
export function htmlCode(text: string): string {
  return `<code>${plainText(text).replace(/[&<>"`]/g, (character) => `&#${character.charCodeAt(0)};`)}</code>`;
}

/** Makes a link if the URL can be followed. Otherwise it returns the label alone. */
export function link(label: string, url: string | undefined): string {
  const address = linkAddressOf(url)?.replace(
    /[()<>[\]`\\]/g,
    (character) => `%${character.charCodeAt(0).toString(16)}`,
  );
  return address ? `[${label}](${address})` : label;
}

function ticksAround(code: string, atLeast: number): string {
  return '`'.repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), atLeast));
}

/** GitHub refuses a comment of more than 65,536 characters. The rest is left for a bot's own lines. */
export const COMMENT_BYTES = 65_000;

/** Calls `render` with fewer and fewer of `count` items until its text fits. The result is empty if no text fits. */
export function fitText(maxBytes: number, count: number, render: (most: number) => string): string {
  for (let most = count; ; most = Math.floor(most * 0.7)) {
    const text = render(most);
    if (Buffer.byteLength(text) <= maxBytes) return text;
    if (most === 0) return '';
  }
}
