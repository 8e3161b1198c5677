import { expect, test } from 'vitest';
import { createLibraryAdder } from '../../judge/discovery/libraries.ts';
import { contentOf } from '../../judge/files/content.ts';
import { languagesOf } from '../../judge/languages/registry.ts';
import { findSolutions } from '../../judge/workspace/solutions/solutions.ts';
import { readSource } from '../../judge/workspace/solutions/source.ts';
import { openWorkspace } from '../../judge/workspace/workspace.ts';
import { read } from '../classroom/intake/read.ts';
import { folderOf } from '../support/folder.ts';

const STACK = 'public class Stack { void push(int x) {} }\n';
const TRIAL = 'public class Main { public static void main(String[] a) { new Stack(); } }\n';
const STARTER = 'def keep_even(xs):\n    pass\n';
const EVEN = 'def keep_even(xs):\n    return xs\n';
const DRIVER = '#include "add.h"\nint main() { return add(1, 2); }\n';
const ADD = 'int add(int a, int b) { return a + b; }\n';
const stack = { id: 'stack', title: 'stack', callee: { kind: 'class', name: 'Stack' } } as const;
const even = {
  id: 'even',
  title: 'even',
  callee: { kind: 'function', name: 'keepEven' },
  starter: { 'even.py': contentOf(STARTER) },
  provided: { 'course.py': contentOf('X = 1\n') },
} as const;

test('the entry is the file that defines the function', async () => {
  const { entries } = await read(
    {
      'tried/main.py': 'from work import keep_even\n',
      'tried/work.py': EVEN,
      'both/even.py': STARTER.replaceAll('\n', '\r\n'),
      'both/mine.py': EVEN,
      'idle/even.py': STARTER,
      'idle/course.py': 'X = 1\n',
      'two/main.py': EVEN,
      'two/b.js': 'export const keepEven = (xs) => xs;\n',
      'misnamed/even.py': STARTER,
      'misnamed/mine.py': 'def evens(xs): pass\n',
      'edited/course.py': EVEN,
    },
    { problems: [even] },
  );
  const undecided = { two: 'ambiguous', misnamed: 'ambiguous', edited: 'error' };
  expect(entries).toEqual({ tried: 'work.py', both: 'mine.py', idle: 'even.py', ...undecided });
});

test('with several problems, a file is matched by what it defines', async () => {
  const files = {
    'a/Stack.java': STACK,
    'a/Main.java': TRIAL,
    'a/StackTest.java': 'class StackTest { @Test void works() { new Stack(); } }\n',
    'a/hw.py': EVEN,
    'b/hw.py': `${EVEN}class Stack: pass\n`,
    'c/hw.py': EVEN,
  };
  const { entries, sourceOf, unmatched } = await read(files, { problems: [stack, even] });
  expect(entries).toEqual({ a: 'Stack.java hw.py', b: 'hw.py hw.py', c: 'hw.py hw.py' });
  expect([Object.keys(sourceOf('a', 'stack')?.files ?? {}), unmatched]).toEqual([['Stack.java'], []]);
});

test('a driver takes a header, and never its own copy', async () => {
  const source = { language: 'cpp', entry: 'main.cpp', files: { 'main.cpp': contentOf(DRIVER) }, libraries: [] };
  const drivers = { cpp: { path: 'main.cpp', args: [], readSource: () => source } };
  const { entries, sourceOf } = await read(
    {
      'a/add.h': ADD,
      'b/add.h': 'int add(int, int);\n',
      'b/add.cpp': `#include "add.h"\n${ADD}`,
      'b/main.cpp': DRIVER,
      'c/add.hpp': ADD,
      'c/main.cpp': '#include "add.hpp"\nint main() { add(3, 4); }\n',
      'd/main.cpp': DRIVER,
    },
    { problems: [{ id: 'sum', title: 'Sum', drivers }] },
  );
  expect(entries).toEqual({ a: 'add.h', b: 'add.cpp', c: 'add.hpp', d: 'absent' });
  expect([sourceOf('a')?.language, Object.keys(sourceOf('b')?.files ?? {})]).toEqual(['cpp', ['add.cpp', 'add.h']]);
});

test('students get the library files that they use, but no solution', async () => {
  const root = folderOf({
    'lib/heap.py': '',
    'lib/other.py': '',
    'lib/Stack.java': STACK,
    'solutions/sum/right.py': '',
  });
  const files = { 'a/sum.py': 'import heap, right\n', 'b/Main.java': `${TRIAL}class Stack {}\n` };
  const { sourceOf } = await read(files, { addLibraries: createLibraryAdder(root, ['lib', '.']) });
  expect(Object.keys(sourceOf('a')?.files ?? {})).toEqual(['sum.py', '_library1/heap.py']);
  expect(sourceOf('b')?.libraries).toEqual([]);
});

test('a search of folders finds the same entries', () => {
  const root = folderOf({
    'problems/stack.yaml': 'limits: { time: 1s, memory: 64MB }\ndriver: { java: D.java }\n',
    'problems/D.java': 'class D { public static void main(String[] a) { new Stack().push(1); } }\n',
    'testcases/stack.yaml': 'cases: [{ input: "1", output: "1" }]\n',
    'solutions/stack/kim/Stack.java': STACK,
    'solutions/stack/kim/Main.java': TRIAL,
    'class/lee/Mine.java': STACK,
    'class/lee/Main.java': 'class Main { public static void main(String[] a) {} }\n',
  });
  const paths = [`${root}/solutions`, `${root}/class`];
  const { solutions, warnings } = findSolutions(openWorkspace(root), languagesOf({ languages: {} }), { paths });
  expect(solutions.map(({ location }) => Object.keys(readSource(location).files))).toEqual([
    ['Mine.java'],
    ['Stack.java'],
  ]);
  expect(warnings).toEqual([]);
});
