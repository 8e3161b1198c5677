import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Report, Result } from '../../judge/model/report/report.ts';
import { roundScore, scoreOf, sum } from '../../judge/model/score.ts';
import { KB, MB } from '../../judge/model/units.ts';
import { FORMATS, type ReportFormat } from '../../judge/reporters/formats/formats.ts';
import { renderReport } from '../../judge/reporters/render.ts';
import { renderTerminal } from '../../judge/reporters/terminal/report.ts';
import { aCase, aReport, aResult, checkedCase, someCases } from './fixtures.ts';

const NAMES = Object.keys(FORMATS) as ReportFormat[];
const SEED = 9663;
const wrong = someCases(3, { 0: { verdict: 'WA' }, 1: { verdict: 'SKIP' }, 2: { verdict: 'SKIP' } });
const slow = someCases(1, { 0: { verdict: 'TLE' } });
const broken = aResult('a.ts', { cases: someCases(2, { 1: { verdict: 'JE' } }), score: null });
const unbuilt = aResult('a.ts', { cases: [], verdict: 'CE', score: 0, message: 'a.ts:7:1: no' });
const gradescope = (result: Result) => JSON.parse(renderReport(aReport([result]), 'gradescope'));
const everyText = (report: Report) => [
  ...NAMES.map((name) => renderReport(report, name, { redact: true })),
  renderTerminal(JSON.parse(renderReport(report, 'json', { redact: true })), { columns: 80, colour: false }),
];

test.each([
  ['a wrong answer', aResult('a.ts', { cases: wrong }), ['failure', 'skipped', 'skipped']],
  ['an expected TLE', aResult('a.ts', { cases: slow, expected: ['TLE'] }), []],
  ['an AC that should have failed', aResult('a.ts', { expected: ['TLE'] }), ['failure']],
  ['a CE', unbuilt, ['failure']],
  ['a JE', broken, ['error']],
])('JUnit of %s', (_, result, elements) => {
  expect(renderReport(aReport([result]), 'junit').match(/(?<=<)(failure|error|skipped)/g) ?? []).toEqual(elements);
});

test("Gradescope's tests add up to the score, under both scorings", () => {
  const group = fc.record({
    points: fc.constantFrom(0, 1, 10, 33.33, 100),
    scoring: fc.constantFrom('all' as const, 'each' as const),
    passes: fc.array(fc.boolean(), { minLength: 1, maxLength: 7 }),
  });
  const property = fc.property(fc.array(group, { minLength: 1, maxLength: 4 }), (drawn) => {
    const groups = drawn.map((one, index) => ({ ...one, name: `g${index}` }));
    const cases = groups.flatMap(({ name, passes }) =>
      passes.map((ok) => aCase({ group: name, verdict: ok ? 'AC' : 'WA' })),
    );
    const scored = scoreOf(groups, cases);
    const { score, tests } = gradescope(aResult('a.ts', { cases, ...scored }));
    const total = (key: string, among = tests) => roundScore(sum(among.map((one: Record<string, number>) => one[key])));
    expect([score, total('score'), total('max_score')]).toEqual([scored.score, scored.score, scored.maxScore]);
    expect(
      total(
        'score',
        tests.filter(({ status }: { status: string }) => status === 'failed'),
      ),
    ).toBe(0);
  });
  fc.assert(property, { seed: SEED });
});

test('Gradescope hides hidden cases, and gets no score for a JE', () => {
  const cases = [checkedCase('1\n', '2\n', { sample: true }), checkedCase('1\n', 'secret\n')];
  const { tests } = gradescope(aResult('a.ts', { cases }));
  expect(tests).toMatchObject([
    { visibility: 'visible', output: expect.stringContaining('expected "2"') },
    { visibility: 'hidden' },
  ]);
  expect(JSON.stringify(tests)).not.toContain('secret');
  expect(Object.keys(gradescope(broken)).filter((key) => /^(score|tests)$/.test(key))).toEqual([]);
  expect(gradescope(unbuilt)).toMatchObject({ score: 0, tests: [{ score: 0, max_score: 100 }] });
});

