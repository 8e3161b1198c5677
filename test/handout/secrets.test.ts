import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { checkGivenFiles } from '../../judge/handout/given-files.ts';
import { findSecrets } from '../../judge/handout/secrets.ts';
import { languagesOf } from '../../judge/languages/registry.ts';
import { loadProblems, openWorkspace } from '../../judge/workspace/workspace.ts';
import { folderOf, readText } from '../support/folder.ts';
import { judge } from '../support/judge.ts';

const LIMITS = 'limits: { time: 2s, memory: 128MB }\n';
const COURSE = {
  'judge.yaml': 'libraries: [lib]',
  'lib/util.py': 'X = 1',
  'lib/gen q.py': 'print(1)',
  'problems/p.yaml': LIMITS,
  'problems/q.yaml': LIMITS,
  'testcases/p.yaml': 'cases: [{ input: "1", output: "1", sample: true }, { input: 2 3, output: 2 3 }]',
  'solutions/p/ref.py': 'import helper\nprint(input())',
  'solutions/p/other.py': 'print(input().strip())',
  'solutions/p/helper.py': 'Y = 2',
  'solutions/p/stub.py': 'pass',
  'solutions/p/parts/main.c': 'int f(); int main() { return f(); }',
  'solutions/p/parts/f.c': 'int f() { return 0; }',
  'solutions/q/ref.py': 'print(2)',
  'problems/p/copy.py': '# Write here.\r\nimport helper\r\nprint( input() )\r\n',
  'problems/p/data.txt': '2 3\r\n',
  'problems/p/sample.txt': '1\n',
};

function check(keys) {
  const spec = `${LIMITS}reference: ref.py\nexpect: { stub.py: WA }\n${keys}`;
  const workspace = openWorkspace(folderOf({ ...COURSE, 'problems/p.yaml': spec }));
  const [problem] = loadProblems(workspace, ['p'], languagesOf(workspace.settings));
  checkGivenFiles(workspace, problem, findSecrets(workspace, () => {}).isSecret);
}

it.each([
  ['starter: p/copy.py', /the reference/],
  ['provide: ../solutions/p/ref.py', /the reference/],
  ['starter: ../solutions/p/other.py', /the solution/],
  ['provide: ../solutions/p/other.py', /the solution/],
  ['starter: ../solutions/p/parts/f.c\nprovide: ../solutions/p/parts/main.c', /the solution/],
  ['starter: ../solutions/q/ref.py', /a solution/],
  ['provide: p/data.txt', /hidden case/],
  ['provide: ../testcases/p.yaml', /testcases/],
])('refuses %j', (keys, cause) => {
  expect(() => check(keys)).toThrow(cause);
});

it.each([
  'starter: ../solutions/p/stub.py',
  'starter: ../solutions/p/parts/main.c',
  'provide: [../solutions/p/helper.py, p/sample.txt]',
])('hands out %j', (keys) => {
  expect(() => check(keys)).not.toThrow();
});

it.each([
  'generator: ../lib/gen q.py\ntitel: Next week',
  'generater: ../lib/gen q.py',
  'title: [\nvalidator: "../lib/gen q.py"',
  'driver: { python: ../lib/gen q.py }',
])("keeps another problem's program, which it names as %j", (keys) => {
  const workspace = openWorkspace(folderOf({ ...COURSE, 'problems/q.yaml': LIMITS + keys }));
  const { isTeachers } = findSecrets(workspace, () => {});
  expect(['gen q.py', 'util.py'].map((name) => isTeachers(join(workspace.root, 'lib', name)))).toEqual([true, false]);
});

it("copies no library while another problem's program cannot be found", async () => {
  const root = folderOf({ ...COURSE, 'problems/q.yaml': `${LIMITS}generator: ../lib/gen_q.py` });
  const { exitCode, stderr } = await judge(root, ['handout', 'p']);
  expect([exitCode, existsSync(join(root, 'handout'))]).toEqual([2, false]);
  expect(stderr).toContain('problems/q.yaml:2');
});

it('refuses a library that holds a copy of a solution', async () => {
  const { exitCode, stderr } = await judge(folderOf({ ...COURSE, 'lib/old.py': COURSE['solutions/p/other.py'] }), [
    'handout',
    'p',
  ]);
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/lib\/old\.py.*solutions\/p\/other\.py/s)]);
});

it('shows the due time of the policy file', async () => {
  const root = folderOf({
    ...COURSE,
    'week/hw.yaml': 'problems: [p]\ndue: 2031-03-01 23:59 Asia/Seoul\npolicy: policy.yaml',
    'week/policy.yaml': 'due: 2032-03-08 23:59 Asia/Seoul',
  });
  await judge(root, ['handout', 'week/hw.yaml']);
  expect(readText(root, 'handout/p.html')).toContain('2032-03-08 23:59');
});
