import { expect, it } from 'vitest';
import { withSession } from '../../../judge/executor/session.ts';
import { bytesOf, contentOf } from '../../../judge/files/content.ts';
import { withProblemTools } from '../../../judge/grading/problem-programs/tools.ts';
import { languagesOf } from '../../../judge/languages/registry.ts';
import { fingerprintOf, readVersion } from '../../../judge/regression/version.ts';
import { selectWork } from '../../../judge/workspace/selection.ts';
import { openWorkspace } from '../../../judge/workspace/workspace.ts';
import { type Files, faultsOf, folderOf, writeFiles } from '../../support/folder.ts';
import { reportOf } from '../../support/judge.ts';
import { READ, RIGHT, sumProblem, WRONG } from '../../support/sum.ts';

const SPEC = { generator: 'make.js', validator: { program: 'small.js', args: '100' }, reference: 'right.ts' };
const filesOf = (cases: object[], spec = {}) => ({
  ...sumProblem({ ...SPEC, scoring: 'each', ...spec }, cases),
  'problems/make.js':
    "if (!process.argv[2]) throw new Error('no seed'); process.stdout.write(process.argv.slice(2).join(' '));",
  'problems/small.js': `${READ}if (a > process.argv[2]) { console.error('too large'); process.exit(1); }`,
  'solutions/sum/right.ts': `${RIGHT}if (a === 13) process.exit(5);`,
});
const workOf = (root: string) => {
  const workspace = openWorkspace(root);
  return { workspace, work: selectWork(workspace, languagesOf(workspace.settings), {}) };
};

it('makes a JE of each case that cannot be generated, and judges the others', async () => {
  const cases = [...['1 2', [], '101 1', '13 1'].map((generate) => ({ generate })), { generate: '1 1', output: '3' }];
  const [result] = (await reportOf(folderOf(filesOf(cases)))).results;
  expect(result.score).toBeNull();
  expect(result.cases).toMatchObject([
    { verdict: 'AC', inputHash: contentOf('1 2\n').hash },
    { verdict: 'JE', message: expect.stringMatching(/generator problems\/make.js failed.*no seed/) },
    { verdict: 'JE', message: expect.stringMatching(/invalid.*too large/) },
    { verdict: 'JE', message: expect.stringMatching(/reference .* exit code 5/) },
    { verdict: 'WA' },
  ]);
});

it('regrades a class when the reference, the checker or the interactor changes, and else runs nothing', async () => {
  const root = folderOf({ ...filesOf([{ generate: '1 2' }]), 'class/s1/a.ts': RIGHT });
  const grade = async (changes: Files, ...flags: string[]) => {
    const [{ score, cases }] = (
      await reportOf(writeFiles(root, changes), ['grade', 'class', '--allow-unconfined', ...flags])
    ).results;
    return [score, cases[0].cached];
  };
  const judgedBy = (role: string, points: number) => ({
    ...filesOf([{ generate: '1 2' }], { groups: undefined, [role]: { program: 'rule.js', protocol: 'kattis' } }),
    'problems/rule.js': `console.log('1 2'); require('fs').writeFileSync(process.argv[4] + 'score.txt', '${points}'); process.exit(42);`,
  });
  expect(await grade({})).toEqual([100, false]);
  expect(await grade({ 'solutions/sum/right.ts': WRONG })).toEqual([0, true]);
  expect(await grade(judgedBy('checker', 10))).toEqual([10, true]);
  expect(await grade(judgedBy('checker', 20))).toEqual([20, true]);
  expect(await grade(judgedBy('interactor', 30))).toEqual([30, false]);
  expect(await grade(judgedBy('interactor', 40))).toEqual([40, false]);
  // Another class has no stored outcomes, so these come from the cache: the run, and then the interactor alone.
  expect(await grade({}, '--out', 'other')).toEqual([40, true]);
  expect(await grade({ 'class/s1/a.ts': WRONG })).toEqual([40, false]);
});

it('changes a fingerprint with any program that the result depends on', () => {
  const files = {
    ...filesOf([{ generate: '1 2' }], { checker: { program: 'rule.c', protocol: 'testlib' } }),
    ...{ 'problems/rule.c': '#include "testlib.h"', 'problems/testlib.h': '', 'solutions/sum/a.ts': RIGHT },
  };
  const fingerprint = (changes: Files) => {
    const version = readVersion(folderOf({ ...files, ...changes }));
    return fingerprintOf(
      version,
      version.solutions.find(({ path }) => path === 'solutions/sum/a.ts'),
    );
  };
  const edited = ['problems/testlib.h', 'problems/make.js', 'problems/small.js', 'solutions/sum/right.ts'];
  expect(new Set([{}, {}, ...edited.map((path) => ({ [path]: '// Edited' }))].map(fingerprint)).size).toBe(5);
  const typed = { 'testcases/sum.yaml': { cases: [{ input: '1 2' }] } };
  expect(fingerprint({ ...typed, 'solutions/sum/right.ts': WRONG })).toBe(fingerprint(typed));
});

it.each([
  [{ generator: undefined }, {}, /has no generator/],
  [{ reference: undefined }, {}, /This case has no answer/],
  [{}, { input: '1' }, /both an input and "generate"/],
  [{ generator: 'mke.js' }, {}, /sum.yaml:1: There is no file or folder "mke.js". Did you mean "make.js"/],
  [{ validator: ['small.js', { program: 'sum.yaml' }] }, {}, /not a program in a known language/],
  [{ validator: '.' }, {}, /holds several programs/],
  [{ checker: { program: 'make.js' } }, {}, /needs "protocol: testlib"/],
  [{ checker: { float: '0.1', args: 'x' } }, {}, /are for a "program"/],
])('refuses %j with the case %j', (spec, more, fault) => {
  const root = folderOf(filesOf([{ generate: '1 2', ...more }], spec));
  expect(faultsOf(() => workOf(root))).toEqual([expect.stringMatching(fault)]);
});

it("offers a problem's programs one at a time, from the cache or afresh", async () => {
  const root = folderOf({ ...filesOf([{ generate: '1 2' }]), 'problems/make.js': 'console.log(1, Math.random());' });
  const { workspace, work } = workOf(root);
  const inWorkshop = (use) => withSession(workspace, {}, (session) => withProblemTools(work.problems[0], session, use));
  const first = await inWorkshop(async (tools) => (await tools.cases())[0].input.hash);
  await inWorkshop(async (tools) => {
    expect((await tools.generate({ generate: ['1', '2'] })).hash).toBe(first);
    expect((await tools.generate({ generate: ['1', '2'] }, { fresh: true })).hash).not.toBe(first);
    const input = contentOf('200 1\n');
    expect(await tools.validate(input)).toMatch(/too large/);
    const answer = await tools.answer(input);
    expect(bytesOf(answer).toString()).toBe('201\n');
    const built = await tools.build(work.solutions[0]);
    expect(await built.judge({ input, answer }, { fresh: true })).toMatchObject({ verdict: 'AC' });
    expect(await built.judge({ input, answer: input })).toMatchObject({ verdict: 'WA', cached: false });
  });
});
