import { expect, it } from 'vitest';
import type { VerifyReport } from '../../judge/model/commands/verify.ts';
import { folderOf, writeFiles } from '../support/folder.ts';
import { judge, reportOf } from '../support/judge.ts';
import { needs } from '../support/requirements.ts';

const SUITE = `import unittest
from sign import sign
class SignTest(unittest.TestCase):
    def test_plus(self): self.assertEqual(sign(1), "+")
    def test_minus(self): self.assertEqual(sign(-5), "-")
`;
const SIGN = 'def sign(n):\n    return "+" if n > 0 else "-"\n';
const NEW = ['new', 'sign', '--suite', 'old/test_sign.py'];
const verdictsIn = async (root: string) => (await reportOf(root)).results[0].cases.map(({ verdict }) => verdict);

it.runIf(needs('python3'))('says that the reference is still needed, and works once it is there', async () => {
  const root = folderOf({ 'old/test_sign.py': SUITE });
  expect((await judge(root, NEW)).stdout).toMatch(/Still needed:\n {2}a right solution, as solutions\/sign\/sign.py/);
  expect(await verdictsIn(writeFiles(root, { 'solutions/sign/sign.py': SIGN }))).toEqual(['AC', 'AC']);
});

it.runIf(needs('python3'))('takes the solution beside the suite, and lists the mutants that it misses', async () => {
  const root = folderOf({ 'old/test_sign.py': SUITE, 'old/sign.py': SIGN });
  expect((await judge(root, NEW)).stdout).toContain('solutions/sign/sign.py');
  const { stdout, exitCode } = await judge(root, ['verify', 'sign', '--mutants', '--json']);
  const [{ checks }]: [VerifyReport] = JSON.parse(stdout).problems;
  const { mutants } = checks.find(({ name }) => name === 'mutants') ?? {};
  expect(mutants?.caught).toBeGreaterThan(0);
  expect(mutants?.survivors).toContainEqual(expect.objectContaining({ line: 2, inputs: 0 }));
  expect(exitCode).toBe(0);
  expect((await judge(root, ['verify', 'sign', '--mutants'])).stdout).toMatch(/sign\.py:2\n.*n > 0.*\n.*n >= 0/);
});

it.runIf(needs('python3'))("takes the tests' data, and the files that the solution imports", async () => {
  const root = folderOf({
    'old/test_sign.py': SUITE.replace('"+"', 'open("data/plus.txt").read()'),
    'old/data/plus.txt': '+',
    'old/sign.py': `from marks import PLUS\n${SIGN.replace('"+"', 'PLUS')}`,
    'old/marks.py': 'PLUS = "+"\n',
  });
  expect((await judge(root, NEW)).stdout).not.toContain('If it is a helper');
  expect((await judge(root, ['verify', 'sign'])).stdout).toContain('passes 2 cases');
});

it('refuses a file that holds no tests', async () => {
  const { stderr, exitCode } = await judge(folderOf({ 'old/test_sign.py': SIGN }), NEW);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('old/test_sign.py: This file holds no tests')]);
});
