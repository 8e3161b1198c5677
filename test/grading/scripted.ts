import { setTimeout as delay } from 'node:timers/promises';
import type { Executor, RunJob } from '../../judge/executor/executor.ts';
import { bytesOf, contentOf } from '../../judge/files/content.ts';
import { type GradeOptions, grade } from '../../judge/grading/grade.ts';
import type { Execution } from '../../judge/model/execution.ts';
import type { Group, Problem, Solution } from '../../judge/model/problem.ts';
import type { Settings } from '../../judge/model/settings.ts';
import { MB } from '../../judge/model/units.ts';

/** How a run goes: by default at once, well within the limits, and with the right answer. */
export type Act = Partial<Execution> & { prints?: string; afterMs?: number; fails?: string };

export interface Script extends Partial<Omit<GradeOptions, 'executor' | 'settings'>> {
  /** The problem's cases, in file order. `second` is how the run alone goes. */
  readonly acts: readonly (Act & { group?: string | null; sample?: boolean; second?: Act })[];
  readonly groups?: readonly Group[];
  readonly slots?: number;
  /** Each of them hands in the one solution. An id that stands twice hands it in for two problems. */
  readonly students?: readonly string[];
  readonly settings?: Partial<Settings>;
  readonly executor?: Partial<Executor>;
  readonly readSource?: Solution['readSource'];
}

export const LIMITS = { cpuMs: 1000, memoryBytes: 128 * MB, outputBytes: MB };
export const WRONG_ANSWER = { prints: 'no\n' };

const SETTINGS = { timeScale: 1, languages: {}, libraries: [], allowances: {}, typecheck: false };
const SOURCE = { language: 'typescript', entry: 'a.ts', files: { 'a.ts': contentOf('') }, libraries: [] };
const QUICK = { exitCode: 0, signal: null, stoppedFor: null, cpuMs: 10, wallMs: 10, memoryBytes: MB, outputBytes: 4 };

/** Grades one solution with an executor that runs nothing, so that times and their order are the test's to choose. */
export async function gradeScript(script: Script) {
  const { acts, groups = [{ name: 'all', points: 100, scoring: 'all' }], slots = 1 } = script;
  const jobs: RunJob[] = [];
  const cases = acts.map(({ group = groups[0].name, sample = !group }, position) => {
    return { name: `c${position}`, group, sample, input: contentOf(`${position}`), answer: contentOf('yes\n') };
  });
  const problem: Problem = {
    ...{ id: 'p', title: 'P', limits: LIMITS, checker: { kind: 'lines' } },
    ...{ groups, cases, expect: new Map() },
  };
  const executor: Executor = {
    slots,
    machine: { cpu: 'none', platform: 'none', runner: 'script', approximate: false, isolation: [] },
    warnings: [],
    toolchain: async () => ({ version: '1', key: '1' }),
    build: async () => ({ program: { ...SOURCE, hash: '1', main: 'a.js' } }),
    async execute(job, signal) {
      jobs.push(job);
      const first = acts[Number(bytesOf(job.input))];
      const { prints = 'yes\n', afterMs = 0, fails, ...facts } = job.alone ? (first.second ?? first) : first;
      if (afterMs > 0) await delay(afterMs, undefined, { signal });
      if (fails) throw new Error(fails);
      return { ...QUICK, stdout: contentOf(prints), stderr: '', alone: job.alone === true, cached: false, ...facts };
    },
    release() {},
    async close() {},
    ...script.executor,
  };
  const readSource = script.readSource ?? (() => SOURCE);
  const solution: Solution = { problem: 'p', path: 'a.ts', language: 'typescript', expected: ['AC'], readSource };
  const work = {
    problems: [problem],
    solutions: script.students?.map((student) => ({ ...solution, student })) ?? [solution],
    warnings: [],
  };
  const report = await grade(work, { ...script, executor, settings: { ...SETTINGS, ...script.settings } });
  const [result] = report.results;
  return { report, result, jobs, verdicts: result.cases.map(({ verdict }) => verdict).join(' ') };
}
