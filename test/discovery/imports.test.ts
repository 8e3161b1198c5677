import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { expect, it } from 'vitest';
import { createLibraryAdder } from '../../judge/discovery/libraries.ts';
import { readPathAliases } from '../../judge/languages/node/tsconfig.ts';
import { readNamedFile } from '../../judge/solving/exec/named-file.ts';
import { openWorkspace } from '../../judge/workspace/workspace.ts';
import { read } from '../classroom/intake/read.ts';
import { folderOf } from '../support/folder.ts';
import { judge } from '../support/judge.ts';
import { select, workspaceOf } from '../workspace/selected.ts';

const tsconfig = (paths) => JSON.stringify({ compilerOptions: { paths } });
const PROBLEM = {
  'problems/1001.yaml': 'limits: { time: 5s, memory: 256MB }',
  'testcases/1001.yaml': 'cases: [{ input: 2, output: 4 }]',
};
const TWICE = 'export const twice = (n: number): number => 2 * n;\n';
const USES_TWICE = "import { twice } from '@/twice';\nconsole.log(twice(2));\n";

it.each([
  [
    '1799.py',
    'try: import a\nexcept OSError: pass\nfrom b import \\\n  c\nimportant = 1 # import ant',
    'a.py b/c.py',
    'ant.py',
  ],
  ['1799.ts', "import './a.js'; import '@/c'; // import './d'", 'a.ts b/c.ts', 'd.ts'],
  ['1799.cpp', '#include "a.h"\n#include <d.h>\n// #include "d.h"', 'a.cpp a.h', 'd.h'],
  ['1799.rs', 'mod a; #[path = "b/c.rs"] mod c; // mod d;', 'a/mod.rs b/c.rs', 'd.rs'],
  ['1799.java', 'class Main { A a; class D {} /* E */ }', 'A.java', 'D.java E.java'],
])('%s gets the same files in a repository and alone', (entry, text, used, unused) => {
  const others = `${used} ${unused}`.split(' ').map((path) => [`src/${path}`, '\n']);
  const files = {
    ...Object.fromEntries(others),
    [`src/${entry}`]: text,
    'tsconfig.json': tsconfig({ '@/*': ['src/b/*'] }),
  };
  const listed = select(workspaceOf({ ...files, 'judge.yaml': 'solutions: [src]' }), [
    `src/${entry}`,
  ]).solutions[0].readSource();
  const alone = readNamedFile(openWorkspace(folderOf({ ...files, 'problems/.keep': '' })), `src/${entry}`).source;
  expect(Object.keys(listed.files)).toEqual([entry, ...used.split(' ')]);
  expect([Object.keys(alone.files), alone.aliases]).toEqual([Object.keys(listed.files), listed.aliases]);
});

it('reads aliases as TypeScript does', () => {
  const files = {
    '/w/app/tsconfig.json': '{ // mine\n "extends": ["pkg", "./tsconfig.json", "../base"], }',
    '/w/base.json': tsconfig({ '@/*': ['a/*', 'b/*'], '@/ds/*': ['ds\\*'], '@/ds/one': ['one.ts'], bad: 3 }),
    '/w/url/jsconfig.json': '{ "extends": "../base.json", "compilerOptions": { "baseUrl": "src" } }',
    '/w/broken/tsconfig.json': '{ "extends": ',
  };
  const targets = (entry, name) => readPathAliases(entry, (path) => files[path] ?? '')(name).join(' ');
  const names = ['@/x', '@/ds/x', '@/ds/one', 'bad', 'x'];
  expect(names.map((name) => targets('/w/app/src/a.ts', name))).toEqual([
    '/w/a/x /w/b/x',
    '/w/ds/x',
    '/w/one.ts',
    '',
    '',
  ]);
  expect(targets('/w/url/a.js', '@/ds/x')).toBe('/w/url/src/ds/x /w/url/src/@/ds/x');
  expect(targets('/w/broken/a.ts', '@/x')).toBe('');
});

it('gives no answers and no other solution through an alias or angle brackets', () => {
  const root = workspaceOf({
    'judge.yaml': 'libraries: [lib]',
    'tsconfig.json': tsconfig({ '@/*': ['*'] }),
    'testcases/x.json': '1',
    'lib/data/01': '42\n',
    'solutions/1799/b.ts': '',
    'solutions/1799/a.ts': "import '@/testcases/x.json'; import '@/solutions/1799/b';",
    'solutions/1799/c.cpp': '#include <data/01>\n#include <../testcases/1799.yaml>\nint main() {}',
  });
  const sources = select(root).solutions.map((solution) => Object.keys(solution.readSource().files));
  expect(sources).toEqual([['a.ts'], ['b.ts'], ['c.cpp']]);
});

it("follows a student's own aliases, and a library's headers in angle brackets", async () => {
  const root = folderOf({
    'lib/kit/dsu': '#include "kit/dsu.hpp"\n',
    'lib/kit/dsu.hpp': '#pragma once\n',
    'lib/kit/other': '#pragma once\n',
  });
  const download = {
    'ann/app/tsconfig.json': tsconfig({ '@twice': ['./util/double.ts'] }),
    'ann/app/src/sum.ts': "import '@twice';\n",
    'ann/app/util/double.ts': TWICE,
    'bo/dsu.cpp': '#include <kit/dsu>\nint main() {}\n',
  };
  const { sourceOf } = await read(download, { addLibraries: createLibraryAdder(root, ['lib']) });
  expect(sourceOf('ann')).toMatchObject({ entry: 'src/sum.ts', aliases: { '@twice': 'util/double.ts' } });
  expect(Object.keys(sourceOf('bo').files)).toEqual(['dsu.cpp', '_library1/kit/dsu', '_library1/kit/dsu.hpp']);
});

it('type-checks and bundles through an alias', async () => {
  const root = folderOf({
    ...PROBLEM,
    'judge.yaml': 'libraries: [lib]\ntypecheck: true',
    'tsconfig.json': tsconfig({ '@/*': ['./lib/*'] }),
    'lib/twice.ts': TWICE,
    'solutions/1001/a.ts': USES_TWICE,
  });
  const { exitCode, stdout } = await judge(root, ['bundle', 'solutions/1001/a.ts']);
  expect([exitCode, stdout]).toEqual([0, expect.stringContaining('2 * n')]);
});

it("keeps a driver's aliases apart from the solution's, and reads a commit's tsconfig.json", async () => {
  const root = folderOf({
    ...PROBLEM,
    'problems/1001.yaml': `${PROBLEM['problems/1001.yaml']}\ndriver: { typescript: driver.ts }`,
    'problems/tsconfig.json': tsconfig({ '@/*': ['./kit/*'] }),
    'problems/driver.ts': "import { two } from '@/twice';\nimport { f } from './solution';\nconsole.log(f(two));\n",
    'problems/kit/twice.ts': 'export const two = 2;\n',
    'tsconfig.json': tsconfig({ '@/*': ['./solutions/1001/a/*'] }),
    'solutions/1001/a/main.ts': "import { twice } from '@/twice';\nexport function f(n: number) { return twice(n); }\n",
    'solutions/1001/a/twice.ts': TWICE,
  });
  const git = (...args) => execaSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@b.c', ...args], { cwd: root });
  git('init');
  git('add', '.');
  git('commit', '-m', 'Solve it');
  rmSync(join(root, 'tsconfig.json'));
  // The commit passes only if its tsconfig.json is read, and only then is the working tree worse.
  const { exitCode, stdout } = await judge(root, ['check', '--base', 'HEAD']);
  expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/AC.*CE/)]);
});
