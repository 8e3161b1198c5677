import { expect, test } from 'vitest';
import { resultKeyOf } from '../../judge/executor/keys.ts';
import { ANY_VERDICT } from '../../judge/model/verdict.ts';
import { openWorkspace } from '../../judge/workspace/workspace.ts';
import { SPEC, select, workspaceOf } from './selected.ts';

const SMALL = '  - { name: small, points: 30 }\n';

function workspaceWith(spec: string, validator = '') {
  return workspaceOf({
    'problems/1000.yaml': SPEC + spec,
    'problems/small.ts': validator,
    'testcases/1000.yaml': `cases: [{ input: 1, output: 1${spec.includes('groups') ? ', group: small' : ''} }]`,
    'solutions/1000/a.ts': '',
  });
}
const load = (spec: string) => select(workspaceWith(spec));

test('a group includes what its groups include, and needs no cases of its own', () => {
  const more = '  - { name: large, points: 50, includes: [middle] }\n  - { name: middle, points: 20, includes: small }';
  const { groups } = load(`groups:\n${SMALL}${more}`).problems[0];
  expect(groups.map(({ includes }) => includes)).toEqual([undefined, ['small', 'middle'], ['small']]);
});

test.each([
  ['small.ts', [[]]],
  ['{ program: small.ts, args: -n 5 }', [['-n', '5']]],
  ['[small.ts, { program: small.ts, args: [5] }]', [[], ['5']]],
])("a group's validator may be %s", (validator, args) => {
  const [group] = load(`groups: [{ name: small, points: 30, validator: ${validator} }]`).problems[0].groups;
  expect(group.validators).toMatchObject(args.map((one) => ({ path: 'problems/small.ts', args: one })));
});

test("a group's validator is part of a result's key", () => {
  const keyWith = (validator: string) => {
    const root = workspaceWith('groups: [{ name: small, points: 30, validator: small.ts }]', validator);
    const { problems, solutions } = select(root);
    return resultKeyOf(openWorkspace(root).settings, problems[0], solutions[0]);
  };
  expect(keyWith('1;')).toBe(keyWith('1;'));
  expect(keyWith('1;')).not.toBe(keyWith('2;'));
});

test.each([
  ['WA', ['WA'], undefined],
  ['{ score: 0 }', ANY_VERDICT, 0],
  ['{ verdict: TLE, score: 33.333 }', ['TLE'], 33.33],
  ['{ verdict: [WA, RE] }', ['WA', 'RE'], undefined],
])('a solution may expect %s', (typed, verdicts, score) => {
  const [{ expected, expectedScore }] = load(`expect: { a.ts: ${typed} }`).solutions;
  expect([expected, expectedScore]).toEqual([verdicts, score]);
});

test.each([
  [`groups:\n${SMALL}  - { name: b, points: 1, includes: [smal] }`, /:4.*no group "smal".*Did you mean "small"/],
  ['groups: [{ name: small, points: 1, includes: [small] }]', /:2.*includes itself/],
  [`groups:\n${SMALL}  - { name: b, points: 1, includes: c }\n  - { name: c, points: 1, includes: b }`, /:4.*circle/],
  [`groups:\n${SMALL}  - { name: b, points: 1, includes: [] }`, /:4.*list is empty/],
  ['groups: [{ name: small, points: 1, validator: [none.ts] }]', /:2.*no file or folder "none.ts"/],
  [`groups:\n${SMALL}expect: { a.ts: { score: 31 } }`, /:4.*worth 30, so no solution can score 31/],
  ['expect: { a.ts: {} }', /"verdict", "score" or both/],
  ['expect: { a.ts: { scor: 1 } }', /Did you mean "score"/],
  ['expect: { a.ts: { score: -1 } }', /a number of points/],
  ['expect: { a.ts: { verdict: TL } }', /cannot be "TL"/],
  ['expect: { a.ts: [WA, TL] }', /cannot be "TL"/],
])('%j is an error', (spec, message) => {
  expect(() => load(spec)).toThrow(message);
});
