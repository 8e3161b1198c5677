import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { scoreStudent } from '../../judge/classroom/marks.ts';
import { readDue } from '../../judge/classroom/policy/due.ts';
import { askForDays, checkLateness, findLateness } from '../../judge/classroom/policy/lateness.ts';
import { scoreOf } from '../../judge/model/score.ts';
import { aCase, aResult } from '../reporters/fixtures.ts';
import { inEnglish } from '../support/words.ts';

const groups = [{ name: 'all', points: 1, scoring: 'each' as const }];
const problems = ['p', 'q'].map((id) => ({ id, groups }));
const found = new Map(problems.map(({ id }) => [id, { state: 'found', path: 'a.ts' }]));

const FAILED = { resultOf: () => aResult('a.ts', { verdict: 'JE', score: null }) };

/** The student passes one case in three, on each of two problems that are worth 60 and 30. */
function score({ decision = {}, submission = {}, style, ...options }: Record<string, unknown>) {
  const cases = (['AC', 'WA', 'WA'] as const).map((verdict) => aCase({ group: 'all', verdict }));
  const member = {
    aliases: [],
    id: 's',
    name: '',
    submission: submission && { late: false, attempts: found, ...submission },
  };
  const given = new Map([['s', { marks: { style } }]]);
  return scoreStudent(
    member as never,
    {
      problems,
      weights: new Map(Object.entries({ p: 60, q: 30 })),
      latePenalty: { perDay: 0.1, max: 0.5 },
      decisions: new Map([['s', decision]]),
      marking: style === undefined ? undefined : { manual: { style: 10 }, file: { path: '/m.csv' }, given },
      resultOf: () => aResult('a.ts', { cases, ...scoreOf(groups, cases) }),
      ...options,
    } as never,
  );
}

it.each([
  ['weights, from the exact score', {}, { total: 30, maxTotal: 90 }],
  ['days', { decision: { late: 3 } }, { total: 21, rawTotal: 30, penalty: 0.3, lateDays: 3 }],
  ['the most', { decision: { late: 9 } }, { total: 15 }],
  ['no most', { decision: { late: 11 }, latePenalty: { perDay: 0.1 } }, { total: 0, penalty: 1 }],
  ['0 days', { decision: { late: 0 }, submission: { late: true } }, { total: 30, late: false }],
  ['unknown days', { submission: { late: true } }, { status: 'ambiguous', total: null }],
  ['late by the policy alone', { decision: { late: true }, latePenalty: 0.5 }, { total: 15, late: true }],
  ["the site's days", { decision: { late: true }, submission: { lateSeconds: 60 } }, { total: 27, lateDays: 1 }],
  ['a time with no due date', { submission: { submittedAt: '2026-03-01T10:00:00Z' } }, { total: 30, late: false }],
  ['a weighted JE', FAILED, { status: 'error', total: null, rawTotal: null }],
  ['a JE and unknown days', { ...FAILED, submission: { late: true } }, { status: 'error', total: null }],
  ['a weight on no points', { problems: [{ id: 'p', groups: [{ ...groups[0], points: 0 }] }] }, { total: 0 }],
  ['half a cent more', { decision: { adjust: 1.005 } }, { total: 31.01, adjust: 1.01 }],
  ['half a cent less', { decision: { adjust: -1.005 } }, { total: 28.99, adjust: -1.01 }],
  ['marks after the penalty', { decision: { late: 5, adjust: 2 }, style: 8 }, { total: 25, maxTotal: 100 }],
  ['a bonus', { decision: { adjust: 70 } }, { total: 100, maxTotal: 90 }],
  ['the floor', { decision: { adjust: -70 } }, { total: 0, adjust: -70 }],
  ['a blank', { style: null }, { status: 'unmarked', total: null, rawTotal: 30 }],
  ['nothing', { submission: null, style: null, decision: { comment: 'Hi' } }, { status: 'missing', total: null }],
  ['nothing but a mark', { submission: null, style: 4 }, { status: 'graded', total: 4 }],
  ['nothing but a bonus', { submission: null, decision: { adjust: 3, late: true } }, { status: 'graded', total: 3 }],
])('totals %s', (_, given, expected) => {
  expect(score(given)).toMatchObject(expected);
});

