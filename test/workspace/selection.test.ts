import { symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Selection } from '../../judge/workspace/selection.ts';
import { faultsOf, folderOf } from '../support/folder.ts';
import { inEnglish } from '../support/words.ts';
import { empty, SPEC, select, workspaceOf } from './selected.ts';

const listed = ({ solutions }: Selection) => solutions.map(({ problem, path }) => `${problem} ${path}`);
const in1799 = (...names: string[]) => empty(...names.map((name) => `solutions/1799/${name}`));

describe('solutions/', () => {
  test('holds files, folders with an entry, and folders of solutions', () => {
    const root = workspaceOf({
      ...in1799('main.py', 'b.CPP', 'java/Main.java', 'java/Heap.java', 'wrong/a.py', 'lib/heap.ts', 'notes.md'),
      ...in1799('.a.py', 'node_modules/a.js', '__pycache__/a.py', 'a.d.ts'),
      'judge.yaml': 'libraries: [solutions/1799/lib]',
      'problems/1799.yaml': `${SPEC}expect: { wrong/a.py: WA, java/: TLE }`,
    });
    const work = select(root);
    expect(work.solutions.map(({ path, language, expected }) => `${path} ${language} ${expected}`)).toEqual([
      'solutions/1799/b.CPP cpp AC',
      'solutions/1799/java java TLE',
      'solutions/1799/main.py python AC',
      'solutions/1799/wrong/a.py python WA',
    ]);
    expect([work.problems.map(({ id }) => id), inEnglish(work.warnings)]).toEqual([['1799'], []]);
    expect(listed(select(root, ['.']))).toEqual(listed(work));
  });

  test('a file selects the solution that holds it, once, however it is reached', () => {
    const root = workspaceOf(in1799('a.py', 'c/main.c', 'c/heap.h'));
    symlinkSync('solutions/1799', join(root, 'short'));
    expect(listed(select(root, ['solutions/1799/c/heap.h', 'short/c']))).toEqual(['1799 solutions/1799/c']);
  });

  test('what is skipped is counted and named', () => {
    const root = workspaceOf({
      ...in1799('a.py', 'a.rb', 'b.rb', 'c.go', 'd.kt', 'two/main.c', 'two/index.js'),
      ...empty('solutions/179/a.py', 'solutions/loose.py'),
    });
    symlinkSync('.', join(root, 'solutions/1799/loop'));
    expect(inEnglish(select(root).warnings)).toEqual([
      expect.stringContaining('1 folder with no such problem: solutions/179.'),
      expect.stringMatching(/4 files of no known language: .*a\.rb, .*c\.go and 1 more/),
      expect.stringContaining('1 link to a folder: solutions/1799/loop.'),
      expect.stringContaining('index.*: solutions/1799/two.'),
      expect.stringContaining('1 file directly in solutions/'),
    ]);
  });

  test('a faulty problem stops only a run that needs it, or the whole', () => {
    const root = workspaceOf({ ...in1799('a.py'), 'problems/1000.yaml': 'title: A' });
    expect(faultsOf(() => select(root))[0]).toContain('problems/1000.yaml');
    expect(select(root, [], ['1799']).solutions).toHaveLength(1);
    expect(select(root, ['solutions']).solutions).toHaveLength(1);
  });
});

test.each([
  [['solutions/1799/gredy.py'], [], 'Did you mean "greedy.py"?'],
  [[], ['1798'], 'Did you mean "1799"?'],
  [['solutions/1799/a.rb'], [], 'not a program in a known language'],
  [['solutions/1799/.a.py'], [], 'are not solutions'],
  [['a/b/c.py'], [], '--problem ID'],
  [[], ['1000'], 'Put a solution in solutions/1000/'],
  [['a'], [], '1 file matching no problem: a/b/c.py'],
  [['solutions/1799/greedy.py'], ['1000'], '1 path of another problem'],
])('paths %j and problems %j are refused: %s', (paths, problems, fix) => {
  const root = workspaceOf({ ...in1799('greedy.py', 'a.rb', '.a.py'), ...empty('a/b/c.py') });
  expect(faultsOf(() => select(root, paths, problems)).join('\n')).toContain(fix);
});

describe('other folders', () => {
  test('each path tells its problem, and no entry swallows another problem', () => {
    const root = workspaceOf({
      ...empty('r/BOJ/1000/Main.java', 'r/BOJ/1000/Main_1799.java', 'r/src/index.js', 'r/src/1799.js', 'r/2557.py'),
      ...empty('r/1799/main.py', 'r/1799/part2.py'),
    });
    symlinkSync('..', join(root, 'r/src/loop'));
    const work = select(root, ['r']);
    expect(listed(work)).toEqual([
      '1000 r/BOJ/1000/Main.java',
      '1799 r/1799',
      '1799 r/BOJ/1000/Main_1799.java',
      '1799 r/src/1799.js',
    ]);
    expect(inEnglish(work.warnings)[0]).toContain('r/2557.py. To add one, run `judge new 2557`.');
    expect(inEnglish(work.warnings)[1]).toContain('1 file matching no problem: r/src/index.js.');
  });

  test("programs that a folder's entry hides are named", () => {
    const root = workspaceOf({
      ...empty('r/1799/kim.py', 'r/1799/lee.cpp', 'r/1799/ds/heap.py', 'r/1799/ds/__init__.py', 'r/1000/part.c'),
      'r/1799/main.py': 'import ds.heap',
      'r/1000/main.c': 'int main() {}',
      'r/1000/again.c': 'int main() {}',
    });
    expect(inEnglish(select(root, ['r']).warnings)).toEqual([
      expect.stringMatching(/^Skipped 3 files unused .*: r\/1000\/again.c, r\/1799\/kim.py, r\/1799\/lee.cpp\./),
    ]);
  });

  test('only the named folder and the near parents of a named file tell', () => {
    const root = workspaceOf(empty('1000/x/y/z/a.py', '1799/src/a.py'));
    expect(listed(select(root, ['1799', '1000/x']))).toEqual(['1799 1799/src/a.py']);
    expect(listed(select(root, ['1799/src/a.py']))).toEqual(['1799 1799/src/a.py']);
    expect(faultsOf(() => select(root, ['1000/x/y/z/a.py']))).toHaveLength(1);
  });

  test('one --problem takes what names no other, and any named file', () => {
    const root = workspaceOf({});
    const other = folderOf(empty('class-2026/a.py', 'class-2026/1000.py', 'class-2026/2557.py'));
    const path = `../${basename(other)}/class-2026`;
    expect(listed(select(root, [path], ['1799']))).toEqual([`1799 ${path}/a.py`]);
    expect(listed(select(root, [`${path}/1000.py`], ['1799']))).toEqual([`1799 ${path}/1000.py`]);
  });
});
