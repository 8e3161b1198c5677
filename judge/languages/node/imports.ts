import { isBuiltin } from 'node:module';
import { withoutComments } from '../../files/code.ts';
import type { ImportRules } from '../../model/settings.ts';
import { quotedImportsIn } from '../imports.ts';
import { readPathAliases } from './tsconfig.ts';

const EXTENSIONS = ['.ts', '.mts', '.cts', '.js', '.mjs', '.cjs', '.json'];

export const NODE_IMPORTS: ImportRules = {
  style: 'modules',
  folderFile: 'index',
  importsIn: (text) =>
    quotedImportsIn(withoutComments(text, 'javascript')).map((name) => ({
      name,
      start: /^\.\.?(\/|$)/.test(name) ? 'file' : 'library',
      paths: spellingsOf(name),
    })),
  aliasesFor(entry, read) {
    let targetsOf: ((name: string) => string[]) | undefined;
    return (name) => {
      if (isBuiltin(name) || name.includes('*')) return [];
      targetsOf ??= readPathAliases(entry, read);
      return targetsOf(name).flatMap(spellingsOf);
    };
  },
};

export function spellingsOf(path: string): string[] {
  // TypeScript imports heap.ts as heap.js.
  const stems = [path.replace(/\.[cm]?js$/, ''), `${path}/index`];
  return [path, ...stems.flatMap((stem) => EXTENSIONS.map((end) => stem + end))];
}
