// Tells which language a solution is in. Pasted code has no file name to say so.
import { parse } from 'acorn';
import { transform } from 'sucrase';
import { codeOf } from '../../../../files/code.ts';
import type { BuiltIns, Dialect, SourceFile } from '../../data.ts';
import { refuse } from '../node/refuse.ts';

/** A solution can neither print nor be called without one of these. A short Python program may be valid JavaScript. */
const SCRIPT_MARK =
  /\b(?:console|process|require|exports?|function|class|const|let|var)\b|=>|\bimport\b[^;]{0,999}?['"]/;
const OTHER_LANGUAGES = {
  'C/C++': /^[ \t]*#[ \t]*include\b|\bint\s+main\s*\(/m,
  Java: /\bstatic\s+void\s+main\b|\bSystem\.out\.|^import\s+java\./m,
  Rust: /\bfn\s+main\s*\(/,
  Python: /^[ \t]*(?:def \w+\(.*:|from [\w.]+ import |import [\w.]+$)|(?<![\w.])(?:print|input)\(/m,
};

export function isJavaScript(text: string, ecmaVersion: BuiltIns['edition'] | 'latest'): boolean {
  const lenient = {
    allowImportExportEverywhere: true,
    allowAwaitOutsideFunction: true,
    allowReturnOutsideFunction: true,
  };
  return succeeds(() => parse(text, { ecmaVersion, ...lenient }));
}

export function dialectOf({ name, text }: SourceFile): Dialect {
  if (name !== undefined) return /js$/i.test(name) ? 'javascript' : 'typescript';
  if (!SCRIPT_MARK.test(codeOf(text, 'javascript'))) refuseUnread(text, '');
  if (!isJavaScript(text, 'latest')) return 'typescript';
  // `new Array<number>(5)` is valid in both languages, and JavaScript reads two comparisons in it.
  let untyped = text;
  succeeds(() => {
    untyped = transform(text, { transforms: ['typescript'], disableESTransforms: true, keepUnusedImports: true }).code;
  });
  return untyped.split('<').length === text.split('<').length ? 'javascript' : refuse('dialect');
}

export function refuseUnread(text: string, error: string): never {
  const language = Object.entries(OTHER_LANGUAGES).find(([, mark]) => mark.test(text))?.[0];
  const isScript = /\b(?:console\.log|require)\(/.test(text);
  return language && !isScript ? refuse('otherLanguage', language) : refuse('syntax', error);
}

function succeeds(attempt: () => unknown): boolean {
  try {
    attempt();
    return true;
  } catch {
    return false;
  }
}
