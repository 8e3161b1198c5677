import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createProblem } from '../../judge/authoring/new.ts';
import { SKELETONS } from '../../judge/authoring/skeletons.ts';
import { BUILT_IN_LANGUAGES } from '../../judge/languages/registry.ts';
import { openWorkspace } from '../../judge/workspace/workspace.ts';
import { faultsOf, folderOf, readText } from '../support/folder.ts';
import { judge, reportOf } from '../support/judge.ts';
import { problemOf } from './import/imported.ts';

describe('judge new', () => {
  it('writes a problem that passes at once', async () => {
    const root = folderOf();
    expect((await judge(root, ['new', '007', '--time', '3500ms', '--memory', '1GB'])).exitCode).toBe(0);
    expect(problemOf(root, '007')).toMatchObject({ title: '007', limits: { cpuMs: 3500, memoryBytes: 2 ** 30 } });
    expect(await reportOf(root)).toMatchObject({ exitCode: 0, results: [{ verdict: 'AC' }] });
  });

  it('writes a function and a class that pass at once', async () => {
    const root = folderOf();
    await judge(root, ['new', 'f', '--function', 'addUp', '--language', 'javascript']);
    await judge(root, ['new', 'c', '--class', 'Total']);
    const results = [{ solution: 'solutions/c/solution.ts' }, { solution: 'solutions/f/solution.js' }];
    expect(await reportOf(root)).toMatchObject({ exitCode: 0, results });
  });

  it('has a skeleton for each built-in language', () => {
    expect([...SKELETONS.keys()].sort()).toEqual(BUILT_IN_LANGUAGES.map(({ id }) => id).sort());
  });

  it.each([
    [{ language: 'pyton' }, '"python"'],
    [{ language: 'c', callee: { kind: 'function', name: 'f' } }, 'needs a "driver"'],
    [{ callee: { kind: 'class', name: '../A' } }, 'cannot be the name'],
  ] as const)('refuses %j, and writes nothing', (options, said) => {
    const root = folderOf();
    expect(faultsOf(() => createProblem(openWorkspace(root), 'p', options))).toEqual([expect.stringContaining(said)]);
    expect(readdirSync(root)).toEqual([]);
  });

  it('replaces only when forced, and keeps solutions', () => {
    const root = folderOf({ 'problems/p.yml': 'mine', 'solutions/p/solution.ts': 'mine' });
    expect(faultsOf(() => createProblem(openWorkspace(root), 'p', {}))).toEqual([expect.stringContaining('--force')]);
    createProblem(openWorkspace(root), 'p', { force: true });
    expect(readdirSync(join(root, 'problems'))).toEqual(['p', 'p.yaml']);
    expect(readText(root, 'solutions/p/solution.ts')).toBe('mine');
  });

  it('puts everything back when it cannot finish', () => {
    const root = folderOf({ 'problems/p/statement.md': 'mine', testcases: 'a file' });
    expect(faultsOf(() => createProblem(openWorkspace(root), 'p', { force: true }))).toHaveLength(1);
    expect(readdirSync(root, { recursive: true }).sort()).toEqual([
      'problems',
      'problems/p',
      'problems/p/statement.md',
      'testcases',
    ]);
    expect(readText(root, 'problems/p/statement.md')).toBe('mine');
  });

  it.each(['../up', 'a/b', '.hidden', '', 'a\nb', 'a: b', 'p.yaml', 'x'.repeat(300)])('refuses the id %j', (id) => {
    expect(faultsOf(() => createProblem(openWorkspace(folderOf()), id, {}))).toEqual([
      expect.stringContaining('cannot be an id'),
    ]);
  });
});
