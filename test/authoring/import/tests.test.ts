import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { pairFiles } from '../../../judge/authoring/import/pairs.ts';
import { importTests, type TestsOptions } from '../../../judge/authoring/import/tests.ts';
import { openWorkspace } from '../../../judge/workspace/workspace.ts';
import { type Files, folderOf, readText } from '../../support/folder.ts';
import { judge } from '../../support/judge.ts';
import { zipOf } from '../../support/zip.ts';
import { casesOf, LIMITS } from './imported.ts';

const bring = (root: string, files: Files, options: TestsOptions = {}) =>
  importTests(openWorkspace(root), folderOf(files), { id: 'p', ...options });

describe('pairFiles', () => {
  it.each([
    ['1.in', '1.out', '1'],
    ['1.IN', '1.ans', '1'],
    ['input1.txt', 'output1.txt', '1'],
    ['input/input00.txt', 'output/output00.txt', '00'],
    ['in/a.txt', 'out/a.txt', 'a'],
    ['in/A.txt', 'out/A.txt', 'A'],
    ['in/1.in', 'out/1.out', '1'],
    ['tests/01', 'tests/01.a', 'tests/01'],
    ['sum.in.3', 'sum.out.3', 'sum.3'],
    ['test_1_input.txt', 'test_1_expected_output.txt', 'test_1'],
    ['in-order.in', 'in-order.out', 'in-order'],
    ['input.txt', 'output.txt', '1'],
  ])('pairs %s with %s', (input, answer, name) => {
    expect(pairFiles([answer, input])).toEqual({ pairs: [{ name, input, answer }], unpaired: [] });
  });

  it('does not choose between two answers', () => {
    expect(pairFiles(['1.in', '1.out', '1.ans']).pairs).toEqual([]);
  });
});

describe('judge import tests', () => {
  it('makes a problem of a zip, in natural order, and names what is left', async () => {
    const files = {
      'd/10.in': 'c',
      'd/10.out': '',
      'd/2.in': 'a\r\nb',
      'd/2.ans': '007',
      'd/3.in': '',
      'd/._2.in': '',
    };
    const root = folderOf({ 'Two Sum.zip': zipOf(files) });
    const { exitCode, stderr } = await judge(root, ['import', 'tests', 'Two Sum.zip']);
    expect([exitCode, stderr]).toEqual([0, 'warning: Left out d/3.in: it is not one of a pair.']);
    expect(casesOf(root, 'two-sum')).toMatchObject([
      { name: '2', input: 'a\nb\n', answer: '007\n' },
      { name: '10', input: 'c\n', answer: '' },
    ]);
  });

  it('keeps the bytes of binary data', async () => {
    const root = folderOf();
    await bring(root, { '1.in': '\0\r\n\x01', '1.out': '1' });
    expect(casesOf(root, 'p')[0]?.input).toBe('\0\r\n\x01');
  });

  it('adds only new inputs to a problem that exists', async () => {
    const before = '# mine\ncases:\n  - { input: a, output: 1 }\n';
    const root = folderOf({ 'problems/p.yaml': LIMITS, 'testcases/p.yaml': before });
    const files = { '1.in': 'b', '1.out': '2', '2.in': 'a\r\n', '2.out': '9' };
    expect((await bring(root, files)).notes).toEqual([expect.stringContaining('another answer')]);
    expect((await bring(root, files)).summary).toContain('Added nothing');
    expect(readText(root, 'testcases/p.yaml')).toBe(`${before}  - name: 1-2\n    input: b\n    output: 2\n`);
  });

  it('asks for a group where the problem has some, and fills an empty one', async () => {
    const root = folderOf({
      'problems/p.yaml': `${LIMITS}groups: [{ name: small, points: 1 }, { name: big, points: 1 }]`,
      'testcases/p.yaml': 'cases: [{ group: small, input: a, output: 1 }]',
    });
    await expect(bring(root, { '1.in': 'b', '1.out': '2' })).rejects.toThrow('--group');
    await bring(root, { '1.in': 'b', '1.out': '2' }, { group: 'big' });
    expect(casesOf(root, 'p')[1]?.group).toBe('big');
  });

  it("leaves out an input that the problem's or the group's validator rejects, even before the first case", async () => {
    const most = (limit) => `{ program: most.js, args: ${limit} }`;
    const root = folderOf({
      'problems/p.yaml': `${LIMITS}validator: ${most(99)}\ngroups: [{ name: small, points: 1, validator: ${most(9)} }]`,
      'problems/most.js': `const text = require('fs').readFileSync(0, 'utf8');
process.exit(/^\\d+\\n$/.test(text) && Number(text) <= process.argv[2] ? 0 : 1);`,
    });
    const invalid = { '2.in': '50', '2.out': '1', '3.in': '500', '3.out': '1' };
    await expect(bring(root, invalid, { group: 'small' })).rejects.toThrow('No case was added');
    const { notes } = await bring(root, { '1.in': '5\r\n', '1.out': '1', ...invalid }, { group: 'small' });
    expect(notes).toEqual(['2', '3'].map((name) => expect.stringContaining(`Left out ${name}: it is invalid`)));
    expect(casesOf(root, 'p').map(({ input }) => input)).toEqual(['5\n']);
  });

  it('adds nothing if the validator does not build', async () => {
    const before = 'cases: [{ input: a, output: 1 }]';
    const files = { 'problems/p.yaml': `${LIMITS}validator: v.js`, 'problems/v.js': '(', 'testcases/p.yaml': before };
    const root = folderOf(files);
    await expect(bring(root, { '1.in': 'b', '1.out': '2' })).rejects.toThrow('could not be checked');
    expect(readText(root, 'testcases/p.yaml')).toBe(before);
  });

  it('refuses a folder without pairs, and a file that is no zip', async () => {
    const root = folderOf({ 'a.txt': 'text' });
    await expect(bring(root, { '1.in': '' })).rejects.toThrow('no pair');
    await expect(importTests(openWorkspace(root), join(root, 'a.txt'), {})).rejects.toThrow('not a zip');
  });
});