it.each([
  ['there is no sheet yet', undefined],
  ['the sheet has no row for the student', new Map()],
])('names the marks to fill in where %s', (_, given) => {
  const marking = { manual: { style: 10, tests: 5 }, file: { path: '/course/m.csv' }, given };
  expect(score({ marking })).toMatchObject({ status: 'unmarked', message: 'Fill in style, tests in m.csv.' });
});

it.each([
  [' Neat.\n', 'See me.', 'Neat.\n\nSee me.'],
  ['Neat.', 'Neat.\n', 'Neat.'],
  [' ', 'See me.', 'See me.'],
  [undefined, undefined, undefined],
])("joins the sheet's comment %j and the policy's %j", (inSheet, comment, joined) => {
  const marking = { manual: {}, given: new Map([['s', { marks: {}, comment: inSheet }]]) };
  expect(score({ marking, decision: { comment } }).comment).toBe(joined);
});

it('shows lines that add up to the total', () => {
  const amount = fc.integer({ min: 0, max: 9999 }).map((thousandths) => thousandths / 1000);
  const cents = (points: number) => Number(points.toFixed(2).replace('.', ''));
  const property = fc.property(amount, amount, amount, amount, (p, q, style, adjust) => {
    const student = score({ weights: new Map(Object.entries({ p, q })), style, decision: { late: 3, adjust } });
    const lines = [...student.marks, ...(student.manual ?? []), { score: student.adjust }];
    expect(lines.reduce((all, line) => all + cents(Number(line.score)), 0) / 100).toBe(student.total);
  });
  fc.assert(property, { seed: 1 });
});

const dueAt = (text: string) => Reflect.get(readDue(text), 'value');

it.each([
  ['2026-03-01 23:59 Asia/Seoul', { submittedAt: '2026-03-01T23:59:00' }, undefined],
  ['2026-03-01 23:59 Asia/Seoul', { submittedAt: '2026-03-01T23:59:59' }, undefined],
  ['2026-03-01 23:59 Asia/Seoul', { submittedAt: '2026-03-02T00:00:00' }, 1],
  ['2026-03-01 23:59 Asia/Seoul', { submittedAt: '2026-03-02T23:59:59' }, 1],
  ['2026-03-01 23:59:00 Asia/Seoul', { submittedAt: '2026-03-01T23:59:01' }, 1],
  ['2026-10-31 23:59 America/New_York', { submittedAt: '2026-11-01T23:30:00' }, 1],
  ['2026-10-31 23:59 America/New_York', { submittedAt: '2026-11-10T23:59:30' }, 10],
  ['2026-03-07 23:59 America/New_York', { submittedAt: '2026-03-09T00:30:00' }, 2],
  ['2026-03-01 23:59 UTC', { late: true, lateSeconds: 30 }, undefined],
  ['2026-03-01 23:59:00 UTC', { late: true, lateSeconds: 30 }, 1],
  ['2026-10-31 23:59 America/New_York', { late: true, lateSeconds: 86_400 }, 1],
  ['2026-03-07 23:59 America/New_York', { late: true, lateSeconds: 23.5 * 3600 }, 2],
  ['2026-10-20 23:59 America/New_York', { lateSeconds: 86_400, extendedTo: '2026-10-31T23:59:00' }, 1],
  ['2026-10-31 23:59 America/New_York', { lateSeconds: 86_400, extendedTo: '2026-11-05T23:59:00' }, 2],
  ['2026-03-01 11:59 PM UTC+9', { submittedAt: '2026-03-02T14:59:00.000Z' }, 1],
  ['2026-03-01T23:59:00+09:00', { submittedAt: '2026-03-02T06:59:01-08:00' }, 2],
  ['2026-03-01 24:00 +05:30', { submittedAt: '2026-03-01T18:30:00Z' }, undefined],
  ['2026-07-01 12:00 America/New_York', { submittedAt: '2026-07-01T16:30:00Z' }, 1],
  ['2026-01-01 12:00 America/New_York', { submittedAt: '2026-01-01T16:30:00Z' }, undefined],
  ['2026-03-08 12:00 America/New_York', { submittedAt: '2026-03-08T16:30:00Z' }, 1],
  ['2026-11-01 01:30 America/New_York', { submittedAt: '2026-11-01T06:29:00Z' }, undefined],
  ['2026-03-01 23:59 UTC', { late: true, lateSeconds: 3600 }, 1],
  ['2026-03-01 23:59 UTC', { late: true, lateSeconds: 2 * 86_400 }, 3],
])('counts the days after %s for %j', (due, submission, lateDays) => {
  expect(dueAt(due)).toBeDefined();
  expect(findLateness(submission as never, {}, dueAt(due))).toEqual({ late: lateDays !== undefined, lateDays });
});

