import { codeOf } from '../../files/code.ts';

const DIRECTIVE = /^[ \t]*#(?:.*\\\r?\n)*.*/gm;
const MAIN_OR_BRACE = /(?:\b\w{1,20}\s+)?\bmain\s*\([^(){}]{0,200}\)[\w\s>-]{0,40}\{|[{}]/g;
const HANDLER = /\s*catch\s*\([^(){}]*\)\s*\{/y;

/**
 * Replaces each definition of `main` with spaces, and keeps every line's number. A new name would not do, because
 * only `main` may omit its `return` or, in C++, its type.
 */
export function removeMain(text: string): string {
  const withDirectives = codeOf(text);
  const code = withDirectives.replace(DIRECTIVE, blank);
  const tokens = new RegExp(MAIN_OR_BRACE);
  let result = text;
  for (let found = tokens.exec(code); found; found = tokens.exec(code)) {
    if (found[0] === '}') continue;
    const start = found.index;
    const end = findBlockEnd(code, tokens.lastIndex);
    if (end === undefined) break;
    tokens.lastIndex = end;
    if (found[0] === '{') continue;
    // A directive inside `main` still counts for the lines below it.
    const directives = withDirectives.slice(start, end).split('\n');
    const lines = text.slice(start, end).split('\n');
    const kept = lines.map((line, index) => {
      const isDirective = /^\s*#/.test(directives[index] ?? '') && !directives[index]?.trimEnd().endsWith('\\');
      return isDirective ? (line.includes('/*') ? line.replace(/\/\*.*/, blank) : line) : blank(line);
    });
    result = result.slice(0, start) + kept.join('\n') + result.slice(end);
  }
  return result;
}

/** Finds the end of the block that is open at `from`, with any `catch` blocks that follow it. */
function findBlockEnd(code: string, from: number): number | undefined {
  let depth = 1;
  for (let index = from; index < code.length; index += 1) {
    if (code[index] === '{') depth += 1;
    if (code[index] !== '}') continue;
    depth -= 1;
    HANDLER.lastIndex = index + 1;
    if (depth === 0 && !HANDLER.test(code)) return index + 1;
  }
  return undefined;
}

function blank(text: string): string {
  return text.replace(/[^\r\n]/g, ' ');
}
