// Finds where code uses a name. A handout's page runs this too.
import { escapePattern } from '../model/escape-pattern.ts';
import { type CodeSyntax, codeOf, withoutComments } from './code.ts';

const MOST_LINES_OF_A_NAME = 50;
const LETTER = String.raw`[\p{L}\p{N}_$]`;
const MODULE_NAME = /(?<=\b(?:from|import|require|include)[ (]{0,3}["'])[^"'\n]{1,200}(?=["'])/g;
const RUST_LIFETIME = /'(?=[A-Za-z_]\w{0,40}(?![\w']))(?<=[&<,+:] ?')/g;

export function findNameUses(
  files: readonly { file: string; text: string }[],
  names: readonly string[],
  syntax: CodeSyntax | undefined,
): { name: string; file: string; line: number }[] {
  const codes = files.map(({ file, text }) => ({ file, code: searchedCode(text, syntax) }));
  return [...new Set(names)].flatMap((name) =>
    codes
      .flatMap(({ file, code }) => findLines(code, patternOf(name, code)).map((line) => ({ name, file, line })))
      .slice(0, MOST_LINES_OF_A_NAME),
  );
}

/** Blanks comments and strings. The name of an imported module stays, although it is written as a string. */
function searchedCode(whole: string, syntax: CodeSyntax | undefined): string {
  let text = whole.replace(/\r\n?/g, '\n');
  if (syntax === 'rust') text = text.replace(RUST_LIFETIME, ' ');
  // In a language of judge.yaml, "# " probably starts a comment.
  if (!syntax) text = text.replace(/(?<!\S)# .*/g, '');
  const blanked = codeOf(text, syntax);
  let code = '';
  for (const { 0: name, index } of withoutComments(text, syntax).matchAll(MODULE_NAME)) {
    const isImport = /\w[ (]{0,3}["']$/.test(blanked.slice(Math.max(0, index - 5), index));
    if (isImport) code += blanked.slice(code.length, index) + name;
  }
  return code + blanked.slice(code.length);
}

/** `std::sort` also matches a bare `sort` in a file that has opened `std`, and likewise in Java and Python. */
function patternOf(name: string, code: string): RegExp {
  const [, scope, last] = /^(.+)(?:\.|::)([^.:]+)$/.exec(name) ?? [];
  const opening = scope && spellingOf(scope);
  const opens = String.raw`\busing\s+namespace\s+${opening}\s*;|\b(import|use)\s+(static\s+)?${opening}(\.\*|::[*{])|\bfrom\s+${opening}\s+import\b`;
  const bare = last && new RegExp(opens, 'u').test(code) ? `|(?<![.>:])${spellingOf(last)}` : '';
  return new RegExp(spellingOf(name) + bare, 'gu');
}

function spellingOf(name: string): string {
  const parts = name.match(/[\p{L}\p{N}_$]+|::|\S/gu) ?? [];
  const escaped = parts.map((part) => (part === '.' ? '(?:\\.|->)' : escapePattern(part)));
  const isWord = (part = ''): boolean => new RegExp(LETTER, 'u').test(part);
  const start = isWord(parts[0]) ? `(?<!${LETTER})` : '(?<!\\.)';
  return `${start}${escaped.join('\\s*') || '(?!)'}${isWord(parts.at(-1)) ? `(?!${LETTER})` : ''}`;
}

function findLines(code: string, pattern: RegExp): number[] {
  const lines = new Set<number>();
  let line = 1;
  let lineEnd = code.indexOf('\n');
  for (const { index } of code.matchAll(pattern)) {
    for (; lineEnd >= 0 && lineEnd < index; line++) lineEnd = code.indexOf('\n', lineEnd + 1);
    if (lines.add(line).size === MOST_LINES_OF_A_NAME) break;
  }
  return [...lines];
}
