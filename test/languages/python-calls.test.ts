import { beforeAll, describe, expect, it } from 'vitest';
import type { Result } from '../../judge/model/report/report.ts';
import { decidingCase } from '../../judge/model/report/result.ts';
import { lastingFolderOf } from '../support/folder.ts';
import { reportOf } from '../support/judge.ts';
import { needs } from '../support/requirements.ts';

type Rows = Record<string, [verdict: string, source: string, message?: RegExp]>;

const EVENS = '[x for x in xs if x % 2 == 0]';
const returning = (value: string) => `def keepEven(xs):\n  return ${value}\n`;
const STACK = `class Stack:
  def __init__(self, items): self.items = items
  def push_all(self, xs): self.items += xs; return self
  def __len__(self): return len(self.items)
  top = property(lambda self: self.items[-1])
`;

const PROBLEMS: Record<string, { spec: object; cases: string; rows: Rows }> = {
  even: {
    spec: { function: 'keepEven' },
    cases: '{ args: [[1, 2, 100000000000000000002]], returns: [2, 100000000000000000002] }',
    rows: {
      lambda: ['AC', `keep_even = lambda xs: tuple(${EVENS})`],
      async: ['AC', `import asyncio\nasync def keepEven(xs):\n  await asyncio.sleep(0)\n  return ${EVENS}`],
      leetcode: ['AC', `class Solution:\n  def keepEven(self, xs: List[int]) -> List[int]: return iter(${EVENS})`],
      json: ['AC', `import json, os\n${returning(EVENS)}print(json.dumps(1), end="", flush=True)\nos.close(1)`],
      draft: ['AC', `${returning('[]')}print(keepEven(input()))\n${returning(EVENS)}`],
      deep: ['AC', `def keepEven(xs, n=998):\n  return keepEven(xs, n - 1) if n else ${EVENS}`],
      set: ['WA', returning(`set(${EVENS})`), /a set/],
      cycle: ['WA', returning('xs.append(xs) or xs'), /contains itself/],
      nested: ['WA', 'def keepEven(xs):\n  for _ in range(10**5): xs = [xs]\n  return xs', /levels deep/],
      missing: ['RE', 'def keep_evens(xs): pass', /keepEven.*keep_evens/],
      random: ['RE', returning('1 / 0'), /ZeroDivisionError.*random\.py:2/],
      load: ['RE', `\nint("a")\n${returning(EVENS)}`, /^ValueError.* at load\.py:2$/],
      memory: ['MLE', returning('[0] * 10**15')],
    },
  },
  values: {
    spec: { function: 'f' },
    cases: '{ args: ["한\\n😀"], returns: { "1": [true, null, 0.5], text: "한\\n😀", range: [0, 1] } }',
    rows: {
      right: ['AC', 'f = lambda text: {1: (True, None, 0.5), "text": text, "range": range(2)}'],
      one: ['WA', 'f = lambda text: {1: (1, None, 0.5), "text": text, "range": range(2)}'],
    },
  },
  throwing: {
    spec: { function: 'f' },
    cases: '{ args: [1], throws: true }',
    rows: {
      right: ['AC', 'def f(x): return x + ""'],
      arity: ['RE', 'def f(): pass', /arguments/],
      wrapped: ['RE', 'def g(): pass\nf = lambda *args: g(*args)', /arguments/],
    },
  },
  stack: {
    spec: { class: 'Stack' },
    cases: `args: [[]]
    steps:
      - { call: top, throws: LookupError }
      - { call: pushAll, args: [[4, 5]] }
      - { call: __len__, returns: 2 }
      - { call: top, returns: 5 }`,
    rows: { right: ['AC', STACK], missing: ['RE', STACK.replace('top', 'peek'), /no method top.*peek/] },
  },
};

describe.runIf(needs('python3'))('a Python function or class', () => {
  let results: readonly Result[] = [];

  beforeAll(async () => {
    const files = Object.entries(PROBLEMS).flatMap(([id, { spec, cases, rows }]) => [
      [`problems/${id}.yaml`, { limits: { time: '10s', memory: '256MB' }, ...spec }],
      [`testcases/${id}.yaml`, `cases:\n  - ${cases}\n`],
      ...Object.entries(rows).map(([name, [, source]]) => [`solutions/${id}/${name}.py`, source]),
    ]);
    const { root, remove } = lastingFolderOf(Object.fromEntries(files));
    ({ results } = await reportOf(root, ['run']).finally(remove));
  });

  for (const [id, { rows }] of Object.entries(PROBLEMS)) {
    it.each(Object.entries(rows))(`${id}: %s`, (name, [verdict, , pattern = /^/]) => {
      const result = results.find(({ solution }) => solution === `solutions/${id}/${name}.py`);
      const deciding = decidingCase(result?.cases ?? []);
      const message = result?.message ?? deciding?.message ?? '';
      expect(result?.verdict, `${message}\n${deciding?.stderr}`).toBe(verdict);
      expect(message).toMatch(pattern);
      expect(JSON.stringify(result)).not.toMatch(/<judge>|\.judge/);
    });
  }
});
