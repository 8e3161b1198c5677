import { codeOf } from '../../files/code.ts';
import type { Import, ImportRules } from '../../model/settings.ts';
import { pathsOfDottedName } from '../imports.ts';

const IMPORT = /(?:^|[;:])[ \t]*(?:from\b[ \t]*([\p{L}\p{N}_.]+)[ \t]*)?\bimport\b[ \t]*(\([^()]*\)|[^\n;]+)/gmu;
/** A file of such a name in a folder above the solution must not hide Python's own module. */
const OWN_MODULE =
  /^(array|bisect|collections|copy|decimal|fractions|functools|heapq|io|itertools|math|operator|os|queue|random|re|string|sys|time|typing)(\.|$)/;

export const PYTHON_IMPORTS: ImportRules = {
  style: 'modules',
  folderFile: '__init__',
  importsIn(text) {
    const code = codeOf(text, 'python').replace(/\\\r?\n/g, ' ');
    const modules = [...code.matchAll(IMPORT)].flatMap(([, from, list = '']) => {
      const names = list.split(',').map((item) => /[\p{L}\p{N}_.*]+/u.exec(item)?.[0] ?? '');
      return from === undefined ? names : names.map((name) => (from.endsWith('.') ? from + name : `${from}.${name}`));
    });
    return [...new Set(modules)].map(importOf);
  },
};

function importOf(name: string): Import {
  const dots = name.search(/[^.]|$/);
  const up = '../'.repeat(Math.max(0, dots - 1));
  const paths = pathsOfDottedName(name.slice(dots)).flatMap((stem) => [`${up}${stem}.py`, `${up}${stem}/__init__.py`]);
  return { name, paths, start: dots > 0 ? 'file' : OWN_MODULE.test(name) ? 'entry' : 'top' };
}
