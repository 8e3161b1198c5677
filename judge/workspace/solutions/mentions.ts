import { basename, dirname, extname, parse } from 'node:path';
import { codeOf, withoutComments } from '../../files/code.ts';
import { isWithin } from '../../files/paths.ts';
import { wholeWord } from './problem-id.ts';
import { peekAt } from './source-tree.ts';

const LINKED = /^\.(c|cc|cpp|cxx|java)$/i;
const IMPORT_LINE = /\b(import|from|require|include)\b/;

/**
 * Whether a source file, whose text is in NFC, may import a library's file. It goes by names alone, so that it serves
 * every language, and errs towards yes: a file too many costs a rebuild, and one too few a verdict.
 */
export function mentions(
  user: { readonly path: string; readonly text: string },
  file: { readonly path: string; readonly library: string },
): boolean {
  const has = (pattern: string): boolean => new RegExp(pattern, 'iu').test(user.text);
  const [stem = ''] = basename(file.path).normalize().split('.');
  const folder = dirname(file.path);
  const folderWord = wholeWord(basename(folder).normalize());
  // As in `import ds.*` or `from '../lib/ds'`, but not `ds/heap`, which says what it wants.
  const asWhole = `${folderWord}(?![./][\\p{L}\\p{N}_])`;
  if (stem === '__init__') return isWithin(user.path, folder) || has(folderWord);
  if (stem === 'index') {
    return has(asWhole) || has(`["'/<]index\\b`) || (isWithin(user.path, folder) && has(`["']\\.[./]*["']`));
  }
  return has(wholeWord(stem)) || (folder !== file.library && has(asWhole));
}

/** Tells the files that an entry plainly uses. Unlike `mentions`, it errs towards no. */
export function helperTestOf(entry: string): (path: string) => boolean {
  const text = peekAt(entry);
  const isLinked = LINKED.test(extname(entry));
  const syntax = isLinked ? 'c' : /\.py$/i.test(entry) ? 'python' : 'javascript';
  const lines = withoutComments(text, syntax).split('\n');
  const imports = /\.java$/i.test(entry) ? codeOf(text) : lines.filter((line) => IMPORT_LINE.test(line)).join('\n');
  return (path) =>
    new RegExp(wholeWord(parse(path).name.normalize()), 'u').test(imports) &&
    !(isLinked && /\bmain\s*\(/.test(codeOf(peekAt(path))));
}
