import { describe, expect, it } from 'vitest';
import { caseRatesOf, spreadOf } from '../../judge/model/class/statistics.ts';
import { mergeReports } from '../../judge/model/report/merge.ts';
import { redactReport } from '../../judge/model/report/redact.ts';
import type { Report } from '../../judge/model/report/report.ts';
import { aClass, aStudent } from '../reporters/class/fixtures.ts';
import { aReport, aResult, someCases } from '../reporters/fixtures.ts';

const { similarity, ...whole } = aClass();
const LATER = '2027-01-01T00:00:00.000Z';

function part(has: (id: string) => boolean): Report {
  const students = whole.students?.filter(({ id }) => has(id));
  return { ...whole, students, results: whole.results.filter(({ student = '' }) => has(student)) };
}

describe('merging', () => {
  it('makes exactly one class of disjoint students', () => {
    expect(mergeReports([part((id) => id > '0005'), part((id) => id <= '0005')])).toEqual({ ...whole, mistakes: [] });
  });

  it.each(['missing', 'error'] as const)('loses no grade to a later %s', (status) => {
    const later = { ...whole, createdAt: LATER, results: [], students: [aStudent('0001', { status })] };
    expect(mergeReports([whole, later])).toMatchObject({ students: whole.students, results: whole.results });
  });

  it('takes a regraded student whole, and warns', () => {
    const later = { ...whole, createdAt: LATER, results: [], students: [aStudent('0001', { status: 'ambiguous' })] };
    const { results, warnings } = mergeReports([whole, later]);
    expect(results.filter(({ student }) => student === '0001')).toEqual([]);
    expect(warnings).toEqual([expect.stringContaining('graded more than once (0001)')]);
  });

  it('keeps each pair with its own listings', () => {
    const other = { pairs: [], listings: [{ text: 'other', cut: false }], notes: [] };
    const merged = mergeReports([
      { ...whole, similarity: other },
      { ...whole, similarity },
    ]).similarity;
    expect(merged?.listings[merged.pairs[0]?.left.listing ?? 0]).toEqual(similarity?.listings[0]);
  });

  it('refuses unlike assignments', () => {
    const other = { ...whole, assignment: { ...whole.assignment, problems: ['1799'] } } as Report;
    for (const unlike of [other, aReport([aResult('a.ts')])])
      expect(() => mergeReports([whole, unlike])).toThrow('not of one assignment');
  });
});

it('redacts the cause of a JE from the marks too', () => {
  expect(JSON.stringify(redactReport(whole))).not.toContain('SECRET');
});

it('flags the case that stops everyone, and not those skipped after it', () => {
  const result = aResult('a.ts', { cases: someCases(3, { 1: { verdict: 'WA' }, 2: { verdict: 'SKIP' } }) });
  expect(caseRatesOf([result, result, result]).map(({ flagged }) => flagged)).toEqual([false, true, false]);
});

it('counts no missing student as a zero', () => {
  const students = [aStudent('m'), ...[200, 199.99, 60, 0].map((total) => aStudent('g', { total }))];
  const spread = spreadOf(students);
  expect(spread).toMatchObject({ count: 4, mean: 115, median: 130, lowest: 0 });
  expect(spread?.bands.map(({ count }) => count)).toEqual([1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1]);
});
