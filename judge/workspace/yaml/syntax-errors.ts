import { type Document, type ErrorCode, visit, type YAMLError } from 'yaml';

/** An error at an offset in a file's text. */
export interface SyntaxDiagnostic {
  readonly offset: number;
  readonly message: string;
}

export const QUOTE_IT = "If it is plain text, put it in 'single quotes' or in a | block.";

const UNUSUAL = '[\\u00a0\\u2000-\\u200b\\u202f\\u3000\\ufeff]';
const UNUSUAL_SPACE = new RegExp(`^[ -]*(?:[\\w.]+:)?${UNUSUAL}`, 'gm');
const TAB_INDENT = /^ *\t[ \t]*[^\s#]/gm;
const FENCE = /^```/m;
const BLOCK_HEADER = /^([ -]*)\w+: +[|>][+-]? *(?:#.*)?\n/gm;

const NOT_A_KEY =
  'This line is not a "key: value" pair. Put a colon and a space after a key, or indent data under "key: |".';
const MISALIGNED = 'This line is not aligned with its neighbours. Give the keys of one table the same indentation.';
const FIXES: Partial<Record<ErrorCode, string>> = {
  BAD_DQ_ESCAPE: `In "double quotes" a backslash starts an escape. Write \\\\, or use 'single quotes'.`,
  BAD_SCALAR_START: `A value cannot start with this character. ${QUOTE_IT}`,
  BLOCK_AS_IMPLICIT_KEY: `A value here runs into a ": ". Align the keys of one table, or put the value in 'single quotes'.`,
  MULTILINE_IMPLICIT_KEY: NOT_A_KEY,
  TAB_AS_INDENT: 'YAML does not allow a tab as indentation. Indent with spaces.',
};

/** Finds characters that only look like indentation. YAML may accept them, but they are always a mistake. */
export function findUnusualSpaces(text: string, documents: readonly Document.Parsed[]): SyntaxDiagnostic[] {
  const errors = documents.flatMap((document) => document.errors);
  const matches = [...text.matchAll(UNUSUAL_SPACE), ...(errors.length > 0 ? text.matchAll(TAB_INDENT) : [])];
  if (matches.length === 0) return [];
  const quoted = new Uint8Array(text.length);
  for (const document of documents) {
    visit(document, {
      Scalar(_key, { type, range }): void {
        if (type !== 'PLAIN' && range) quoted.fill(1, range[0], range[1]);
      },
    });
  }
  // Inside a block or quotes, such characters are data, unless the parser fails on that same line.
  const failing = new Set(errors.map(({ pos }) => endOfLine(text, pos[0])));
  const loose = matches.filter(({ index }) => !quoted[index] || failing.has(endOfLine(text, index)));
  return loose.map(({ index, 0: found }) => ({ offset: index, message: describeSpace(found) }));
}

/** Rewrites the parser's errors as messages that say what to do, at most one for each line. */
export function explainErrors(text: string, errors: readonly YAMLError[]): SyntaxDiagnostic[] {
  const fence = text.search(FENCE);
  if (fence >= 0) return [{ offset: fence, message: 'This is a Markdown fence, not YAML. Remove the ``` lines.' }];
  const marginErrors = [...text.matchAll(BLOCK_HEADER)].flatMap((header) => checkBlockMargin(text, header));
  // A wrong margin causes further parser errors after the block, so those are not reported.
  if (marginErrors.length > 0) return marginErrors;
  const syntaxErrors: SyntaxDiagnostic[] = [];
  let lineEnd = -1;
  for (const error of errors.toSorted((a, b) => a.pos[0] - b.pos[0])) {
    if (error.pos[0] <= lineEnd) continue;
    syntaxErrors.push(explain(text, error));
    lineEnd = endOfLine(text, error.pos[0]);
  }
  return syntaxErrors;
}

export function endOfLine(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

/** Yields the lines from `offset` on, one at a time, so that a caller can stop early. */
export function* linesFrom(text: string, offset: number): Generator<string> {
  for (let start = offset; start < text.length; ) {
    const end = endOfLine(text, start);
    yield text.slice(start, end);
    start = end + 1;
  }
}

function describeSpace(found: string): string {
  if (found.includes('\t')) return 'This line is indented with a tab, which YAML does not allow. Indent with spaces.';
  const code = (found.codePointAt(found.length - 1) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  const kind = code === '00A0' ? 'a non-breaking space' : 'an unusual space';
  return `This line has ${kind} (U+${code}), as text pasted from a web page often does. Retype it as a plain space.`;
}

/** Reports a block in which a line starts further left than the first line, because YAML ends the block there. */
function checkBlockMargin(text: string, header: RegExpExecArray): SyntaxDiagnostic[] {
  const keyColumn = header[1]?.length ?? 0;
  let first: number | undefined;
  let margin = Number.POSITIVE_INFINITY;
  for (const line of linesFrom(text, header.index + header[0].length)) {
    const indent = line.search(/[^ ]/);
    if (indent < 0) continue;
    if (indent <= keyColumn || (indent < (first ?? 0) && /^ *\w+:( |$)/.test(line))) break;
    first ??= indent;
    margin = Math.min(margin, indent);
  }
  if (first === undefined || margin === first) return [];
  const fix = `Write |${margin - keyColumn} in place of | to keep its leading spaces, or align the lines.`;
  return [{ offset: header.index, message: `The first line of this block is indented more than a later one. ${fix}` }];
}

function explain(text: string, { code, message, pos: [offset] }: YAMLError): SyntaxDiagnostic {
  const quote = /^Missing closing (['"])/.exec(message)?.[1];
  if (quote) {
    const opening = text.lastIndexOf(quote, offset - 1);
    return { offset: Math.max(0, opening), message: `The ${quote} on this line is never closed. Close it.` };
  }
  if (/^Flow (map|sequence)/.test(message)) {
    return { offset, message: `A { or [ on or above this line is never closed. Close it. ${QUOTE_IT}` };
  }
  if (/on same line with key/.test(message))
    return { offset, message: `YAML reads this as a list or a key. ${QUOTE_IT}` };
  if (/^Implicit map keys/.test(message)) return { offset, message: NOT_A_KEY };
  if (/same column|without - indicator/.test(message)) return { offset, message: MISALIGNED };
  if (/^(Block scalar header|Not a YAML token)/.test(message)) {
    return { offset, message: `The text of a | block starts on the next line, indented. ${QUOTE_IT}` };
  }
  const general = `YAML cannot read this line (${message.slice(0, 80)}). Check its indentation. ${QUOTE_IT}`;
  return { offset, message: FIXES[code] ?? general };
}
