import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { CaseSaver } from '../../judge/authoring/stress/save.ts';
import { contentOf } from '../../judge/files/content.ts';
import { openWorkspace } from '../../judge/workspace/workspace.ts';
import { folderOf, readText } from '../support/folder.ts';
import { judge, reportOf } from '../support/judge.ts';

const READ = "const n = Number(require('fs').readFileSync('/dev/stdin', 'utf8'));\n";
const ABSOLUTE = `${READ}console.log(Math.max(n, -n));\n`;

function workspaceWith(spec, files = {}) {
  return folderOf({
    'problems/p.yaml': { limits: { time: '2s', memory: '256MB' }, reference: 'right.js', ...spec },
    'problems/make.js': 'console.log(-process.argv[3]);',
    'problems/valid.js': `${READ}process.exit(Number.isInteger(n) && n !== -1 ? 0 : 1);`,
    'problems/positive.js': `${READ}process.exit(n > 0 ? 0 : 1);`,
    'testcases/p.yaml': 'cases:\n  - { input: 3, output: 3 }\n',
    'solutions/p/right.js': ABSOLUTE,
    ...files,
  });
}

async function mutantsCheck(root, ...flags) {
  const { problems, exitCode } = await reportOf(root, ['verify', '--mutants', ...flags]);
  return { ...problems[0].checks.find(({ name }) => name === 'mutants'), exitCode };
}

describe('judge verify --mutants', () => {
  it('proves a gap with a valid input, and closes it with --save', async () => {
    const groups = [
      { name: 'long', points: 50 },
      { name: 'short', points: 50, validator: 'positive.js' },
    ];
    const cases =
      'cases:\n  - { group: long, input: 3000, output: 3000 }\n  - { group: short, input: 10, output: 10 }\n';
    const root = workspaceWith(
      { groups, generator: 'make.js', validator: 'valid.js' },
      { 'testcases/p.yaml': cases, 'problems/make.js': 'console.log(-1 - process.argv[3]);' },
    );
    const found = await mutantsCheck(root, '--save');
    expect(found).toMatchObject({ exitCode: 1, mutants: { total: 2, caught: 1, wrong: 1, notTried: 0 } });
    expect(found.findings[0].gap).toMatchObject({
      input: '-2\n',
      mutations: [{ line: 2, after: 'console.log(Math.max(n, n));' }],
      saved: { group: 'long' },
    });
    expect(readText(root, 'testcases/p.yaml')).toContain(cases);
    expect(await mutantsCheck(root)).toMatchObject({ exitCode: 0, state: 'passed', mutants: { caught: 2 } });
  });

  it('raises no alarm without an input, and stores no mutant', async () => {
    const root = workspaceWith({});
    const stored = () => readdirSync(root, { recursive: true }).sort();
    await judge(root, ['verify']);
    const before = stored();
    const check = await mutantsCheck(root);
    expect(check).toMatchObject({ exitCode: 0, state: 'warning', mutants: { wrong: 0, survivors: [{ inputs: 0 }] } });
    expect(check.findings[0].message).toContain('no generator');
    expect(stored()).toEqual(before);
  });

  it('says so when the time runs out', async () => {
    expect(await mutantsCheck(workspaceWith({}), '--time', '1ms')).toMatchObject({ exitCode: 0, state: 'warning' });
  });
});

it('verify gives the expected and the real score', async () => {
  const root = workspaceWith({ expect: { 'right.js': { score: 0 } } });
  const { exitCode, stdout } = await judge(root, ['verify']);
  expect(stdout).toContain('expected 0 points, got 100');
  expect(exitCode).toBe(1);
});

describe('judge stress FOLDER', () => {
  it('tries each accepted solution on shared inputs, and saves an input once', async () => {
    const same = `${READ}console.log(n);`;
    const root = workspaceWith(
      { generator: 'make.js' },
      { 'class/ann/p.js': same, 'class/bo/p.js': `${same}\n`, 'class/cy/p.js': 'console.log(0);' },
    );
    const flags = ['--count', '1', '--save'];
    const { exitCode, reports, skipped } = await reportOf(root, ['stress', join(root, 'class'), ...flags]);
    expect(exitCode).toBe(1);
    expect(reports).toMatchObject([
      { failure: { input: '-1\n' }, runs: 3, saved: { name: 'stress', file: 'testcases/p.yaml' } },
      { failure: { input: '-1\n' }, runs: 1, saved: { name: 'stress' } },
    ]);
    expect(skipped).toMatchObject([{ reason: 'not-accepted', verdict: 'WA' }]);
    expect(readText(root, 'testcases/p.yaml').match(/name: stress/g)).toHaveLength(1);
  });
});

it('an input is saved only in a group whose validators accept it', async () => {
  const groups = ['wide', 'narrow'].map((name) => ({ name, points: 50 }));
  const cases = groups.map(({ name }) => ({ group: name, input: name, output: 1 }));
  const workspace = openWorkspace(workspaceWith({ groups }, { 'testcases/p.yaml': { cases } }));
  const tools = { cases: async () => [], validate: async (_, { group }) => (group === 'wide' ? undefined : 'too big') };
  const failure = { input: contentOf('7\n'), answer: contentOf('7\n') };
  const problem = { id: 'p', groups, referenceProgram: {} };
  const save = (group) => new CaseSaver(problem, tools, { workspace, group }).save(failure);
  await expect(save('narrow')).rejects.toThrow('It does not fit the group "narrow": too big');
  expect(await save(undefined)).toMatchObject({ group: 'wide' });
});

it.each([
  [undefined, [{}], 'main'],
  [['free'], [{}], 'free'],
  [['free'], undefined, 'main'],
])(
  'an input is saved where it fits and costs points: includes %j, validators %j',
  async (includes, validators, group) => {
    const groups = [
      { name: 'free', points: 0 },
      { name: 'main', points: 100, includes },
    ];
    const cases = [
      { group: 'free', input: 1, output: 1 },
      { group: 'main', input: 1000, output: 1000 },
    ];
    const workspace = openWorkspace(workspaceWith({ groups }, { 'testcases/p.yaml': { cases } }));
    const made = cases.map((one) => ({ ...one, input: contentOf(`${one.input}\n`) }));
    const tools = { cases: async () => made, validate: async () => undefined };
    const checked = groups.map((one) => ({ ...one, validators }));
    const saver = new CaseSaver({ id: 'p', groups: checked, referenceProgram: {} }, tools, { workspace });
    expect(await saver.save({ input: contentOf('7\n'), answer: contentOf('7\n') })).toMatchObject({ group });
  },
);
