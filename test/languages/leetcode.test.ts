import { describe, expect, it } from 'vitest';
import { checkOutput } from '../../judge/checkers/registry.ts';
import { contentOf } from '../../judge/files/content.ts';
import { detailsMessages } from '../../judge/messages/pages/details.ts';
import { word } from '../../judge/messages/words.ts';
import { decidingCase } from '../../judge/model/report/result.ts';
import { resultLabel } from '../../judge/reporters/shared/evidence.ts';
import { folderOf } from '../support/folder.ts';
import { judge, reportOf } from '../support/judge.ts';
import { needs } from '../support/requirements.ts';

const url = 'https://leetcode.cn/problems/made-up/';
const long = Array.from({ length: 100_000 }, (_, index) => index % 10);
const deep = long.flatMap((value) => [value, null]).slice(0, -1);

function workspaceOf(spec, cases, files) {
  return folderOf({
    'problems/p.yaml': JSON.stringify({ limits: { time: '10s', memory: '512MB' }, ...spec }),
    'testcases/p.yaml': JSON.stringify({ cases }),
    ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`solutions/p/${name}`, text])),
  });
}

/** Each solution is its text, and a pattern for its verdict and message unless it is right. */
async function check(spec, cases, solutions) {
  const files = Object.fromEntries(Object.entries(solutions).map(([name, [text]]) => [name, text]));
  const { results } = await reportOf(workspaceOf(spec, cases, files), ['run']);
  expect(results).toHaveLength(Object.keys(files).length);
  for (const result of results) {
    const name = Object.keys(files).find((one) => JSON.stringify(result).includes(`solutions/p/${one}`));
    const said = `${result.verdict} ${JSON.stringify(decidingCase(result.cases) ?? result)}`;
    expect.soft(said.slice(0, 3000), name).toMatch(solutions[name][1] ?? /^AC/);
  }
}

describe.runIf(needs('python3') && needs('javac'))("LeetCode's problems", { timeout: 120_000 }, () => {
  it('passes long lists, and names a cycle', () =>
    check(
      { function: 'last', types: { args: [null, 'ListNode[]'], returns: 'ListNode' } },
      [
        { args: [0, [[1], [2, 3]]], returns: [2, 3] },
        { args: [0, [[]]], returns: null },
        { input: JSON.stringify([0, [long]]), output: JSON.stringify(long) },
      ],
      {
        'a.ts': ['function last(n: number, all: ListNode[]) { return new ListNode(0, all.at(-1)).next; }'],
        'own.js': [
          'class ListNode { constructor(v) { this.val = v; } me() { return this; } }\nconst last = (n, all) => all.at(-1)?.me() ?? null;',
        ],
        'a.py': ['def last(n, all):\n  return all[-1]'],
        'A.java': ['class A { ListNode last(int n, ListNode[] all) { return all[all.length - 1]; } }'],
        'plain.js': ['const last = () => [2, 3];', /^WA.*not a ListNode/],
        'cycle.js': ['const last = (n, [a]) => (a.next = a);', /^WA.*with a cycle/],
        'cycle.py': ['def last(n, a):\n  a[0].next = a[0]\n  return a[0]', /^WA.*with a cycle/],
        'Cycle.java': [
          'class Cycle { ListNode last(int n, ListNode[] a) { return a[0].next = a[0]; } }',
          /^WA.*with a cycle/,
        ],
      },
    ));

  it('changes a deep tree in place, where two branches may share a node', () =>
    check(
      { function: 'share', types: { args: ['TreeNode', null] }, inPlace: 0 },
      [
        { args: [[1, 2], true], returns: [1, 2, 2, null] },
        { input: JSON.stringify([deep, false]), output: JSON.stringify(deep) },
      ],
      {
        'a.js': ['function share(t, yes) { if (yes) t.right = t.left; }'],
        'a.py': ['def share(t, yes):\n  if yes: t.right = t.left'],
        'Own.java': [
          'class Own { class TreeNode { int val; TreeNode left, right; TreeNode(int x) { val = x; } }\nvoid share(TreeNode t, boolean yes) { if (yes) t.right = t.left; } }',
        ],
      },
    ));

  it("gives a constructor its tree, and the site's names, with true line numbers", () =>
    check(
      { class: 'Top', url, types: { args: ['TreeNode'] } },
      [{ args: [[4, 2]], steps: [{ call: 'get', returns: 2 }] }],
      {
        'a.ts': [
          'class Top { constructor(private t: TreeNode) {} get() { const q = new Queue<number>(); q.enqueue(_.min([this.t.left!.val, 9])); return q.dequeue(); } }',
        ],
        'own.js': ['class Queue { n = 2 }\nclass Top { get() { return new Queue().n; } }'],
        'a.py': [
          'def gcd(a): return a\nclass Top:\n  def __init__(s, t: Optional[TreeNode]): s.a = SortedList([t.val, t.left.val])\n  def get(s): return gcd(min(inf, s.a[bisect.bisect_left(s.a, 1)], SortedDict({3: 1}).peekitem(0)[0], SortedSet([5, 5])[0]))',
        ],
        'Top.java': [
          'class Top { Pair<Integer, List<Integer>> p; Top(TreeNode t) { p = new Pair<>(t.left.val, null); } int get() { return p.getKey(); } }',
        ],
        'Bad.java': ['class Top { int x = y; }', /^CE.*Bad.java:1: error[^;]*class Top/],
      },
    ));

  it('refuses a case that does not fit, at its line', async () => {
    const spec = { function: 'f', types: { args: ['TreeNode'] } };
    const said = await judge(workspaceOf(spec, [{ args: [[1, null, null, 2]], returns: 1 }], { 'a.js': '' }), ['run']);
    expect(said.stderr + said.stdout).toMatch(/testcases\/p.yaml:1.*Argument 1 must be a TreeNode/s);
  });
});

