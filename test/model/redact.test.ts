import { expect, it } from 'vitest';
import { redactReport } from '../../judge/model/report/redact.ts';
import { redactResult } from '../../judge/model/report/redact-result.ts';
import { aStudent } from '../reporters/class/fixtures.ts';
import { aCase, aReport, aResult, checkedCase } from '../reporters/fixtures.ts';

const crashIn = (file: string) => ({ stderr: 'SECRET', location: { file, line: 1 } });

it('keeps a sample whole, and only the name, verdict and figures of a hidden case', () => {
  const sample = checkedCase('1\n', '2\n', { sample: true });
  const hidden = checkedCase('1\n', 'SECRET\n', crashIn('a.ts'));
  const result = aResult('a.ts', { cases: [sample, hidden, { ...hidden, credit: 0.5 }] });
  const shown = aCase({ verdict: 'WA', inputHash: '' });
  expect(redactReport(aReport([result]))).toStrictEqual(
    aReport([{ ...result, cases: [sample, shown, { ...shown, credit: 0.5 }] }], { redacted: true }),
  );
});

it('keeps the entry and the files in which a sample crashed, but not those in which a hidden case did', () => {
  const sources = ['main.ts', 'open.ts', 'secret.ts'].map((path) => ({ path, text: '', cut: false }));
  const cases = [aCase({ sample: true, ...crashIn('open.ts') }), aCase(crashIn('secret.ts'))];
  expect(redactResult(aResult('main.ts', { cases, sources })).sources).toEqual(sources.slice(0, 2));
});

it("removes a message's values together with its English", () => {
  const secret = { message: 'SECRET', messageData: { id: 'text', values: { text: ['SECRET'] } } };
  const result = aResult('a.ts', { ...secret, student: 's', verdict: 'JE', score: null, cases: [aCase(secret)] });
  const mark = { problem: result.problem, state: 'error', rawScore: null, score: null, maxScore: 1, overridden: false };
  const report = aReport([result], { students: [aStudent('s', { marks: [{ ...mark, ...secret }] })] });
  expect(JSON.stringify(redactReport(report))).not.toContain('SECRET');
});

it("keeps a compiler's words, but not the cause of a JE", () => {
  const compiled = aResult('a.ts', { verdict: 'CE', cases: [] });
  expect(redactResult(compiled)).toStrictEqual(compiled);
  expect(redactResult({ ...compiled, message: 'no such name' }).message).toBe('no such name');
  expect(redactResult({ ...compiled, verdict: 'JE', message: 'SECRET' })).not.toHaveProperty('message');
});

it("drops a mark's message only where that student's result is a JE", () => {
  const students = [aStudent('je', {}, { message: 'why' }), aStudent('ac', {}, { message: 'why' }), aStudent('none')];
  const results = [aResult('a.ts', { student: 'je', verdict: 'JE' }), aResult('a.ts', { student: 'ac' })];
  expect(redactReport(aReport(results, { students })).students).toStrictEqual([
    { ...students[0], marks: [students[0].marks[0], aStudent('je').marks[1]] },
    ...students.slice(1),
  ]);
});

it('keeps only the source of a solution that failed', () => {
  const sources = [{ path: 'a.ts', text: 'code', cut: false }];
  const results = ['AC', 'JE', 'SKIP', 'WA', 'CE'].map((verdict) => aResult('a.ts', { verdict, sources }));
  const kept = redactReport(aReport(results)).results.filter((result) => result.sources);
  expect(kept.map(({ verdict }) => verdict)).toEqual(['WA', 'CE']);
});

it("keeps the teacher's hint on a hidden case", () => {
  const cases = [aCase({ verdict: 'WA', hint: 'Try 0' })];
  expect(redactResult(aResult('a.ts', { cases })).cases[0].hint).toBe('Try 0');
});

it('empties the listings of similar solutions, in a whole report and in a shard', () => {
  const withListing = (listing: { text: string; cut: boolean }) => {
    const similarity = { pairs: [], listings: [listing], notes: ['A note'] };
    return { similarity, shard: { index: 1, count: 2, work: 'w', similarity } };
  };
  expect(redactReport(aReport([], withListing({ text: 'SECRET', cut: false })))).toStrictEqual(
    aReport([], { ...withListing({ text: '', cut: true }), redacted: true }),
  );
});
