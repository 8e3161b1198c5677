// The one lexer. It parses nothing, so it works on any text, and it takes linear time.

/** `c` also covers C++ and Java, and `javascript` covers TypeScript. `generic` has the usual marks of other languages. */
export type CodeSyntax = 'c' | 'javascript' | 'python' | 'rust' | 'generic';

export interface Token {
  readonly kind: 'number' | 'word' | 'sign';
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** Counted from 1. */
  readonly line: number;
}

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
  rust: String.raw`//|/\*|\bb?r#{0,16}"|"|'(?![A-Za-z_]\w{0,40}(?![\w']))(?=(?:\\.|[^'\\\n]){1,12}')`,
  generic: String.raw`//|/\*|#|"(?=(?:\\.|[^"\\\n]){0,200}")|'(?=(?:\\.|[^'\\\n]){0,200}')`,
};
const BEFORE_REGEX =
  /(?:^|[(,=:[&|?{};*%<>~^]|(?<![\w)\]])!|(?<!\+)\+|(?<!-)-|(?<![\w$.])(?:return|typeof|case|else|in|of|do|void|yield|await))$/;
const LONGEST_KEYWORD = 8;
const TOKEN =
  /(\d[\w']*(?:\.(?![.a-df-zA-DF-Z_])\w*)?(?:(?<=\d[eE])[-+]\d+)?)|([\p{L}_$][\p{L}\p{M}\p{N}_$]*)|\n|@+|[=!]==|>>>=?|<=>|(?:<<|>>|\*\*|\/\/|&&|\|\||\?\?)=?|\.\.[.=]?|\+\+|--|->|=>|::|\?\.|[-+*/%&|^<>=!]=|\S/gu;

/** Replaces comments and the insides of literals with spaces. Offsets and line ends do not change. */
export function codeOf(text: string, syntax: CodeSyntax = 'c'): string {
  return blank(text, scan(text, syntax).ranges);
}

/** Replaces comments with spaces, as `codeOf` does, but keeps the literals. */
export function withoutComments(text: string, syntax: CodeSyntax = 'c'): string {
  const comments = scan(text, syntax).ranges.filter(({ isComment }) => isComment);
  return blank(text, comments);
}

/** Replaces comments with spaces, and each whole literal with one `"` and spaces. An unclosed one hides no later line. */
export function outlineOf(text: string, syntax: CodeSyntax): string {
  const { ranges, literals } = scan(text, syntax, true);
  const comments = ranges.filter(({ isComment }) => isComment);
  const outline = blank(blank(text, comments), literals).split('');
  for (const { start } of literals) outline[start] = '"';
  return outline.join('');
}

/** Splits the result of `codeOf` or `outlineOf` into numbers, words and signs. An operator is one sign. */
export function* tokensIn(code: string): Generator<Token> {
  let line = 1;
  for (const { 0: text, 1: number, 2: word, index } of code.matchAll(TOKEN)) {
    if (text === '\n') line++;
    else yield { kind: number ? 'number' : word ? 'word' : 'sign', text, start: index, end: index + text.length, line };
  }
}

function blank(text: string, ranges: readonly BlankRange[]): string {
  let code = '';
  for (const { start, end } of ranges) {
    code +=
      text.slice(code.length, start) + text.slice(start, end).replace(/[^\r\n]+/g, (run) => ' '.repeat(run.length));
  }
  return code + text.slice(code.length);
}

/**
 * `literals` are the outermost ones, with their quotes, prefixes and flags. If `isLenient`, a comment or literal that
 * would run to the end of the text is code instead.
 */
function scan(
  text: string,
  syntax: CodeSyntax,
  isLenient = syntax === 'generic',
): { ranges: BlankRange[]; literals: BlankRange[] } {
  const ranges: BlankRange[] = [];
  const literals: BlankRange[] = [];
  /** The openers that were never closed. Their ends are not looked for again. */
  const unclosed = new Set<string>();
  const openers = new RegExp(OPENERS[syntax], 'g');
  /** This records, for each open brace, where its template starts, if it began a `${`. */
  const braces: (number | undefined)[] = [];
  /** The last characters of code before a slash show whether it starts a regular expression or divides. */
  let before = '';
  let position = 0;
  for (let found = openers.exec(text); found; found = openers.exec(text)) {
    const [opener] = found;
    const start = openers.lastIndex;
    const mark = opener.length > 3 ? 'raw' : opener;
    if (unclosed.has(mark)) continue;
    if (isLenient && opener === '/*' && !text.includes('*/', start)) {
      unclosed.add(mark);
      continue;
    }
    const template = opener === '`' ? found.index : opener === '}' ? braces.pop() : undefined;
    before = (before + text.slice(position, found.index).trimEnd()).slice(-LONGEST_KEYWORD);
    const commentEnd = findCommentEnd(text, start, opener, syntax);
    position = commentEnd ?? start;
    const takeLiteral = (end: number, closer: string): void => {
      if (isLenient && end >= text.length) return void unclosed.add(mark);
      if (syntax === 'python' && isFormatted(text, found.index)) addFormatRanges(ranges, text.slice(start, end), start);
      else ranges.push({ start, end });
      position = end + (text.startsWith(closer, end) ? closer.length : 0);
      const prefix = syntax === 'python' ? prefixOf(text, found.index) : '';
      const flags = closer === '/' ? text.slice(position, position + 9).search(/[^a-z]|$/) : 0;
      const first = template ?? found.index - prefix.length;
      while ((literals.at(-1)?.start ?? -1) >= first) literals.pop();
      literals.push({ start: first, end: position + flags });
    };
    if (commentEnd !== undefined) ranges.push({ start: found.index, end: commentEnd, isComment: true });
    else if (opener === '{') braces.push(undefined);
    else if (template !== undefined) {
      const end = findUnescaped(text, start, ['`', '${']);
      if (text[end] === '$') braces.push(template);
      takeLiteral(end, text[end] === '$' ? '${' : '`');
    } else if (opener === '/' && BEFORE_REGEX.test(before)) takeLiteral(findRegexEnd(text, start), '/');
    else if (syntax === 'rust' && opener === '"') takeLiteral(findUnescaped(text, start, [opener]), opener);
    else if (opener === '"' || opener === "'") takeLiteral(findUnescaped(text, start, [opener, '\n']), opener);
    else if (opener === '"""' || opener === "'''") takeLiteral(findUnescaped(text, start, [opener]), opener);
    else if (/[("]$/.test(opener)) {
      // A raw string ends with the delimiter that it began with: R"ab( )ab" in C++, and r#" "# in Rust.
      const closer =
        syntax === 'rust' ? `"${opener.replace(/[^#]/g, '')}` : `)${opener.slice(opener.indexOf('"') + 1, -1)}"`;
      takeLiteral(find(text, start, closer), closer);
    }
    if (commentEnd === undefined) before = text.charAt(position - 1);
    openers.lastIndex = position;
  }
  return { ranges, literals };
}

/** The letters before the Python literal whose quote is at `quote`. */
function prefixOf(text: string, quote: number): string {
  return /(?<!\w)(u|r?[bf]|[bf]?r)$/i.exec(text.slice(Math.max(0, quote - 3), quote))?.[0] ?? '';
}

function isFormatted(text: string, quote: number): boolean {
  return /f/i.test(prefixOf(text, quote));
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