it("asks for the days with one line that keeps the student's decisions", () => {
  const decision = { late: true, adjust: -5, comment: `${'One, two: '.repeat(9)}\nthree`, entry: { p: 'a.ts' } };
  const [, line] = inEnglish(askForDays('a: b', decision)).split(' in the policy: ');
  expect(line).not.toContain('\n');
  expect(parse(line)).toEqual({ 'a: b': { ...decision, late: 1 } });
});

it('says why it asks for the days, and where the line goes', () => {
  expect(inEnglish(askForDays('s', undefined))).toMatch(/^The work is late, .* put this under `students:`/);
  expect(inEnglish(askForDays('s', { late: true }))).toContain("in place of the student's lines");
});

it.each([
  ['ann.lee@x-1', 'ann.lee@x-1'],
  ['2026001', '2026001'],
  ['김하나', '김하나'],
  ['@ann', '"@ann"'],
])('quotes the id %s only if YAML needs it', (id, key) => {
  expect(inEnglish(askForDays(id, undefined)).split(' in the policy: ')[1]).toBe(`${key}: { late: 1 }`);
});

it('refuses where late work would pass as on time', () => {
  const download = { layout: 'blackboard', hasWorksheet: false };
  const timed = [{ id: 's', submittedAt: '2026-03-01T10:00:00' }] as never;
  const due = dueAt('2026-03-01 23:59 UTC');
  expect(() => checkLateness(download, timed)).toThrow('Add `due`');
  expect(checkLateness({ ...download, due }, timed)).toEqual([]);
  expect(() => checkLateness({ ...download, due }, [{ id: 's' }] as never)).toThrow('for s,');
});

it('asks for the worksheet where only that says who was late', () => {
  const warningsWith = (hasWorksheet: boolean) =>
    checkLateness({ layout: 'moodle', hasWorksheet }, [{ id: 's' }] as never);
  expect(() => warningsWith(false)).toThrow(/who was late.*--gradebook/);
  expect(warningsWith(true)).toEqual([]);
});

it('asks for a due date only if some work has a time', () => {
  const warningsFor = (...work: object[]) => checkLateness({ layout: 'folders', hasWorksheet: false }, work as never);
  expect(warningsFor({ id: 'a' })).toEqual([]);
  expect(warningsFor({ id: 'a' }, { id: 'b', submittedAt: '2026-03-01T10:00:00' })).toHaveLength(1);
});

it.each([
  ['folders', 10, ['for 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, so']],
  ['folders', 12, ['for 0, 1, 2, 3, 4, 5, 6, 7, 8, 9 and 2 more, so']],
  ['canvas', 1, []],
])('names at most ten students whose work has no time: %s, %d', (layout, count, named) => {
  const work = Array.from({ length: count }, (_, index) => ({ id: `${index}` }));
  const download = { layout, hasWorksheet: false, due: dueAt('2026-03-01 23:59 UTC') };
  expect(inEnglish(checkLateness(download, work as never))).toEqual(named.map((text) => expect.stringContaining(text)));
});
