import { execFileSync } from 'node:child_process';
import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bytesOf } from '../../judge/files/content.ts';
import { SourceError } from '../../judge/model/problem.ts';
import { MB } from '../../judge/model/units.ts';
import { empty, select, workspaceOf } from './selected.ts';

const readerOf = (root: string, path: string) => select(root, [path], ['1799']).solutions[0]?.readSource ?? expect.fail;

function outline(root: string, path: string) {
  const { entry, files, libraries } = readerOf(root, path)();
  return { entry, files: Object.keys(files), libraries };
}

test('a file is itself alone, as its bytes were when read', () => {
  const bytes = Buffer.from('\ufeffimport b\r\n', 'utf16le');
  const root = workspaceOf({ 'solutions/1799/a.py': bytes, 'solutions/1799/b.py': '', 'judge.yaml': 'libraries: [.]' });
  const { entry, files } = readerOf(root, 'solutions/1799/a.py')();
  writeFileSync(join(root, 'solutions/1799/a.py'), 'changed');
  expect([entry, Object.values(files).map((content) => bytesOf(content))]).toEqual(['a.py', [bytes]]);
});

test('a folder is the files of its language', () => {
  const root = workspaceOf(empty('s/index.ts', 's/a/b.json', 's/c.d.ts', 's/d.py', 's/.e.ts', 's/node_modules/f.js'));
  expect(outline(root, 's')).toEqual({ entry: 'index.ts', files: ['a/b.json', 'c.d.ts', 'index.ts'], libraries: [] });
});

test('a library gives only what is mentioned, to solutions anywhere', () => {
  const root = workspaceOf({
    'judge.yaml': 'libraries: [lib]',
    'solutions/1799/a.ts': "import '../../lib/heap'; import 'graph'; let index;",
    'solutions/1799/a.py': 'from ds.tree import Tree',
    'lib/heap.ts': "import './util/swap';",
    ...empty('lib/util/swap.ts', 'lib/util/other.ts', 'lib/graph/index.ts', 'lib/text/index.ts', 'lib/he.ts'),
    ...empty('lib/ds/__init__.py', 'lib/ds/tree.py', 'lib/ds/trie.py'),
    'a.ts': "import 'heap';",
  });
  expect(outline(root, 'solutions/1799/a.ts')).toEqual({
    entry: 'solutions/1799/a.ts',
    files: ['lib/graph/index.ts', 'lib/heap.ts', 'lib/util/swap.ts', 'solutions/1799/a.ts'],
    libraries: ['lib'],
  });
  const python = ['lib/ds/__init__.py', 'lib/ds/tree.py', 'solutions/1799/a.py'];
  expect(outline(root, 'solutions/1799/a.py').files).toEqual(python);
  expect(outline(root, 'a.ts').files).toEqual(['a.ts', '_library1/heap.ts', '_library1/util/swap.ts']);
});

test('links that lead outside, loops and FIFOs are left out, or refused as the entry', () => {
  const root = workspaceOf(empty('solutions/1799/s/main.py', 'solutions/1000/a.py', 'private/a.py', 'o/main.py'));
  const links = {
    'solutions/1799/s/own.py': 'solutions/1000/a.py',
    'solutions/1799/s/out.py': 'private/a.py',
    'solutions/1799/s/out': 'private',
    'solutions/1799/s/loop': 'solutions/1799/s',
    'solutions/1799/out.py': 'private/a.py',
    'solutions/1799/gone.py': 'gone.py',
    'o/out.py': 'solutions/1000/a.py',
  };
  for (const [link, target] of Object.entries(links)) symlinkSync(join(root, target), join(root, link));
  execFileSync('mkfifo', ['solutions/1799/s/pipe.py', 'solutions/1799/pipe.py'], { cwd: root });
  expect(outline(root, 'solutions/1799/s').files).toEqual(['main.py', 'own.py']);
  expect(outline(root, 'o').files).toEqual(['main.py']);
  const refused = select(root, [], ['1799']).solutions.filter(({ path }) => path.endsWith('.py'));
  expect(refused).toHaveLength(3);
  for (const { readSource } of refused) expect(readSource).toThrow(SourceError);
});

test.each([
  [1, MB + 1, 'larger than 1 MB'],
  [9, MB, 'larger than 8 MB'],
  [500, 0, 'more than 500'],
])('%i more files of %i bytes are refused', (count, sizeBytes, message) => {
  const files = Array.from({ length: count }, (_, index) => [`s/${index}.h`, Buffer.alloc(sizeBytes)]);
  const read = readerOf(workspaceOf({ 's/main.c': '', ...Object.fromEntries(files) }), 's');
  expect(read).toThrow(expect.toSatisfy((error) => error instanceof SourceError && error.message.includes(message)));
});

test("a file that cannot be read is not its author's error", () => {
  const root = workspaceOf(empty('a.py'));
  const read = readerOf(root, 'a.py');
  rmSync(join(root, 'a.py'));
  expect(read).toThrow('ENOENT');
  expect(read).not.toThrow(SourceError);
});
