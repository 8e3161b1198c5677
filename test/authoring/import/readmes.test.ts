import { expect, test } from 'vitest';
import { readLabelled, readTable } from '../../../judge/authoring/import/examples/examples.ts';
import { readPastedPage } from '../../../judge/authoring/import/examples/pages.ts';
import { convert } from '../../../judge/authoring/import/examples/problem.ts';
import { writeValue } from '../../../judge/checkers/calls/values.ts';
import { idsInPath } from '../../../judge/discovery/problem-id.ts';
import { folderOf, readText } from '../../support/folder.ts';
import { judge, reportOf } from '../../support/judge.ts';

const shown = (examples) => examples.map((one) => one && `${writeValue(one.args)} ${writeValue(one.result)}`);
const pageOf = (words, input, output) => `7. Made Up\n${words}\nExample 1:\nInput: ${input}\nOutput: ${output}\n`;
const python = (head) => ({ 'a.py': `class Solution:\n    def ${head}:\n        pass\n` });
const leetHub = (title, output) =>
  `<h2><a href="https://leetcode.com/problems/made-up">${title}</a></h2><h3>Easy</h3><hr><p>Count.</p><pre><strong>Input:</strong> s = &quot;ab&quot;\n<strong>Output:</strong> ${output}\n</pre>`;
const lesson = (number) =>
  `# [level 0] Twice - ${number}\r\n\r\n[문제 링크](https://school.programmers.co.kr/learn/courses/30/lessons/${number})\r\n\r\n### 문제 설명\r\n\r\n<h5>입출력 예</h5><table><tr><th>n</th><th>result</th></tr><tr><td>1,000</td><td>2000</td></tr></table>`;

function specOf(page, files = {}) {
  const sources = Object.entries(files).map(([path, text]) => ({ path, text }));
  const converted = convert('p', readPastedPage(page, 'p'), sources);
  return typeof converted === 'string' ? converted : converted.draft.spec;
}

test.each([
  [
    'Input: a = [1,2], s = "x, b = y"\nOutput: 9007199254740993\nExplanation: No.',
    '[[1,2],"x, b = y"] 9007199254740993',
  ],
  ['Input: grid =\n[[1],\n [2]]\nk = 1\nOutput:\n[true]\n\nSo it is.', '[[[1],[2]],1] [true]'],
  ['Input\n["Box","get"]\n[[1],[]]\nOutput\n[null,1]', '[["Box","get"],[[1],[]]] [null,1]'],
  ['Input: a = [1,1]\nOutput: 1, a = [1,_]', undefined],
  ['Input: n = 0011\nOutput: 2', undefined],
  ['Input: a = [1,2,...,9]\nOutput: 2', undefined],
])('reads the example %j', (text, read) => {
  expect(shown(readLabelled(text))).toEqual([read]);
});

test('a table loses its numbering, and a row that is not certain', () => {
  const table = '[입출력 예]\nno\ts\tresult\n예1\t"a"\t5,500\n예2\tbare\t1\n예3\t"a"\n입출력 예 설명';
  expect(shown(readTable(table))).toEqual(['["a"] 5500', undefined, undefined]);
});

test.each([
  python('rest(self, head: Optional[ListNode], k: int) -> Optional[ListNode]'),
  {
    'a.ts':
      'function skip(a: ListNode, b: number) {}\nfunction rest(head: ListNode | null, k: number): ListNode | null { skip(head, k); }',
  },
  {
    'a.js':
      '/**\n * @param {ListNode} head\n * @param {number} k\n * @return {ListNode}\n */\nvar rest = function (head, k) {};',
  },
  {
    'S.java':
      'class Solution {\n  public ListNode rest(ListNode h, int k) { if (k > 0) { } }\n  private int f(int a, int b) {}\n}',
  },
  { 'a.cpp': 'class Solution {\npublic:\n  ListNode* rest(ListNode* head, int k) {}\n};' },
])('takes the name and the types from %j', (files) => {
  expect(specOf(pageOf('A linked list.', 'head = [1,2], k = 1', '[2]'), files)).toMatchObject({
    function: 'rest',
    types: { args: ['ListNode', null], returns: 'ListNode' },
  });
});

