import { codeOf } from '../../../files/code.ts';

const SHEBANG = /^#!.*(python|pypy)2/;
/** A `print` statement, and `except Error, name:`. Python 3 compiles neither. */
const OLD_SYNTAX =
  /(?:^|[:;])[ \t]*print(?:[ \t]*["']|[ \t]*>>|[ \t]+(?!(?:if|else|for|in|is|and|or)\b)[\w[{-](?!=))|^[ \t]*except[ \t]+[\w.]+[ \t]*,[ \t]*\w+[ \t]*:/m;
const OLD_CALLS = /(?<![\w.])(raw_input|xrange)\s*\(/g;
const ADAPTS_TO_VERSION = /\bNameError\b|\bsys\.version|\bversion_info\b|import\s+\*/;

/** Whether a file is Python that only version 2 can run. */
export function isPython2(path: string, text: string): boolean {
  if (SHEBANG.test(text)) return true;
  if (!/\.py$/i.test(path) || /^#!.*(python|pypy)3/.test(text)) return false;
  const code = codeOf(text, 'python');
  if (OLD_SYNTAX.test(code)) return true;
  if (ADAPTS_TO_VERSION.test(code.replace(/from\s+(math|sys|collections|heapq|itertools)\s+import/g, ''))) return false;
  const isDefined = (name: string): boolean =>
    new RegExp(String.raw`\b(?:def|import|as)\b.*\b${name}\b|\b${name}\s*(?:=|,.*=)`).test(code);
  return [...new Set([...code.matchAll(OLD_CALLS)].map(([, name = '']) => name))].some((name) => !isDefined(name));
}
