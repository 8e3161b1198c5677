import { expect, test } from 'vitest';
import { compareReports } from '../../judge/model/report/compare.ts';
import { redactReport } from '../../judge/model/report/redact.ts';
import type { CaseResult, Result } from '../../judge/model/report/report.ts';
import { aCase, aReport, aResult } from '../reporters/fixtures.ts';

/** Each is "name:input:verdict". */
const casesOf = (...specs: string[]) =>
  specs.map((spec) => {
    const [name, inputHash, verdict = 'AC'] = spec.split(':');
    return aCase({ name, inputHash, verdict: verdict as CaseResult['verdict'] });
  });
const one = (changes: Partial<Result>) => aReport([aResult('a.ts', changes)]);
const changesOf = (before: Partial<Result>, after: Partial<Result>) => compareReports(one(before), one(after)).changes;
const failing = casesOf('1:a:WA');
const unbuilt: Partial<Result> = { verdict: 'CE', cases: [], score: 0 };

test.each<[string, Partial<Result>, Partial<Result>, string[]]>([
  ['a broken solution', {}, { cases: failing }, ['worse']],
  ['a fixed one', { cases: failing }, {}, ['better']],
  ['a lower score', { cases: failing, score: 70 }, { cases: failing, score: 30 }, ['worse']],
  ['a swap of cases', { cases: casesOf('1:a', '2:b:WA') }, { cases: casesOf('1:a:WA', '2:b') }, ['worse']],
  ['a broken build that loses a case', { cases: casesOf('1:a', '2:b:WA') }, unbuilt, ['worse']],
  ['a fixed build that wins a case', unbuilt, { cases: casesOf('1:a', '2:b:WA') }, ['better']],
  ['a broken build that loses nothing', { cases: failing }, unbuilt, ['moved']],
  ['an allowed TLE', {}, { cases: casesOf('1:a:TLE'), expected: ['AC', 'TLE'] }, ['moved']],
  ['a JE', {}, { cases: casesOf('1:a:JE'), score: null }, ['moved']],
  ['another file', {}, { solution: 'z.ts' }, ['removed', 'new']],
  ['an inserted case', { cases: failing }, { cases: casesOf('1:new', '2:a:WA') }, []],
  ['one input twice', { cases: casesOf('x:a', 'y:a:WA') }, { cases: casesOf('y:a:WA', 'z:a') }, []],
  ['noise', { cases: [aCase({ cpuMs: 20 })] }, { cases: [aCase({ cpuMs: 60 })] }, []],
  ['noise on a long run', { cases: [aCase({ cpuMs: 2000 })] }, { cases: [aCase({ cpuMs: 2400 })] }, []],
  ['a slower case', { cases: [aCase({ cpuMs: 100 })] }, { cases: [aCase({ cpuMs: 400 })] }, ['moved']],
])('%s', (_, before, after, directions) => {
  expect(changesOf(before, after).map(({ direction }) => direction)).toEqual(directions);
});

test('redacted cases are matched by name', () => {
  const old = redactReport(one({ cases: casesOf('x:a', 'y:b') }));
  const current = one({ cases: casesOf('new:c:WA', 'x:a', 'y:b:WA') });
  for (const report of [current, redactReport(current)]) {
    expect(compareReports(old, report).changes[0].flips).toMatchObject([
      { before: { name: 'y' }, after: { name: 'y' } },
    ]);
  }
});
