import { dirname, join, resolve } from 'node:path';
import { withoutComments } from '../../files/code.ts';
import type { SourceKind } from '../../model/settings.ts';
import { statOf } from '../../workspace/paths.ts';
import { helperTestOf } from '../../workspace/solutions/mentions.ts';
import { hasExtension, itemsIn, peekAt } from '../../workspace/solutions/source-tree.ts';

const RELATIVE_IMPORT = /\b(?:from|import|require)\s*(?:\(\s*)?["'`](\.{1,2}(?:\/[^"'`\n]*)?)["'`]/g;
const QUOTED_INCLUDE = /^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"/gm;
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+([\p{L}\p{N}_.]+)[ \t]+)?import[ \t]+(\([^)]*|.*)/gmu;

/** Follows imports from a file with no problem. Its folder is not searched whole, since it may be a home folder. */
export function findImportedFiles(entry: string, kind: SourceKind): string[] {
  const extensions = [...kind.extensions, ...kind.companions];
  const files = new Set([entry]);
  // The loop also visits the files that it adds to the Set.
  for (const file of files) {
    for (const path of listCandidates(file, entry, kind)) {
      if (hasExtension(path, extensions) && statOf(path)?.isFile()) files.add(path);
    }
  }
  return [...files].slice(1);
}

function listCandidates(file: string, entry: string, kind: SourceKind): string[] {
  const folder = dirname(file);
  const text = peekAt(file);
  if (kind.imports.style === 'headers') {
    return [...withoutComments(text).matchAll(QUOTED_INCLUDE)].flatMap(([, name = '']) => {
      const header = resolve(folder, name);
      return [header, ...kind.extensions.map((extension) => header.replace(/\.h\w*$/i, extension))];
    });
  }
  if (kind.id === 'typescript' || kind.id === 'javascript') {
    return [...withoutComments(text, 'javascript').matchAll(RELATIVE_IMPORT)].flatMap(([, name = '']) => {
      const path = resolve(folder, name);
      // TypeScript imports heap.ts as heap.js.
      const stems = [path.replace(/\.[cm]?js$/, ''), join(path, 'index')];
      return [path, ...stems.flatMap((stem) => [...kind.extensions, ...kind.companions].map((end) => stem + end))];
    });
  }
  if (hasExtension(file, ['.py'])) return listPythonModules(text, folder, dirname(entry));
  return itemsIn(folder)
    .map(({ path }) => path)
    .filter((path) => hasExtension(path, kind.extensions))
    .filter(helperTestOf(file));
}

function listPythonModules(text: string, folder: string, top: string): string[] {
  return [...withoutComments(text, 'python').matchAll(PYTHON_IMPORT)].flatMap(([, parent = '', names = '']) => {
    const dots = /^\.*/.exec(parent)?.[0].length ?? 0;
    const base = dots > 0 ? resolve(folder, '../'.repeat(dots - 1)) : top;
    return (names.match(/[\p{L}\p{N}_.]+/gu) ?? []).flatMap((name) => {
      const parts = `${parent}.${name}`.split('.').filter(Boolean);
      const modules = parts.map((_, last) => join(base, ...parts.slice(0, last + 1)));
      return modules.flatMap((module) => [`${module}.py`, join(module, '__init__.py')]);
    });
  });
}
