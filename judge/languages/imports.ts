import { extname } from 'node:path';
import { withoutComments } from '../files/code.ts';
import type { Import, ImportRules } from '../model/settings.ts';

export const WORD = /[\p{L}\p{N}_$]+/gu;
export const USUAL_MAIN = /\bmain\s*\(/;

const QUOTED_IMPORT = /(?:\b(?:from|import|require\w*|load)\s*(?:\(\s*)?|#\s*include\s*)["'`]([^"'`\n]{1,200})["'`]/g;
const IMPORT_WORD = /\b(import|from|require\w*|include\w*|load\w*|use)\b/;

/** The judge guesses these rules for a language of judge.yaml. */
export const USUAL_IMPORTS: ImportRules = {
  style: 'unknown',
  importsIn(text, path) {
    const code = withoutComments(text, 'javascript');
    const lines = code.split('\n').filter((line) => IMPORT_WORD.test(line));
    const words = new Set(lines.join(' ').match(/[\p{L}\p{N}_-]+/gu));
    const end = extname(path);
    const quoted = quotedImportsIn(code).map(
      (name): Import => ({ name, start: 'file', paths: [name, name + end, `${name}/index${end}`] }),
    );
    return [
      ...quoted,
      ...[...words].map((name): Import => ({ name, start: 'file', paths: [name + end], isWide: true })),
    ];
  },
};

/** Lists what stands in quotes after a word such as `import` or `require`, in code without comments. */
export function quotedImportsIn(code: string): string[] {
  return [...new Set([...code.matchAll(QUOTED_IMPORT)].map(([, name = '']) => name))];
}

/** Turns `a.b.c` into `a`, `a/b` and `a/b/c`, because any of them may be the file. */
export function pathsOfDottedName(name: string): string[] {
  const parts = name.split('.', 32).filter(Boolean);
  return parts.map((_, last) => parts.slice(0, last + 1).join('/'));
}

/** Tells whether a language's files are compiled together, so that an extra file can break the build. */
export function linksFiles({ style }: ImportRules): boolean {
  return style === 'headers' || style === 'classes';
}
