import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { folderOf } from '../support/folder.ts';
import { judge } from '../support/judge.ts';
import { READ, sumProblem, WRONG } from '../support/sum.ts';

it('runs a file with its imports outside a workspace, and maps its crash', async () => {
  const folder = folderOf({
    'lib/add.ts': 'export const add = (a: number, b: number) => a + b;\n',
    'src/a.ts': `import { add } from '../lib/add';\ntype T = 1;\n${READ}console.log(add(a, b));\nconsole.error('note');\nthrow new Error('late');\n`,
  });
  const { exitCode, stdout, stderr } = await judge(folder, ['exec', 'src/a.ts'], { input: '4 5\n' });
  expect([exitCode, stdout]).toEqual([1, '9']);
  expect(stderr).toMatch(/^note\n.*RE.*src\/a\.ts:6.*Time .* of 10 s.*default limits/s);
  expect(readdirSync(folder).sort()).toEqual(['lib', 'src']);
});

it('says that the output of a case is wrong', async () => {
  const folder = folderOf({ ...sumProblem(), 'mine.js': WRONG });
  const { exitCode, stdout, stderr } = await judge(folder, ['exec', 'mine.js', '-p', 'sum', '--case', 'negative']);
  expect([exitCode, stdout]).toEqual([1, '-2']);
  expect(stderr).toMatch(/WA.* on the case negative/);
});

it('shows all of a long stderr', async () => {
  const folder = folderOf({ 'a.js': "console.error('가\\r\\n'.repeat(100000));\n" });
  const { stderr } = await judge(folder, ['exec', 'a.js'], { input: '' });
  expect(stderr.split('가\r\n')).toHaveLength(100001);
});
