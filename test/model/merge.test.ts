import { expect, test } from 'vitest';
import { mergeReports } from '../../judge/model/report/merge.ts';
import { redactReport } from '../../judge/model/report/redact.ts';
import { aReport, aResult, checkedCase } from '../reporters/fixtures.ts';

const [a, b] = [aResult('a.ts'), aResult('b.ts', { cases: [checkedCase('1\n', 'secret\n')] })];
const LATER = { createdAt: '2026-02-01T00:00:00.000Z' };

test('parts merge into the whole, in any order and however often given', () => {
  expect(mergeReports([aReport([b]), aReport([a]), aReport([b])])).toEqual(aReport([a, b]));
});

test('the latest result of a solution counts, with a warning', () => {
  const merged = mergeReports([aReport([{ ...a, score: 30 }], LATER), aReport([a])]);
  expect(merged).toMatchObject({ results: [{ score: 30 }], warnings: [expect.stringContaining('a.ts')] });
});

test('a later JE takes no score from the same source', () => {
  const scoreAfter = (sourceHash: string) =>
    mergeReports([aReport([a]), aReport([{ ...a, verdict: 'JE', score: null, sourceHash }], LATER)]).results[0].score;
  expect([scoreAfter(a.sourceHash), scoreAfter('edited')]).toEqual([100, null]);
});

test('unlike toolchains are told, but not one that a report had no use for', () => {
  const on = (toolchains: Record<string, string>) => ({ machine: { ...aReport([]).machine, toolchains } });
  const { warnings } = mergeReports([aReport([a], on({ c: 'gcc 12', java: '21' })), aReport([b], on({ c: 'gcc 14' }))]);
  expect(warnings).toEqual([expect.stringMatching(/different c toolchains.*gcc 12; gcc 14/)]);
});

test('differences of machine, time scale and redaction are told', () => {
  const machine = { ...aReport([]).machine, cpu: 'Another', approximate: true, isolation: ['seccomp'] };
  const merged = mergeReports([redactReport(aReport([a], { machine, timeScale: 2 })), aReport([b])]);
  expect(merged).toMatchObject({
    redacted: true,
    machine: { cpu: 'Another; A CPU', approximate: true, isolation: [] },
  });
  expect(merged.warnings.join('\n')).toMatch(/machines.*\n.*time scales.*\n.*redacted/);
  expect(JSON.stringify(merged)).not.toContain('secret');
});
