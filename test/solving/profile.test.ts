import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { contentOf } from '../../judge/files/content.ts';
import { sizeCases } from '../../judge/solving/profile/sizes.ts';
import { folderOf } from '../support/folder.ts';
import { judge } from '../support/judge.ts';

const SPIN = 'for (let i = 0, x = 1; i < 2e7; i++) x = (x * 31 + i) % 1000003;';

function workspaceOf(files, problem = {}, cases = [{ name: 'one', input: '1', output: '1' }]) {
  return folderOf({
    'problems/p.yaml': { limits: { time: '2s', memory: '128MB' }, ...problem },
    'testcases/p.yaml': { cases },
    ...files,
  });
}

async function profileOf(root, name, ...flags) {
  const { stdout, stderr, exitCode } = await judge(root, ['profile', `solutions/p/${name}`, '--json', ...flags]);
  expect(exitCode, stderr).toBe(0);
  return JSON.parse(stdout);
}

test("a stopped run shows a library's hot line, and larger cases are left out", async () => {
  const files = {
    'judge.yaml': 'libraries: [lib]\n',
    'lib/wait.ts':
      'type Ms = number;\n\nexport function wait(ms: Ms) {\n  for (let i = 0; i < 2e10; i++) ms ^= i;\n}\n',
    'solutions/p/a.ts': "import { wait } from '../../lib/wait';\nwait(1);\n",
  };
  const cases = [2, 1].map((n) => ({ name: `n${n}`, input: `${n}`, output: '1' }));
  const root = workspaceOf(files, { limits: { time: '500ms', memory: '128MB' } }, cases);
  const before = readdirSync(root);
  const { stdout } = await judge(root, ['profile', 'solutions/p/a.ts']);
  expect(stdout).toContain('The case "n1" was stopped at its time limit');
  expect(stdout).toMatch(/lib\/wait\.ts\n.*\n +\d+% +4 │ +for \(let i/);
  expect(stdout).toMatch(/left\s+out\s+1\s+case.*n1 timed out.*cannot decide/s);
  expect(readdirSync(root), 'no report and no cache').toEqual(before);
});

test.each([
  ['process.exit', `if (require.main === module) {\n  ${SPIN}\n}\nprocess.exit(0);`, 'finished'],
  ['a crash in a module', `await 0;\n${SPIN}\nthrow new Error('late');`, 'failed'],
])('a profile survives %s', async (_, source, ending) => {
  const { lines, profiledRun } = await profileOf(workspaceOf({ 'solutions/p/a.js': source }), 'a.js');
  expect([lines[0].line, profiledRun.ending]).toEqual([2, ending]);
});

test('an unknown case and a source that does not compile are reported', async () => {
  const root = workspaceOf({ 'solutions/p/a.ts': 'const = 1;' });
  const unknown = await judge(root, ['profile', 'solutions/p/a.ts', '--case', 'two']);
  expect([unknown.exitCode, unknown.stderr]).toEqual([2, expect.stringContaining('There is no case "two"')]);
  const broken = await judge(root, ['profile', 'solutions/p/a.ts']);
  expect([broken.exitCode, broken.stdout]).toEqual([1, expect.stringContaining('a.ts:1:')]);
});

test.each([
  [['30 1', '4\n1 2'], 'first-number', [4, 30]],
  [['1\nabcde', '1\nab'], 'length', [4, 7]],
  [['abc', '12'], 'length', [2, 3]],
])('the inputs %j are sized by %s', (inputs, by, sizes) => {
  const { sizeBy, sized } = sizeCases(inputs.map((input) => ({ input: contentOf(input) })));
  expect([sizeBy, sized.map(({ n }) => n)]).toEqual([by, sizes]);
});

test('a program that only waits is said to be waiting', async () => {
  const root = workspaceOf(
    { 'solutions/p/a.py': 'import time\ntime.sleep(20)\n' },
    { limits: { time: '300ms', memory: '128MB' } },
  );
  const { stdout } = await judge(root, ['profile', 'solutions/p/a.py']);
  expect(stdout).toMatch(/one waiting.*was waiting, not computing/s);
  expect(stdout).not.toContain('timed out');
});
