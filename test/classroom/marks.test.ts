import { join } from 'node:path';
import { expect, it } from 'vitest';
import { overrideWarnings, scoreStudent, withMoves } from '../../judge/classroom/marks.ts';
import { createMemberFinder } from '../../judge/classroom/members.ts';
import { createPolicy, readPolicyFile } from '../../judge/classroom/policy/policy.ts';
import type { StudentPolicy } from '../../judge/classroom/policy/schema.ts';
import { verbatim } from '../../judge/messages/message.ts';
import type { Problem } from '../../judge/model/problem.ts';
import { aCase, aResult } from '../reporters/fixtures.ts';
import { faultsOf, folderOf } from '../support/folder.ts';
import { inEnglish } from '../support/words.ts';

const problems = ['p', 'q'].map((id) => ({ id, groups: [{ name: 'all', points: 100, scoring: 'all' }] })) as Problem[];

/** For each problem: a score, a JE, nothing, or a state of intake. */
type Work = number | 'JE' | 'ambiguous' | 'error' | undefined;

function studentWith(work: Work[] | undefined, { late = false, ...decision }: StudentPolicy = {}, changes = {}) {
  const attempts = new Map(
    work?.flatMap((one, index) => {
      const attempt =
        one === 'ambiguous' || one === 'error'
          ? { state: one, message: verbatim('why') }
          : { state: 'found', path: 'a.ts' };
      return one === undefined ? [] : [[problems[index].id, attempt as never]];
    }),
  );
  const resultOf = (_: string, problem: string) => {
    const one = work?.[problem === 'p' ? 0 : 1];
    return aResult('a.ts', one === 'JE' ? { verdict: 'JE', score: null, message: 'no gcc' } : { score: Number(one) });
  };
  const member = { aliases: [], id: 's', name: '', unlisted: false, submission: work && { id: 's', late, attempts } };
  const scoring = { problems, latePenalty: 0.2, decisions: new Map([['s', decision]]), resultOf };
  return scoreStudent(member, { ...scoring, ...changes });
}

function mark(work: Work[] | undefined, decision: StudentPolicy) {
  const { status, total, rawTotal } = studentWith(work, decision);
  return [status, total, rawTotal];
}

