import { basename, dirname, parse } from 'node:path';
import { codeOf, withoutComments } from '../../files/code.ts';
import { isWithin } from '../../files/paths.ts';
import { linksFiles, USUAL_IMPORTS, USUAL_MAIN } from '../../languages/imports.ts';
import { BUILT_IN_LANGUAGES } from '../../languages/registry.ts';
import { wholeWord } from './problem-id.ts';
import { hasExtension, peekAt } from './source-tree.ts';

/**
 * Tells whether a source file, whose text is in NFC, may import a library's file. It compares only names, so it works
 * in every language. It says yes when in doubt: an extra file costs a rebuild, but a missing file changes a verdict.
 */
export function mentions(
  user: { readonly path: string; readonly text: string },
  file: { readonly path: string; readonly library: string },
): boolean {
  const has = (pattern: string): boolean => new RegExp(pattern, 'iu').test(user.text);
  const [stem = ''] = basename(file.path).normalize().split('.');
  const folder = dirname(file.path);
  const folderWord = wholeWord(basename(folder).normalize());
  // This matches an import of a whole folder (`import ds.*`, `from '../lib/ds'`), but not of one file (`ds/heap`).
  const asWhole = `${folderWord}(?![./][\\p{L}\\p{N}_])`;
  if (stem === '__init__') return isWithin(user.path, folder) || has(folderWord);
  if (stem === 'index') {
    return has(asWhole) || has(`["'/<]index\\b`) || (isWithin(user.path, folder) && has(`["']\\.[./]*["']`));
  }
  return has(wholeWord(stem)) || (folder !== file.library && has(asWhole));
}

/** Creates a test for whether an entry clearly uses a file. Unlike `mentions`, the test says no when in doubt. */
export function helperTestOf(entry: string): (path: string) => boolean {
  const text = peekAt(entry);
  const language = BUILT_IN_LANGUAGES.find(({ extensions }) => hasExtension(entry, extensions));
  const { imports = USUAL_IMPORTS, syntax = 'javascript', mainPattern = USUAL_MAIN } = language ?? {};
  const lines = withoutComments(text, syntax).split('\n');
  const searched =
    imports.style === 'classes' ? codeOf(text, syntax) : lines.filter((line) => imports.keyword.test(line)).join('\n');
  return (path) =>
    new RegExp(wholeWord(parse(path).name.normalize()), 'u').test(searched) &&
    !(linksFiles(imports) && mainPattern.test(codeOf(peekAt(path), syntax)));
}
