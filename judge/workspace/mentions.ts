import { basename, dirname } from 'node:path';
import { isWithin } from '../files/paths.ts';
import { wholeWord } from './problem-id.ts';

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
