import { expect, test } from 'vitest';
import { checkStatusOf } from '../../judge/model/commands/check.ts';
import { compareReports } from '../../judge/model/report/compare.ts';
import { expectationOf } from '../../judge/model/report/result.ts';
import { ANY_VERDICT } from '../../judge/model/verdict.ts';
import { renderCsv } from '../../judge/reporters/formats/csv.ts';
import { renderGradescope } from '../../judge/reporters/formats/gradescope.ts';
import { renderJunit } from '../../judge/reporters/formats/junit.ts';
import { caseGroups } from '../../judge/reporters/html/feedback/case-groups.ts';
import { html } from '../../judge/reporters/html/markup.ts';
import { lostGroupNotes } from '../../judge/reporters/shared/feedback.ts';
import { remarkOf } from '../../judge/reporters/shared/outline.ts';
import { aCase, aReport, aResult } from './fixtures.ts';

const FAILING = [aCase({ verdict: 'WA' })];
const UNFINISHED = { finished: false, score: null };
const scoring = (score: number | null, changes = {}) =>
  aResult('a.ts', {
    expected: [...ANY_VERDICT],
    expectedScore: 30,
    score,
    cases: score === 100 ? [aCase()] : FAILING,
    groups: [{ name: 'all', score, maxScore: 100 }],
    ...changes,
  });

test.each([
  [scoring(30), 'expected', 'as expected'],
  [scoring(100), 'unexpected', 'expected 30 points, got 100'],
  [scoring(30, { expected: ['TLE'] }), 'unexpected', 'expected TLE'],
  [scoring(null, UNFINISHED), 'expected', 'unfinished'],
  [scoring(null, { ...UNFINISHED, expectedScore: 100 }), 'unexpected', 'expected 100 points'],
])('a result with an expected score, %#', (result, expectation, remark) => {
  expect([expectationOf(result), remarkOf(result)]).toEqual([expectation, remark]);
});

test('files for other programs show a missed score', () => {
  const report = aReport([scoring(0)]);
  expect(renderCsv(report)).toContain(',30 points,unexpected,0,');
  expect(renderJunit(report)).toContain('expected 30 points, got 0');
});

test.each([
  [30, 100, 'worse', 'worse'],
  [100, 30, 'better', 'fixed'],
  [60, 100, 'worse', 'worse'],
  [100, 60, 'better', 'old'],
])('from %d to %d points, where 30 are expected', (from, to, direction, status) => {
  const { changes } = compareReports(aReport([scoring(from)]), aReport([scoring(to)]));
  expect(changes[0].direction).toBe(direction);
  expect(checkStatusOf({ before: scoring(from), result: scoring(to) })).toBe(status);
});

test('passing a few chosen cases does not fix an unexpected AC', () => {
  const reportOf = (changes = {}) => aReport([aResult('a.ts', { expected: ['WA'], ...changes })]);
  expect(compareReports(reportOf(), reportOf(UNFINISHED)).changes).toMatchObject([{ direction: 'moved' }]);
});

const INCLUDING = aResult('a.ts', {
  score: 10,
  cases: [aCase({ group: 'small', verdict: 'WA' }), aCase({ name: 'n2', group: 'large' })],
  groups: [
    { name: 'small', score: 0, maxScore: 30 },
    { name: 'large', score: 0, maxScore: 50, includes: ['small'] },
    { name: 'both', score: 10, maxScore: 20, includes: ['small', 'large'] },
  ],
});

test('a student reads why a group whose own cases passed lost its points', () => {
  const note = lostGroupNotes(INCLUDING, {}).join('\n');
  expect(note).toContain('The group large also counts the cases of small, so a failure there costs points in large.');
  expect(note).not.toContain('one failure loses');
  expect(html`${caseGroups(INCLUDING, {})}`.source).toContain('Group both');
});

test("Gradescope's tests hold the points of a group that has no cases of its own", () => {
  const { tests } = JSON.parse(renderGradescope(aReport([INCLUDING])));
  expect(tests.map(({ score, max_score }) => `${score}/${max_score}`)).toEqual(['0/30', '0/50', '10/20']);
});
