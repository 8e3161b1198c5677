import { beforeAll, describe, expect, it } from 'vitest';
import type { Result } from '../../judge/model/report/report.ts';
import { decidingCase } from '../../judge/model/report/result.ts';
import { lastingFolderOf } from '../support/folder.ts';
import { reportOf } from '../support/judge.ts';
import { needs } from '../support/requirements.ts';
import { STACKS } from '../support/stacks.ts';

const PY_STACK = `class Stack:
  def __init__(s): s.a = []
  def push(s, x): s.a.append(x)
  def pop(s): return s.a.pop() if s.a else None
`;
const PY_TRIAL = 'def twice(n): return 2 * n\n';
const JS_TRIAL = 'function twice(n) { return 2 * n }\n';
const JS_READ = "require('fs').readFileSync(0, 'utf8')";

// Each solution is its verdict, its source, and perhaps its message.
const PROBLEMS = {
  throwing: {
    spec: { function: 'f' },
    cases: '[{ args: [null], throws: true }]',
    solutions: {
      'own.py': ['AC', 'def f(x): raise NameError("a name is needed")'],
      'none.py': ['AC', 'def f(x): return x.strip()'],
      'name.py': ['RE', 'def f(x): raise ValeuError(x)', /NameError.*does not count/],
      'member.py': ['RE', 'def f(x): [].apend(x)'],
      'endless.py': ['RE', 'def f(x): return f(x)'],
      'starter.py': ['RE', 'def f(x): raise NotImplemented'],
      'own.js': ['AC', 'function f(x) { throw new RangeError("too small") }'],
      'none.js': ['AC', 'const f = (x) => x.filter(Boolean)'],
      'name.js': ['RE', 'function f(x) { throw new Eror("no") }'],
      'member.js': ['RE', 'const f = (x) => Math.sqr(x)'],
      'starter.js': ['RE', 'function f(x) { throw new Error("Not implemented") }'],
    },
  },
  members: {
    spec: { class: 'Stack' },
    cases: '[{ steps: [{ call: pop, throws: true }] }]',
    solutions: STACKS,
  },
  named: {
    spec: { function: 'f' },
    cases: '[{ args: [1], throws: [RuntimeError, NotImplementedError] }]',
    solutions: {
      'asked.py': ['AC', 'def f(x): raise NotImplementedError'],
      'endless.py': ['RE', 'def f(x): return f(x)'],
    },
  },
  nothing: {
    spec: { function: 'f', reference: 'ref.py' },
    cases: '[{ args: [[2, 1]] }, { args: [[1]] }]',
    solutions: { 'ref.py': ['JE', 'def f(a): a.sort()', /reference.*ref\.py.*returned nothing/] },
  },
  sometimes: {
    spec: { function: 'f', reference: 'ref.py' },
    cases: '[{ args: [[]] }, { args: [[1]], returns: 1 }]',
    solutions: { 'ref.py': ['AC', 'f = lambda a: a[0] if a else None'], 'zero.js': ['WA', 'f = (a) => a[0] ?? 0'] },
  },
  steps: {
    spec: { class: 'Stack', reference: 'ref.py' },
    cases: '[{ steps: [{ call: push, args: [1] }, { call: pop }] }, { steps: [{ call: pop }] }]',
    solutions: {
      'ref.py': ['AC', PY_STACK],
      'zero.py': ['WA', PY_STACK.replace('None', '0')],
      'stub.py': ['WA', 'class Stack:\n  def push(s, x): pass\n  def pop(s): pass'],
      'length.js': ['AC', 'class Stack { a = []; push(x) { return this.a.push(x) } pop() { return this.a.pop() } }'],
    },
  },
  voids: {
    spec: { class: 'Stack', reference: 'ref.py' },
    cases: '[{ steps: [{ call: push, args: [1] }, { call: pop }] }]',
    solutions: { 'ref.py': ['JE', PY_STACK.replace('return ', ''), /returned nothing/] },
  },
  trials: {
    spec: { function: 'twice' },
    cases: '[{ args: [2], returns: 4 }]',
    solutions: {
      'between.py': [
        'AC',
        'def g(n): pass\ng(input())\nT = []\nfor i in range(5): T.append(2 * i)\ndef twice(n): return T[n]',
      ],
      'above.py': ['AC', `n = int(input())\n${PY_TRIAL}`],
      'retry.py': [
        'AC',
        `${PY_TRIAL}while True:\n  try:\n    n = int(input())\n    break\n  except:\n    print("again")`,
      ],
      'helper.py': ['AC', 'def twice(n): return n\nclass Solution:\n  def twice(self, n): return 2 * twice(n)'],
      'wrapper.py': [
        'AC',
        'class Solution:\n  def twice(s, n, k): return n * k\ntwice = lambda n: Solution().twice(n, 2)',
      ],
      'between.js': [
        'AC',
        'const g = (a) => a.b.c\nconst n = Number(prompt("n?"))\nconsole.log(g(n))\nconst twice = (n) => 2 * n',
      ],
      'branches.js': [
        'AC',
        'let k\nconst set = (v) => { k = v }\nif (k)\n  set(1);\nelse\n  set(2);\nconst twice = (n) => k * n',
      ],
      'helper.js': ['AC', 'const twice = (n) => n; class Solution { twice(n) { return 2 * twice(n) } }'],
      'wrapper.js': [
        'AC',
        'class Solution { twice(n, k) { return n * k } } const twice = (n) => new Solution().twice(n, 2)',
      ],
    },
  },
  driven: {
    spec: { driver: { python: 'own/main.py', javascript: 'own/main.js', typescript: 'own/main.ts' } },
    cases: '[{ input: 2, output: 4 }]',
    solutions: {
      'print.py': ['AC', `${PY_TRIAL}print(twice(50))`],
      'input.py': ['AC', `import sys\n${PY_TRIAL}print(twice(int(input("n? "))))\nn = sys.stdin.read()`],
      'print.js': ['AC', `${JS_TRIAL}console.log(twice(50)); Promise.resolve(1).then(console.log)`],
      'input.js': [
        'AC',
        `${JS_TRIAL}require('readline').createInterface({ input: process.stdin }).question('n', twice)`,
      ],
      'input.ts': [
        'AC',
        `import { readFileSync } from 'fs'\n${JS_TRIAL}console.log(JSON.parse(readFileSync(0, 'utf8')))`,
      ],
    },
  },
  script: {
    spec: { driver: { python: 'own/script.py', javascript: 'own/script.js' } },
    cases: '[{ input: 2, output: 4 }]',
    solutions: {
      'whole.py': ['AC', `${PY_TRIAL}print(twice(int(input())))`],
      'whole.js': ['AC', `${JS_TRIAL}console.log(twice(${JS_READ}))`],
    },
  },
  keys: {
    spec: { function: 'f', validator: 'own/json.js', driver: { typescript: 'own/calls.ts' } },
    cases: `[{ args: [{ 5: !tuple [2], '3': "(a:'" }, 1000000000000000000], returns: { 1: 3 } }]`,
    solutions: {
      'right.py': ['AC', `f = lambda m, n: m == {5: (2,), "3": "(a:'"} and {1: 3}`],
      'text.py': ['WA', 'f = lambda m, n: {"1": 3}', /\{5: \(2,\), "3".* returned \{"1": 3\}, expected \{1: 3\}/],
      'right.js': ['AC', `f = (m, n) => m[3] === "(a:'" && { 1: m[5][0] + n / 1e18 }`],
      'driven.ts': ['AC', 'export const f = (m) => ({ 1: m[5][0] + 1 })'],
    },
  },
};

const FILES = {
  'problems/own/main.py': 'import solution\nprint(solution.twice(int(input())))',
  'problems/own/main.js': `const { twice } = require('./solution');\nconsole.log(twice(${JS_READ}))`,
  'problems/own/main.ts': `import { twice } from './solution';\nawait 1; console.log(twice(${JS_READ}))`,
  'problems/own/script.py': 'import solution',
  'problems/own/script.js': "require('./solution')",
  'problems/own/json.js': `JSON.parse(${JS_READ})`,
  'problems/own/calls.ts': `import { f } from './solution';\nconsole.log(JSON.stringify(f(...JSON.parse(${JS_READ}))))`,
};

describe.runIf(needs('python3'))('the rules of calls, in Python and JavaScript', () => {
  let results: readonly Result[] = [];

  beforeAll(async () => {
    const files = Object.entries(PROBLEMS).flatMap(([id, { spec, cases, solutions }]) => [
      [`problems/${id}.yaml`, { limits: { time: '10s', memory: '256MB' }, ...spec }],
      [`testcases/${id}.yaml`, `cases: ${cases}\n`],
      ...Object.entries(solutions).map(([name, [, source]]) => [`solutions/${id}/${name}`, source]),
    ]);
    const { root, remove } = lastingFolderOf({ ...FILES, ...Object.fromEntries(files) });
    ({ results } = await reportOf(root, ['run']).finally(remove));
  });

  for (const [id, { solutions }] of Object.entries(PROBLEMS)) {
    it.each(Object.entries(solutions))(`${id}: %s`, (name, [verdict, , pattern = /^/]) => {
      const result = results.find(({ solution }) => solution === `solutions/${id}/${name}`);
      const deciding = decidingCase(result?.cases ?? []);
      const message = result?.message ?? deciding?.message ?? '';
      expect(result?.verdict, `${message}\n${deciding?.stderr}`).toBe(verdict);
      expect(message).toMatch(pattern);
    });
  }
});