test('Gradescope counts the best solution of each problem, once', () => {
  const worth = (name: string, score: number, problem = '9663') =>
    aResult(name, { problem, score, cases: [aCase()], groups: [{ name: 'all', score, maxScore: 100 }] });
  const results = [worth('a.ts', 30, '1799'), worth('a.ts', 60), worth('b.ts', 100), worth('copy.ts', 100)];
  const { score, tests, output } = JSON.parse(renderReport(aReport(results), 'gradescope'));
  expect(score).toBe(130);
  expect(tests.map((one: Record<string, number>) => `${one.score}/${one.max_score}`).join(' ')).toBe(
    '30/100 0/0 100/100 0/0',
  );
  expect(output).toMatch(/b\.ts: AC\n9663\/copy\.ts: AC \(not counted/);
});

test('a JE shows no count of passed cases', () => {
  const report = aReport([aResult('a.ts', { cases: [aCase({ verdict: 'JE' })], score: null })]);
  expect(renderReport(report, 'md')).toContain('| – | – | `n1` |');
  expect(renderReport(report, 'csv')).toContain(',,1,n1,');
});

test('an annotation points at the line that crashed or did not compile', () => {
  const sources = (path: string) => [{ path, text: '', cut: false }];
  const cases = [aCase({ verdict: 'RE', location: { file: 'lib.ts', line: 3 } })];
  const results = [{ ...unbuilt, sources: sources('a.ts') }, aResult('b', { cases, sources: sources('main.ts') })];
  expect(renderReport(aReport(results), 'github').match(/file=.*?,line=\d+/g)).toEqual([
    'file=solutions/9663/a.ts,line=7',
    'file=solutions/9663/b/lib.ts,line=3',
  ]);
});

test('Markdown of a large run fits in a comment, and keeps the failure', () => {
  const results = Array.from({ length: 1500 }, (_, index) => aResult(`풀이-${index}.ts`));
  const markdown = renderReport(aReport([...results, aResult('last.ts', { cases: wrong })]), 'md');
  expect(Buffer.byteLength(markdown)).toBeLessThan(65_536);
  expect(markdown).toMatch(/<code>last\.ts[\s\S]*has \d+ more solutions/);
});

test('every redacted format is the same whatever the hidden data was', () => {
  const reportWith = (secret: string) => {
    const evidence = { message: secret, inputHash: secret, stderr: secret, input: { text: secret, cut: false } };
    const hidden = checkedCase(`${secret}a`, `${secret}b`, {
      ...evidence,
      location: { file: `lib/${secret}`, line: 1 },
    });
    const sources = ['a.ts', `lib/${secret}`].map((path) => ({ path, text: path, cut: false }));
    const future = { laterKey: secret };
    return aReport([
      aResult('a.ts', { cases: [{ ...hidden, ...future }], sources, ...future }),
      aResult('b.ts', { cases: [], verdict: 'JE', score: null, message: secret }),
    ]);
  };
  const baseline = everyText(reportWith('14'));
  const property = fc.property(fc.string(), (secret) => void expect(everyText(reportWith(secret))).toEqual(baseline));
  fc.assert(property, { seed: SEED, numRuns: 15 });
});

test('a huge output makes a small report', () => {
  const property = fc.property(fc.constantFrom('x', '1 ', '한\n', '\0'), fc.nat(MB), (unit, same) => {
    const cases = [checkedCase(`${unit.repeat(same)}a${unit.repeat(MB)}`, `${unit.repeat(same)}b`, { sample: true })];
    for (const name of NAMES) {
      const sizeOf = (result: Result) => renderReport(aReport([result]), name).length;
      expect(sizeOf(aResult('a.ts', { cases })) - sizeOf(aResult('a.ts'))).toBeLessThan(16 * KB);
    }
  });
  fc.assert(property, { seed: SEED, numRuns: 6 });
});

test.each(NAMES.filter((name) => name !== 'json'))('%s gives the Korean name of a verdict', (name) => {
  expect(renderReport(aReport([aResult('a.ts', { cases: wrong })]), name, { lang: 'ko' })).toContain('틀렸습니다');
});

test('Gradescope shows a hidden test with points once grades are published, under a name with no path', () => {
  const cases = [checkedCase('1\n', '2\n', { name: 'big', group: 'g' })];
  const groups = [{ name: 'g', score: 0, maxScore: 100 }];
  const result = { ...aResult('a.ts', { cases, groups }), problem: 'p', solution: '../../submission/a.ts' };
  expect(gradescope(result).tests).toMatchObject([{ name: 'p/a.ts: Hidden case 1', visibility: 'after_published' }]);
});
