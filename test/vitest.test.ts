import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { packageRoot } from '../judge/files/package.ts';
import { folderOf, readText } from './support/folder.ts';
import { PLAIN_ENV } from './support/judge.ts';

it("makes a test of each solution in the user's vitest", async () => {
  const call = (options = '') => `import { judgeTests } from 'local-judge/vitest';\nawait judgeTests(${options});`;
  const root = folderOf({
    'problems/p.yaml': { limits: { time: '5s', memory: '256MB' }, expect: { 'known.js': 'WA' } },
    'testcases/p.yaml': { cases: [{ input: '', output: '33' }] },
    'solutions/p/slow.js': 'setTimeout(() => console.log(33), 200);',
    'solutions/p/known.js': 'console.log(1);',
    'solutions/p/wrong.js': 'console.log(44);',
    'solutions/p/other.js': 'console.log(2);',
    'bad/problems/p.yaml': 'limit: 1',
    'good.test.mjs': call(),
    'bad.test.mjs': call("{ workspace: 'bad' }"),
    'node_modules/.keep': '',
  });
  for (const name of ['package.json', 'dist', 'judge/runner/supervisor/c'])
    cpSync(join(packageRoot, name), join(root, 'node_modules/local-judge', name), { recursive: true });
  for (const name of ['vitest', 'esbuild'])
    symlinkSync(join(packageRoot, 'node_modules', name), join(root, 'node_modules', name));
  const flags = ['--reporter=json', '--outputFile=said.json', '--testTimeout=50', '-t', 'slow|known|wrong'];
  const options = { cwd: root, env: PLAIN_ENV, reject: false };
  await execa(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', ...flags], options);
  const files = JSON.parse(readText(root, 'said.json')).testResults;
  const fileNamed = (start: string) => files.find(({ name }) => name.endsWith(`${start}.test.mjs`));
  const tests = fileNamed('good').assertionResults;
  expect(tests.map(({ status }) => status)).toEqual(['passed', 'skipped', 'passed', 'failed']);
  expect(tests[3].failureMessages[0]).toMatch(/33[\s\S]*44/);
  expect(fileNamed('bad').message).toContain('problems/p.yaml');
});
