import { checkOutput } from '../../judge/checkers/registry.ts';
import { contentOf } from '../../judge/files/content.ts';
import { store } from '../../judge/messages/stored.ts';
import type { CaseResult, Report, Result } from '../../judge/model/report/report.ts';
import { decidingCase } from '../../judge/model/report/result.ts';
import { MB } from '../../judge/model/units.ts';

export function aCase(changes: Partial<CaseResult> = {}): CaseResult {
  const facts = { cpuMs: 24, wallMs: 25, memoryBytes: 42 * MB, cached: false };
  return { name: 'n1', group: 'all', sample: false, inputHash: '0', verdict: 'AC', message: '', ...facts, ...changes };
}

/** A case as the `lines` checker judges it. */
export function checkedCase(output: string, answer: string, changes: Partial<CaseResult> = {}): CaseResult {
  const checked = checkOutput({ kind: 'lines' }, contentOf(output), contentOf(answer));
  const outcome = { ...checked, ...store('message', checked.message) };
  return aCase({ input: { text: '8\n', cut: false }, ...outcome, ...changes });
}

/** Passing cases named n1, n2, …, in three groups, each slower than the last. `changes` is keyed by position. */
export function someCases(count: number, changes: Record<number, Partial<CaseResult>> = {}): CaseResult[] {
  return Array.from({ length: count }, (_, index) =>
    aCase({
      name: `n${index + 1}`,
      group: `g${Math.floor((3 * index) / count)}`,
      cpuMs: 24 + index,
      ...changes[index],
    }),
  );
}

/** A result whose verdict and figures follow from its cases, unless they are given. */
export function aResult(name: string, changes: Partial<Result> = {}): Result {
  const { problem = '9663', cases = someCases(3) } = changes;
  const verdict = decidingCase(cases)?.verdict ?? 'AC';
  return {
    problem,
    solution: `solutions/${problem}/${name}`,
    language: 'typescript',
    verdict,
    expected: ['AC'],
    finished: true,
    score: verdict === 'AC' ? 100 : 0,
    maxScore: 100,
    cpuMs: Math.max(0, ...cases.map(({ cpuMs }) => cpuMs)),
    memoryBytes: Math.max(0, ...cases.map(({ memoryBytes }) => memoryBytes)),
    limits: { cpuMs: 10_000, memoryBytes: 128 * MB, outputBytes: 64 * MB },
    sourceHash: '0',
    groups: [],
    cases,
    ...changes,
  };
}

export function aReport(results: Result[], changes: Partial<Report> = {}): Report {
  return {
    format: 1,
    judgeVersion: '0.1.0',
    createdAt: '2026-01-02T03:04:05.000Z',
    complete: true,
    timeScale: 1,
    machine: {
      cpu: 'A CPU',
      platform: 'linux',
      runner: 'supervisor',
      approximate: false,
      isolation: [],
      toolchains: {},
    },
    warnings: [],
    problems: [
      { id: '1799', title: 'Bishop' },
      { id: '9663', title: 'N-Queen', url: 'https://example.com/9663' },
    ],
    results,
    ...changes,
  };
}

/** A report with this text in every place where a user or a solution can put one. */
export function reportFilledWith(text: string, other: string = text): Report {
  const failed = aCase({
    name: text,
    group: text,
    verdict: 'WA',
    message: other,
    input: { text: other, cut: false },
    stderr: other,
    location: { file: text, line: 1 },
    difference: {
      expected: { line: 9, before: other, after: text, cutBefore: false, cutAfter: true },
      actual: { line: 1000, before: text, after: other, cutBefore: false, cutAfter: false },
    },
  });
  const limits = { cpuMs: 1, memoryBytes: MB, outputBytes: MB };
  const results = [
    aResult(text, { problem: text, cases: [failed], sources: [{ path: text, text: other, cut: false }] }),
    aResult('', { problem: text, solution: other, cases: [], verdict: 'CE', message: other, language: text, limits }),
    aResult('', { problem: text, solution: text, cases: [], verdict: 'JE', message: other, score: null }),
    aResult(other, { problem: text, cases: [failed], expected: ['WA'] }),
  ];
  const { machine } = aReport([]);
  return aReport(results, {
    problems: [{ id: text, title: other, url: `https://example.com/?${other}` }],
    warnings: [other],
    judgeVersion: text,
    machine: { ...machine, cpu: text },
  });
}
