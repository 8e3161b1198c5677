import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import * as library from '../judge/index.ts';
import { reportSchema } from '../judge/model/report/report.ts';
import { folderOf } from './support/folder.ts';
import { RIGHT, sumProblem, WRONG } from './support/sum.ts';

const { judgeSolutions, loadWorkspace, renderReport } = library;
const FILES = { ...sumProblem(), 'solutions/sum/right.ts': RIGHT, 'solutions/sum/wrong.ts': WRONG };

it('exports three functions and no more', () => {
  expect(Object.keys(library).sort()).toEqual(['judgeSolutions', 'loadWorkspace', 'renderReport']);
});

it('finds the workspace from below, judges it and renders the report, writing none', async () => {
  const root = folderOf(FILES);
  const workspace = await loadWorkspace(join(root, 'solutions/sum'));
  expect(workspace).toEqual({ root, problemIds: ['sum'] });
  const heard: string[] = [];
  const report = await judgeSolutions(workspace, { onResult: ({ verdict }) => heard.push(verdict) });
  expect(report.results.map(({ score }) => score)).toEqual([100, 0]);
  expect(heard.sort()).toEqual(['AC', 'WA']);
  expect(reportSchema.parse(JSON.parse(renderReport(report, 'json')))).toEqual(report);
  expect(renderReport(report, 'md')).toContain('wrong.ts');
  expect(existsSync(join(root, 'reports'))).toBe(false);
});

it('takes paths from the workspace, cases and a time scale', async () => {
  const options = { paths: ['solutions/sum/right.ts'], cases: ['large'], timeScale: 2 };
  const { results } = await judgeSolutions(await loadWorkspace(folderOf(FILES)), options);
  expect(results).toMatchObject([{ verdict: 'AC', limits: { cpuMs: 20_000 }, cases: [{ name: 'large' }] }]);
});

it('answers an abort with what had finished', async () => {
  const controller = new AbortController();
  const options = { jobs: 1, signal: controller.signal, onResult: () => controller.abort() };
  const report = await judgeSolutions(await loadWorkspace(folderOf(FILES)), options);
  expect(report).toMatchObject({ complete: false, results: [{ score: 100 }, { verdict: 'SKIP', score: null }] });
});

it.each([{ jobs: 0 }, { timeScale: -1 }, { problems: ['none'] }, { cases: ['none'] }])(
  'refuses %j',
  async (options) => {
    const workspace = await loadWorkspace(folderOf(FILES));
    await expect(judgeSolutions(workspace, options)).rejects.toMatchObject({ name: 'InputError' });
  },
);

it('refuses a folder with no workspace', async () => {
  await expect(loadWorkspace(folderOf())).rejects.toMatchObject({ name: 'InputError' });
});
