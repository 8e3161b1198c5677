import { expect, it } from 'vitest';
import { renderGrades } from '../../../judge/reporters/formats/grades.ts';
import { renderFeedback } from '../../../judge/reporters/html/feedback/page.ts';
import { totalLinesOf } from '../../../judge/reporters/shared/total-lines.ts';

const mark = (problem, rawScore, score, overridden = false) => {
  return { problem, state: 'found', rawScore, score, maxScore: 50, overridden };
};
const STUDENT = {
  ...{ id: 's1', name: '', status: 'graded', late: true, lateDays: 2, penalty: 0.2, rawTotal: 60, maxTotal: 110 },
  marks: [mark('a', 50, 40), mark('b', 10, 30, true)],
  manual: [{ name: 'style', score: 7.5, maxScore: 10 }],
  ...{ adjust: -5, total: 72.5, comment: '=Use <b> less.', reason: 'private' },
};
const linesOf = (student) => totalLinesOf(student).map(({ kind, points }) => `${kind} ${points}`);

it('explains a total in lines that add up to it', () => {
  expect(linesOf(STUDENT)).toEqual(['problem 50', 'override 30', 'penalty -10', 'manual 7.5', 'adjust -5']);
  expect(linesOf({ ...STUDENT, adjust: -80, total: 0 }).slice(-2)).toEqual(['adjust -80', 'floor 2.5']);
  expect(linesOf({ ...STUDENT, total: null })).toEqual([]);
});

it('shows the student those lines and the comment, and not the reason', () => {
  const page = renderFeedback(STUDENT, [], [], {});
  for (const text of ['Late (2 days, 20%)', '7.5 / 10', '72.5 / 110', '=Use &']) expect(page).toContain(text);
  expect(page).not.toContain('private');
});

it('adds the columns that are in use to grades.csv, after the others', () => {
  const [headings, row] = renderGrades({ students: [STUDENT], problems: [{ id: 'a' }] })
    .trim()
    .split('\r\n');
  expect(headings).toMatch(/,reason,feedback,style_manual,late_days,adjust,comment$/);
  expect(row).toMatch(/,7\.5,2,-5,'=Use <b> less\.$/);
});
