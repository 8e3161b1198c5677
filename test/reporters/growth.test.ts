import { describe, expect, it } from 'vitest';
import { renderMarkdown } from '../../judge/reporters/markdown/report.ts';
import { renderReport } from '../../judge/reporters/render.ts';
import { renderTerminal } from '../../judge/reporters/terminal/report.ts';
import { wrap } from '../../judge/reporters/terminal/width.ts';
import { growthOf, LINEAR_GROWTH } from '../support/growth.ts';
import { aStudent } from './class/fixtures.ts';
import { aReport, aResult, someCases } from './fixtures.ts';

const idsOf = (count: number) => Array.from({ length: count }, (_, index) => `${index}`);

/** A report of `count` items of one kind, where each is passed through `watch`. */
const SHAPES = {
  problems: (count, watch) =>
    aReport(
      idsOf(count).map((problem) => watch(aResult('a.ts', { problem }))),
      { problems: idsOf(count).map((id) => watch({ id, title: id })) },
    ),
  solutions: (count, watch) => aReport(idsOf(count).map((name) => watch(aResult(name)))),
  'cases and groups': (count, watch) => {
    const cases = someCases(count).map((one) => watch({ ...one, group: one.name }));
    const groups = cases.map(({ name }) => ({ name, score: 1, maxScore: 1 }));
    return aReport([aResult('a.ts', { cases, groups })]);
  },
  students: (count, watch) =>
    aReport(
      idsOf(count).map((student) => watch(aResult('a.ts', { student }))),
      { students: idsOf(count).map((id) => watch(aStudent(id))) },
    ),
  'problems of a class': (count, watch) => {
    const marks = idsOf(count).map((problem) => watch({ ...aStudent('s').marks[0], problem }));
    const report = SHAPES.problems(count, (item) => watch({ ...item, student: 's' }));
    return { ...report, students: [aStudent('s', { marks })] };
  },
};

const VIEWS = {
  terminal: (report) => renderTerminal(report, { columns: 100, colour: false }),
  md: (report) => renderMarkdown(report, {}, Number.POSITIVE_INFINITY),
  ...Object.fromEntries(
    ['json', 'html', 'junit', 'csv', 'github'].map((name) => [name, (one) => renderReport(one, name)]),
  ),
};

describe.each(Object.keys(SHAPES))('with ten times the %s', (shape) => {
  it.each(Object.keys(VIEWS))('%s reads each one no more often', (view) => {
    const readsOf = (count: number) => {
      let reads = 0;
      const get = (item, key) => {
        reads++;
        return item[key];
      };
      const report = SHAPES[shape](count, (item) => new Proxy(item, { get }));
      reads = 0;
      VIEWS[view](report);
      return reads;
    };
    expect(readsOf(200)).toBeLessThanOrEqual(12 * readsOf(20));
  });
});

it('wraps a long line in linear time', () => {
  expect(growthOf(10_000, (size) => () => wrap('word '.repeat(size / 5), 80))).toBeLessThan(LINEAR_GROWTH);
});

// This format reads a redacted copy, where reads cannot be counted.
it('shares out the points of many groups in linear time, for Gradescope', () => {
  const growth = growthOf(600, (size) => {
    const report = SHAPES['cases and groups'](size, (item) => item);
    return () => renderReport(report, 'gradescope');
  });
  expect(growth).toBeLessThan(LINEAR_GROWTH);
});
