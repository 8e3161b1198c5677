import { posix } from 'node:path';
import type { ImportRules } from '../model/settings.ts';

export const WORD = /[\p{L}\p{N}_$]+/gu;
export const USUAL_MAIN = /\bmain\s*\(/;

const QUOTED_IMPORT = /(?:\b(?:from|import|require)\s*(?:\(\s*)?|#\s*include\s*)["'`]([^"'`\n]{1,200})["'`]/g;

/** The judge guesses these rules for a language of judge.yaml. A built-in language overrides what differs. */
export const USUAL_IMPORTS: ImportRules = {
  style: 'unknown',
  keyword: /\b(import|from|require|include)\b/,
  namesIn(text) {
    const names = [...text.matchAll(QUOTED_IMPORT)].map(([, path = '']) => posix.basename(path));
    // TypeScript imports heap.ts as heap.js.
    return names.flatMap((name) => [name, name.replace(/\.[cm]?js$/, '')]);
  },
};

/** Tells whether a language's files are compiled together, so that an extra file can break the build. */
export function linksFiles({ style }: ImportRules): boolean {
  return style === 'headers' || style === 'classes';
}
