import { join } from 'node:path';
import { expect, it } from 'vitest';
import { studentOf } from '../../judge/classroom/marks.ts';
import { readPolicy } from '../../judge/classroom/policy.ts';
import type { Problem } from '../../judge/model/problem.ts';
import type { Decision } from '../../judge/workspace/policy-schema.ts';
import { aResult } from '../reporters/fixtures.ts';
import { faultsOf, folderOf } from '../support/folder.ts';

const problems = ['p', 'q'].map((id) => ({ id, groups: [{ name: 'all', points: 100, scoring: 'all' }] })) as Problem[];

/** For each problem: a score, a JE, nothing, or a state of intake. */
type Work = number | 'JE' | 'ambiguous' | 'error' | undefined;

function mark(work: Work[] | undefined, { late = false, ...decision }: Decision = {}) {
  const attempts = new Map(
    work?.flatMap((one, index) => {
      const attempt = one === 'ambiguous' || one === 'error' ? { state: one, message: 'why' } : { state: 'found' };
      return one === undefined ? [] : [[problems[index].id, attempt as never]];
    }),
  );
  const resultOf = (_: string, problem: string) => {
    const one = work?.[problem === 'p' ? 0 : 1];
    return aResult('a.ts', one === 'JE' ? { verdict: 'JE', score: null, message: 'no gcc' } : { score: Number(one) });
  };
  const member = { id: 's', name: '', unlisted: false, submission: work && { id: 's', late, attempts } };
  const marking = { problems, latePenalty: 0.2, decisions: new Map([['s', decision]]), resultOf };
  const { status, total, rawTotal } = studentOf(member, marking);
  return [status, total, rawTotal];
}

it.each<[string, Work[] | undefined, Decision, unknown[]]>([
  ['both problems', [100, 33.33], {}, ['graded', 133.33, 133.33]],
  ['one problem of two', [70, undefined], {}, ['graded', 70, 70]],
  ['late work', [100, 33.33], { late: true }, ['graded', 106.66, 133.33]],
  ['an override, which no penalty touches', [100, 0], { late: true, score: { q: 80 } }, ['graded', 160, 100]],
  ['a JE beside a score', [100, 'JE'], {}, ['error', null, null]],
  ['an overridden JE', [100, 'JE'], { score: { q: 50 } }, ['graded', 150, null]],
  ['an unreadable archive', ['error', 'ambiguous'], {}, ['error', null, null]],
  ['two candidates beside a score', [100, 'ambiguous'], { score: { p: 1 } }, ['ambiguous', null, null]],
  ['no source', [], {}, ['empty', null, null]],
  ['no submission', undefined, {}, ['missing', null, null]],
  ['a score for work that came another way', undefined, { score: { p: 90 } }, ['graded', 90, 0]],
])('marks %s', (_, work, decision, expected) => {
  expect(mark(work, decision)).toEqual(expected);
});

function policyOf(text: string) {
  return readPolicy(join(folderOf({ 'policy.yaml': text }), 'policy.yaml'), 'policy.yaml', problems);
}

it('keeps ids as text, and joins one whose zeros were lost', () => {
  const policy = policyOf('latePenalty: 12.5 %\nstudents:\n  007: { late: no, entry: { p: b.ts } }');
  expect([policy.latePenalty, policy.entryOf('007', 'p'), policy.entryOf('007', 'q')]).toEqual([
    0.125,
    'b.ts',
    undefined,
  ]);
  expect(policy.decisionsFor(['7', '8']).get('7')).toMatchObject({ late: false });
});

it.each([
  ['latePenalty: 0.2', /^policy.yaml:1: .*20%/],
  ['latePenalty: 120%', /:1: .*100%/],
  ['students:\n  s: { lat: false }', /:2: .*"late"/],
  ['students:\n  s: { score: { p: 80 } }', /:2: .*reason/],
  ['students:\n  s: { score: { p: 101 }, reason: x }', /:2: .*worth 100/],
  ['students:\n  s: { entry: { r: a.ts } }', /:2: .*not being graded/],
  ['students:\n  s: { late: true }\n  t: { late: false }', /:3: No student has the id "t"/],
])('refuses the policy %j', (text, message) => {
  expect(faultsOf(() => policyOf(text).decisionsFor(['s']))).toEqual([expect.stringMatching(message)]);
});