it('has the priority queues of before and after 2025', () => {
  const least = (queue, take, before = '') => [
    `function least(a) { ${before} const q = new ${queue}; for (const n of a) q.enqueue(n); ${take} }`,
  ];
  return check({ function: 'least', url }, [{ args: [[3, 0, 10]], returns: 0 }], {
    'compare.ts': least('PriorityQueue({ compare: (a, b) => a - b })', 'return q.dequeue();'),
    'min-compare.js': least('MinPriorityQueue({ compare: (a, b) => a - b })', 'return q.dequeue();'),
    'priority.js': least('MaxPriorityQueue({ priority: (n) => -n })', 'return q.dequeue().element;'),
    'plain.js': least('MinPriorityQueue()', 'return q.front().element;'),
    'kept.js': least('MinPriorityQueue()', 'const top = q.dequeue(); return top.element;'),
    'given.js': [
      'function least(a) { const q = new MaxPriorityQueue(); for (const n of a) q.enqueue([n], -n); const { element: [n] } = q.dequeue(); return n; }',
    ],
    'now.js': least('MinPriorityQueue()', 'return q.pop() * own.element;', 'const own = { element: 1 };'),
    'now-key.js': least('MaxPriorityQueue((n) => -n)', 'return q.dequeue();'),
    'now-objects.js': [
      'function least(a) { const q = new MinPriorityQueue((x) => x.element); for (const element of a) q.push({ element }); return q.pop().element + q.front().element - 3; }',
    ],
  });
});

it('takes a tolerance with any order', () =>
  check({ function: 'f', checker: { float: 1e-5, order: 'unordered' } }, [{ args: [], returns: [0.33333, 2] }], {
    'right.js': ['const f = () => [2, 1 / 3];'],
    'wrong.js': ['const f = () => [2, 0.3];', /^WA.*0.3 is one too many/],
  }));

it('says that a wrong value under inPlace is the argument', async () => {
  const root = workspaceOf({ function: 'flip', inPlace: 0 }, [{ args: [[1, 2]], returns: [2, 1] }], {
    'copy.js': 'const flip = (a) => [...a].reverse();',
  });
  const [run] = (await reportOf(root, ['run'])).results[0].cases;
  expect([run.message, word(run.messageData, 'ko'), resultLabel(run, detailsMessages({}))]).toEqual([
    'flip([1, 2]) left the argument as [1, 2], expected [2, 1]',
    expect.stringContaining('호출 뒤의 인수는 [1, 2]인데'),
    'Argument after the call',
  ]);
});

it('compares lines in any order, and counts each', () => {
  const verdict = (kind, output) => checkOutput({ kind }, contentOf(output), contentOf('a b\nc\n')).verdict;
  expect(['c\r\na b', 'c\nb a', 'c\nc\na b', 'c'].map((output) => verdict('unordered', output))).toEqual([
    'AC',
    'WA',
    'WA',
    'WA',
  ]);
  expect(verdict('unordered-deep', 'c\nb a')).toBe('AC');
});
