/** The rules for comments and literals. `c` also covers C++ and Java, and `javascript` covers TypeScript. */
export type CodeSyntax = 'c' | 'javascript' | 'python';

/** A range to replace with spaces: a whole comment, or what is inside a literal's quotes. */
interface BlankRange {
  readonly start: number;
  readonly end: number;
  readonly isComment?: boolean;
}

// Each opener is of bounded length or is consumed whole, and no scan goes back, so the cost is linear.
const OPENERS: Readonly<Record<CodeSyntax, string>> = {
  c: String.raw`//|/\*|"""|["']|\b(?:u8|[uUL])?R"[^\s()\\"]{0,16}\(|\b\d\w*(?:'\w+){0,32}`,
  javascript: String.raw`^#!|//|/\*|["'\x60/{}]`,
  python: `#|"""|'''|["']`,
};
const BEFORE_REGEX =
  /(?:^|[(,=:[&|?{};*%<>~^]|(?<![\w)\]])!|(?<!\+)\+|(?<!-)-|(?<![\w$.])(?:return|typeof|case|else|in|of|do|void|yield|await))$/;
const LONGEST_KEYWORD = 8;

/** Replaces comments and the insides of literals with spaces. Offsets and line ends do not change. */
export function codeOf(text: string, syntax: CodeSyntax = 'c'): string {
  return blank(text, findRanges(text, syntax));
}

/** Replaces comments with spaces, as `codeOf` does, but keeps the literals. */
export function withoutComments(text: string, syntax: CodeSyntax = 'c'): string {
  const comments = findRanges(text, syntax).filter(({ isComment }) => isComment);
  return blank(text, comments);
}

function blank(text: string, ranges: readonly BlankRange[]): string {
  let code = '';
  for (const { start, end } of ranges) {
    code +=
      text.slice(code.length, start) + text.slice(start, end).replace(/[^\r\n]+/g, (run) => ' '.repeat(run.length));
  }
  return code + text.slice(code.length);
}

function findRanges(text: string, syntax: CodeSyntax): BlankRange[] {
  const ranges: BlankRange[] = [];
  const openers = new RegExp(OPENERS[syntax], 'g');
  /** This records, for each open brace, whether it began a template's `${`. */
  const braces: boolean[] = [];
  /** The last characters of code before a slash show whether it starts a regular expression or divides. */
  let before = '';
  let position = 0;
  for (let found = openers.exec(text); found; found = openers.exec(text)) {
    const [opener] = found;
    const start = openers.lastIndex;
    before = (before + text.slice(position, found.index).trimEnd()).slice(-LONGEST_KEYWORD);
    const commentEnd = findCommentEnd(text, start, opener, syntax);
    position = commentEnd ?? start;
    const takeLiteral = (end: number, closer: string): void => {
      if (syntax === 'python' && isFormatted(text, found.index)) addFormatRanges(ranges, text.slice(start, end), start);
      else ranges.push({ start, end });
      position = end + (text.startsWith(closer, end) ? closer.length : 0);
    };
    if (commentEnd !== undefined) ranges.push({ start: found.index, end: commentEnd, isComment: true });
    else if (opener === '{') braces.push(false);
    else if (opener === '`' || (opener === '}' && braces.pop())) {
      const end = findUnescaped(text, start, ['`', '${']);
      if (text[end] === '$') braces.push(true);
      takeLiteral(end, text[end] === '$' ? '${' : '`');
    } else if (opener === '/' && BEFORE_REGEX.test(before)) takeLiteral(findRegexEnd(text, start), '/');
    else if (opener === '"' || opener === "'") takeLiteral(findUnescaped(text, start, [opener, '\n']), opener);
    else if (opener === '"""' || opener === "'''") takeLiteral(findUnescaped(text, start, [opener]), opener);
    else if (opener.endsWith('(')) {
      const closer = `)${opener.slice(opener.indexOf('"') + 1, -1)}"`;
      takeLiteral(find(text, start, closer), closer);
    }
    if (commentEnd === undefined) before = text.charAt(position - 1);
    openers.lastIndex = position;
  }
  return ranges;
}

/** Whether the Python literal whose quote is at `quote` is an f-string. */
function isFormatted(text: string, quote: number): boolean {
  return /(?<!\w)(r?f|fr)$/i.test(text.slice(Math.max(0, quote - 3), quote));
}

/** Adds the ranges of an f-string's `body` that are text. What stands in its braces is code. */
function addFormatRanges(ranges: BlankRange[], body: string, offset: number): void {
  let textStart: number | undefined = 0;
  let depth = 0;
  for (let index = 0; index < body.length; index += 1) {
    const sign = body.charAt(index);
    if (textStart !== undefined) {
      if (body.startsWith('{{', index)) index += 1;
      else if (sign === '{') {
        ranges.push({ start: offset + textStart, end: offset + index + 1 });
        textStart = undefined;
      }
    } else if (sign === '"' || sign === "'") {
      const end = findUnescaped(body, index + 1, [sign]);
      if (isFormatted(body, index)) addFormatRanges(ranges, body.slice(index + 1, end), offset + index + 1);
      else ranges.push({ start: offset + index + 1, end: offset + end });
      index = end;
    } else if (depth === 0 && /^([:}]|![^=])/.test(body.slice(index, index + 2))) textStart = index;
    else if ('([{'.includes(sign)) depth += 1;
    else if (')]}'.includes(sign)) depth -= 1;
  }
  if (textStart !== undefined) ranges.push({ start: offset + textStart, end: offset + body.length });
}

function findCommentEnd(text: string, start: number, opener: string, syntax: CodeSyntax): number | undefined {
  if (opener === '/*') return Math.min(text.length, find(text, start, '*/') + 2);
  if (opener !== '//' && !opener.startsWith('#')) return undefined;
  const lineEnd = syntax === 'javascript' ? /[\r\n\u2028\u2029]/g : /[\r\n]/g;
  lineEnd.lastIndex = start;
  return lineEnd.exec(text)?.index ?? text.length;
}

function findRegexEnd(text: string, start: number): number {
  let end = findUnescaped(text, start, ['/', '[', '\n']);
  while (text[end] === '[') end = findUnescaped(text, findUnescaped(text, end, [']', '\n']), ['/', '[', '\n']);
  return end;
}

function find(text: string, start: number, closer: string): number {
  const index = text.indexOf(closer, start);
  return index < 0 ? text.length : index;
}

function findUnescaped(text: string, start: number, closers: readonly string[]): number {
  for (let index = start; index < text.length; index += 1) {
    if (text[index] === '\\') index += text.startsWith('\r\n', index + 1) ? 2 : 1;
    else if (closers.some((closer) => text.startsWith(closer, index))) return index;
  }
  return text.length;
}
