import { expect, it } from 'vitest';
import { ProblemPrograms } from '../../../judge/grading/problem-programs/programs.ts';
import { openWorkspace } from '../../../judge/workspace/workspace.ts';
import { LIMITS, problemOf } from '../../authoring/import/imported.ts';
import { folderOf } from '../../support/folder.ts';
import { reportOf } from '../../support/judge.ts';

const workspaceWith = (protocol) =>
  folderOf({
    'problems/p.yaml': `${LIMITS}checker: { program: half.js, protocol: ${protocol} }\ngroups: [{ name: a, points: 80 }]`,
    'problems/half.js': "require('fs').writeFileSync('feedback/score_multiplier.txt', '0.5'); process.exit(42);",
    'testcases/p.yaml': 'cases: [{ sample: true, input: 1 }, { group: a, sample: true, input: 2 }]',
    'solutions/p/a.js': 'console.log(1);',
  });

it('counts a score multiplier, except on a sample that is worth nothing', async () => {
  const { results } = await reportOf(workspaceWith('kattis'));
  expect(results).toMatchObject([{ score: 40, cases: [{ verdict: 'AC' }, { verdict: 'WA', credit: 0.5 }] }]);
});

it.each([
  ['kattis', 60_000],
  ['testlib', 10_000],
])('gives a %s checker %d ms', async (protocol, cpuMs) => {
  const root = workspaceWith(protocol);
  const problem = problemOf(root, 'p');
  const executor = { build: async () => ({ program: { language: 'javascript' } }) };
  const programs = new ProblemPrograms(problem, executor, openWorkspace(root).settings, new AbortController().signal);
  expect((await programs.invoke('checker', problem.checker)).limits.cpuMs).toBe(cpuMs);
});