test.each([
  ['Return them in any order.', '[[1,2]]', 'list', { checker: 'unordered' }],
  ['Return all subsets, in any order.', '[[1,2]]', 'list', { checker: 'unordered-deep' }],
  ['Return them in any order.', '[0.33333]', 'list', { checker: { float: 1e-5, order: 'unordered' } }],
  ['Answers within 10^-3 pass.', '2.00000', 'float', { checker: { float: 1e-3 } }],
  ['Find all unique combinations.', '[[1,2]]', 'list', { checker: 'unordered-deep' }],
  ['Find the groups of cells, in any order.', '[[1,2]]', 'list', { checker: 'unordered' }],
  ['Return them in any order that fits.', '[2]', 'list', 'several answers are right'],
  ['Change it.', '[2]', 'None', { inPlace: 0 }],
  ['If there are several, return any of them.', '[2]', 'list', 'several answers are right'],
  ['Return the letters in any order.', '"ab"', 'str', 'several answers are right'],
  ['Copy it.', '[2]', 'Node', 'a type that cases cannot hold'],
  ['Find the node.', '2', 'TreeNode', 'no example can be read for certain'],
  ['This is an interactive problem.', '2', 'int', 'interactive'],
])('%s', (words, output, type, wanted) => {
  const spec = specOf(pageOf(words, 'a = [1]', output), python(`f(self, a: List[int]) -> ${type}`));
  expect(spec).toEqual(typeof wanted === 'string' ? wanted : expect.objectContaining(wanted));
});

test('a design problem is a class, and a tree needs a declared type', () => {
  expect(specOf(pageOf('', '["Box","get"]\n[[1],[]]', '[null,1]'))).toMatchObject({ class: 'Box' });
  const untyped = python('f(self, root)');
  expect(specOf(pageOf('A binary tree.', 'root = [1]', '1'), untyped)).toBe('no solution shows the types');
});

test.each([
  ['0000-0099/0015.3Sum/Solution2.py', ['15']],
  ['0191-number-of-1-bits/0191-number-of-1-bits.py', []],
  ['3-a-2-b/3-a-2-b.py', ['3']],
  ['0009-two-sum/0009-two-sum.py', ['two-sum']],
  ['01-boj-1799/01-boj-1799.py', ['1', '1799']],
])("only the first number of LeetCode's folder counts in %s", (path, ids) => {
  expect(idsInPath(path, ['1', '2', '3', '15', '1799', 'two-sum'])).toEqual(ids);
});

test("imports under ids that discovery finds, beside Baekjoon's of the same number, and only once", async () => {
  const root = folderOf({
    'judge.yaml': 'solutions: [leetcode, 프로그래머스, 백준]',
    'problems/.keep': '',
    '백준/12928.js': '',
    '프로그래머스/12928. Twice/README.md': lesson(12928),
    '프로그래머스/12928. Twice/Twice.js': 'const solution = (n) => n * 2;',
    'leetcode/0007-made-up/README.md': leetHub('7. Made Up', '2'),
    'leetcode/0007-made-up/0007-made-up.js': 'var size = function (s) { return s.length; };',
    'leetcode/0008-other/README.md': leetHub('8. Other', 'two').replace('made-up', 'other'),
  });
  const { stdout } = await judge(root, ['import', 'readmes', '.']);
  expect(stdout).toContain('no example can be read for certain: 8');
  const { results } = await reportOf(root);
  expect(results.map(({ problem, verdict }) => `${problem} ${verdict}`).sort()).toEqual(['7 AC', 'pg-12928 AC']);
  expect((await judge(root, ['import', 'readmes', '.'])).stdout).toContain('2 problems that you had already');
});

test('a pasted page of Programmers gives samples, and a function to fill in', async () => {
  const root = folderOf({ 'problems/.keep': '' });
  const input = '문제 설명\n두 배.\n입출력 예\nn\tresult\n2\t4\n입출력 예 설명\n';
  const { stdout } = await judge(root, ['new', '12345', '--paste', '--function', 'solution'], { input });
  expect(stdout).toContain('solution(2)');
  expect(readText(root, 'problems/12345.yaml')).toContain('lessons/12345');
  expect(readText(root, 'solutions/12345/solution.ts')).toContain('function solution(n: any)');
});