it.each<[string, Work[] | undefined, StudentPolicy, unknown[]]>([
  ['both problems', [100, 33.33], {}, ['graded', 133.33, 133.33]],
  ['one problem of two', [70, undefined], {}, ['graded', 70, 70]],
  ['late work', [100, 33.33], { late: true }, ['graded', 106.66, 133.33]],
  ['late work on one problem of two', [70, undefined], { late: true }, ['graded', 56, 70]],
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

it('records each score before and after the policy', () => {
  const found = { state: 'found', solution: 'a.ts', maxScore: 100 };
  expect(studentWith([33.33, 0], { late: true, score: { q: 80 }, reason: ' appeal\n' })).toStrictEqual({
    id: 's',
    name: '',
    status: 'graded',
    late: true,
    total: 106.66,
    rawTotal: 33.33,
    maxTotal: 200,
    penalty: 0.2,
    reason: 'appeal',
    marks: [
      { ...found, problem: 'p', rawScore: 33.33, score: 26.66, overridden: false },
      { ...found, problem: 'q', rawScore: 0, score: 80, overridden: true },
    ],
  });
});

it('takes a student with no submission and no decision for not late, and notes one who is not on the roster', () => {
  const member = { aliases: [], id: 's', name: '', unlisted: true };
  const student = scoreStudent(member, { problems, latePenalty: 0.2, decisions: new Map() });
  expect(student).toMatchObject({ late: false, penalty: 0, unlisted: true });
  expect(student.marks).toMatchObject(Array(2).fill({ state: 'absent', rawScore: null, score: null }));
});

it("lets the policy's word on lateness overrule the download's", () => {
  const decisions = new Map([['s', { late: false }]]);
  expect(studentWith([100, 100], { late: true }, { decisions })).toMatchObject({ late: false, total: 200 });
});

it('records no penalty where there is no score to take it from', () => {
  expect(studentWith([100, undefined], { late: true, score: { p: 50 } })).toMatchObject({ total: 50, penalty: 0 });
});

it('gives no score in a dry run, not even for an absent problem', () => {
  expect(studentWith([100, undefined], { score: { p: 5 } }, { resultOf: undefined })).toMatchObject({
    status: 'graded',
    total: null,
    rawTotal: null,
    marks: [
      { state: 'found', rawScore: null, score: 5 },
      { state: 'absent', rawScore: null, score: null },
    ],
  });
});

it.each([
  [{ verdict: 'JE', message: 'no gcc' }, 'A judge error: no gcc'],
  [{ verdict: 'JE', cases: [aCase({ verdict: 'JE', message: 'no checker' })] }, 'A judge error: no checker'],
  [{ verdict: 'JE', cases: [] }, 'Grading was interrupted'],
  [{ cases: [aCase({ verdict: 'WA', message: 'line 1' })] }, 'Grading was interrupted'],
  [undefined, 'Grading was interrupted'],
])('says why a problem has no score: %#', (changes, message) => {
  const resultOf = () => changes && aResult('a.ts', { ...changes, score: null });
  expect(studentWith([100, 'ambiguous'], {}, { resultOf }).marks).toMatchObject([
    { state: 'error', score: null, message: expect.stringContaining(message) },
    { state: 'ambiguous', score: null, message: 'why' },
  ]);
});

it.each<[Work, StudentPolicy, string[]]>([
  [100, { score: { p: 40 } }, ['p to 40, but the work earns 100 ']],
  [100, { score: { p: 0 } }, ['p to 0, but the work earns 100 ']],
  [100, { score: { p: 79 }, late: true }, ['p to 79, but the work earns 80 ']],
  [100, { score: { p: 80 }, late: true }, []],
  [40, { score: { p: 50 } }, []],
  ['JE', { score: { p: 0 } }, []],
  [100, { late: true }, []],
])('warns only of an override below what is earned: %s under %j', (work, decision, facts) => {
  expect(inEnglish(overrideWarnings([studentWith([work, 50], decision)], 0.2))).toEqual(
    facts.map((text) => expect.stringMatching(`^Student s: .*${text}.*policy file`)),
  );
});

it('notes a grade that has moved, in its total or its status', () => {
  const student = studentWith([100, 0]);
  const earlier = [
    [{ id: 's', status: 'graded', total: 100 }],
    [{ id: 'other', status: 'graded', total: 1 }],
    [{ id: 's', status: 'graded', total: 90 }],
  ];
  expect(earlier.map((grades) => withMoves([student], grades))).toStrictEqual([
    [student],
    [student],
    [{ ...student, previous: { status: 'graded', total: 90 } }],
  ]);
  const [moved] = withMoves([studentWith([])], [{ id: 's', status: 'missing', total: null }]);
  expect(moved.previous).toEqual({ status: 'missing', total: null });
});

function policyOf(text: string) {
  const path = join(folderOf({ 'policy.yaml': text }), 'policy.yaml');
  return createPolicy([readPolicyFile({ path, shownAs: 'policy.yaml' })], problems);
}

const among = (...ids: string[]) =>
  createMemberFinder(ids.map((id) => ({ id, name: '', aliases: [id], unlisted: false })));

it('keeps ids as text, and joins one whose zeros were lost', () => {
  const policy = policyOf('latePenalty: 12.5 %\nstudents:\n  007: { late: no, entry: { p: b.ts } }');
  expect(policy.latePenalty).toBe(0.125);
  expect(policy.resolveDecisions(among('7', '8')).get('7')).toEqual({ late: false, entry: { p: 'b.ts' } });
  expect([...policy.resolveDecisions(among('7', '007')).keys()]).toEqual(['007']);
});

it.each([
  ['latePenalty: 0.2', /^policy.yaml:1: .*20%/],
  ['latePenalty: { perDay: 10 }', /:1: .*perDay.*20%/],
  ['due: 2026-03-01 23:59', /:1: .*no time zone/],
  ['due: 2026-03-01 23:59 BST', /:1: .*no clear time zone/],
  ['due: 2026-02-30 23:59 UTC', /:1: .*real date/],
  ['students:\n  s: { adjust: 5% }', /:2: .*number of points/],
  ['students:\n  s: { late: -1 }', /:2: .*number of days/],
  ['students:\n  s: { late: 1 }\n  S: { adjust: 1 }', /:3: .*the same student/],
  ['latePenalty: 120%', /:1: .*100%/],
  ['students:\n  s: { lat: false }', /:2: .*"late"/],
  ['students:\n  s: { score: { p: 80 } }', /:2: .*reason/],
  ['students:\n  s: { score: { p: 101 }, reason: x }', /:2: .*worth 100/],
  ['students:\n  s: { entry: { r: a.ts } }', /:2: .*not being graded/],
  ['students:\n  s: { late: true }\n  t: { late: false }', /:3: No student has the id "t"/],
])('refuses the policy %j', (text, message) => {
  expect(faultsOf(() => policyOf(text).resolveDecisions(among('s')))).toEqual([expect.stringMatching(message)]);
});

it('records the name that was looked for, where a student handed in files without it', () => {
  const called = { problems: problems.map((one) => ({ ...one, callee: { kind: 'function', name: `f_${one.id}` } })) };
  const namesFor = (work?: Work[]) => studentWith(work, {}, called).marks.map(({ lookedFor }) => lookedFor);
  expect(namesFor([70, undefined])).toEqual([undefined, 'f_q']);
  expect(namesFor()).toEqual([undefined, undefined]);
});
