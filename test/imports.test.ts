import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, it } from 'vitest';
import { packageRoot } from '../judge/files/package.ts';
import { readText } from './support/folder.ts';

/** From the top. Layers in one row may not import each other. */
const ROWS = [
  ['cli'],
  ['vitest.ts'],
  ['index.ts'],
  ['library.ts'],
  ['classroom', 'handout', 'regression', 'solving', 'authoring', 'cluster'],
  ...[
    'grading',
    'executor',
    'reporters',
    'workspace',
    'discovery',
    'checkers',
    'languages',
    'runner',
    'files',
    'model',
    'messages',
  ].map((layer) => [layer]),
];
const IMPORT = /(?:^(?:import|export)\b[^;'"`]*?\bfrom |^import |\bimport\(\s*)'([^']+)'/gm;

const root = join(packageRoot, 'judge');
const files = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.ts'));
const layerOf = (path: string) => path.split('/')[0];
const rowOf = (layer: string) => ROWS.findIndex((row) => row.includes(layer));
const importsIn = (text: string) => [...text.matchAll(IMPORT)].map(([, specifier]) => specifier);

function mayImport(file: string, specifier: string): boolean {
  const from = layerOf(file);
  if (!specifier.startsWith('.')) return layerOf(specifier) !== 'chalk' || from === 'reporters';
  const to = layerOf(posix.join(posix.dirname(file), specifier));
  return to === from || (from === 'reporters' ? rowOf(to) >= rowOf('model') : rowOf(to) > rowOf(from));
}

function cyclesIn(graph: Map<string, string[]>): string[] {
  const done = new Set<string>();
  const visit = (file: string, path: string[]): string[] => {
    if (path.includes(file)) return [[...path.slice(path.indexOf(file)), file].join(' > ')];
    if (done.has(file)) return [];
    done.add(file);
    return (graph.get(file) ?? []).flatMap((next) => visit(next, [...path, file]));
  };
  return [...graph.keys()].flatMap((file) => visit(file, []));
}

it('has every file in a known layer', () => {
  expect(files).toContain('cli/main.ts');
  expect(files.filter((file) => rowOf(layerOf(file)) < 0)).toEqual([]);
});

it('imports only downwards, and chalk only in the reporters', () => {
  const imports = files.flatMap((file) => importsIn(readText(root, file)).map((specifier) => [file, specifier]));
  expect(imports).toContainEqual(['cli/program.ts', './commands/run/action.ts']);
  expect(imports.filter(([file, specifier]) => !mayImport(file, specifier))).toEqual([]);
});

it('has no files that import each other in a circle', () => {
  const graph = new Map(
    files.map((file) => {
      const own = importsIn(readText(root, file)).filter((specifier) => specifier.startsWith('.'));
      return [file, own.map((specifier) => posix.join(posix.dirname(file), specifier))];
    }),
  );
  expect(cyclesIn(graph)).toEqual([]);
  expect(cyclesIn(new Map(Object.entries({ a: ['b'], b: ['c'], c: ['b'] })))).toEqual(['b > c > b']);
});

it.each([
  ['model/a.ts', "import type { A } from '../files/a.ts';"],
  ['executor/local/a.ts', "import {\n  a,\n} from '../../index.ts';"],
  ['classroom/a.ts', "export { a } from '../cluster/a.ts';"],
  ['regression/a.ts', "await import('../authoring/a.ts');"],
  ['reporters/a.ts', "import '../files/a.ts';"],
  ['cli/a.ts', "import chalk from 'chalk';"],
  ['cli/a.ts', "import { a } from '../../test/a.ts';"],
])('would refuse in %s: %j', (file, text) => {
  expect(importsIn(text).map((specifier) => mayImport(file, specifier))).toEqual([false]);
});
