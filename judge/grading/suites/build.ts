// Builds a solution once with each file of tests, so that a sample's program holds nothing of a hidden file.

import type { Build, BuildJob, Executor } from '../../executor/executor.ts';
import { MessageError } from '../../messages/error.ts';
import { store } from '../../messages/stored.ts';
import { SUITE_FAULTS } from '../../messages/suites.ts';
import { groupBy } from '../../model/group-by.ts';
import {
  isGenerated,
  type Limits,
  type Problem,
  type Program,
  type Source,
  type Suite,
  type UnitTest,
} from '../../model/problem.ts';
import type { Settings } from '../../model/settings.ts';
import { languagesServedBy } from '../../model/suites.ts';
import { processLimits, SuiteRun, type TestResult } from './suite-run.ts';

interface BuiltSuite {
  readonly build: Build;
  readonly tests: readonly string[];
  /** The key holds the limits, and whether the cache is used. */
  readonly runs: Map<string, SuiteRun>;
}

interface TestContext {
  readonly programs: {
    readonly executor: Executor;
    readonly settings: Settings;
    readonly problem: Problem;
    readonly signal: AbortSignal;
  };
  readonly program: Program;
  readonly limits: Limits;
  readonly fresh?: boolean;
}

/** The key is the program that stands for the solution, and then the suite's path. */
const builtSuites = new WeakMap<Program, ReadonlyMap<string, BuiltSuite>>();

export function withSuite(source: Source, suite: Suite): Source {
  const { path, language, framework, entry, files, data, solutionName } = suite;
  if (!languagesServedBy(language).includes(source.language)) {
    throw new MessageError(SUITE_FAULTS.otherLanguage({ file: path, language: source.language, wanted: language }));
  }
  const { callee: _callee, driver: _driver, ...own } = source;
  return { ...own, dataFiles: { ...source.dataFiles, ...data }, suite: { framework, entry, files, solutionName } };
}

/** It is a CE only if nothing builds. Otherwise a file that does not build costs only its own tests. */
export async function buildWithSuites(
  executor: Executor,
  { cases }: Problem,
  job: BuildJob,
  signal: AbortSignal,
): Promise<Build> {
  const tested = cases.flatMap((one) => {
    if (isGenerated(one) || !one.test) return [];
    if (one.fault) throw new MessageError(one.fault);
    return [{ ...one.test, sample: one.sample }];
  });
  const files = groupBy(tested, ({ suite }) => suite.path);
  const jobs = [...files.values()].flatMap(([first]) =>
    first ? [{ ...first, source: withSuite(job.source, first.suite) }] : [],
  );
  const plain = tested.length < cases.length ? await executor.build(job, signal) : undefined;
  if (plain && 'compileError' in plain) return plain;
  const built = new Map<string, BuiltSuite>();
  for (const { suite, source } of jobs.toSorted((a, b) => Number(b.sample) - Number(a.sample))) {
    const build = await executor.build({ ...job, source }, signal);
    built.set(suite.path, { build, tests: files.get(suite.path)?.map(({ name }) => name) ?? [], runs: new Map() });
  }
  const builds = [...built.values()].map(({ build }) => build);
  const main = plain ?? builds.find((build) => 'program' in build) ?? builds[0];
  if (!main) throw new Error("The suite's tests have not been listed.");
  if ('program' in main) builtSuites.set(main.program, built);
  return main;
}

export function suiteProgramsOf(program: Program): Program[] {
  const builds = [...(builtSuites.get(program)?.values() ?? [])].map(({ build }) => build);
  return builds.flatMap((build) => ('program' in build && build.program !== program ? build.program : []));
}

export async function judgeTest(
  { programs, program, limits, fresh }: TestContext,
  { suite, name }: UnitTest,
  signal: AbortSignal,
): Promise<TestResult> {
  const built = builtSuites.get(program)?.get(suite.path);
  if (!built) throw new Error(`The solution was not built with ${suite.path}.`);
  const { build, tests, runs } = built;
  if ('compileError' in build) {
    return {
      verdict: 'CE',
      ...store('message', build.compileError),
      cpuMs: 0,
      wallMs: 0,
      memoryBytes: 0,
      cached: false,
    };
  }
  const { executor, settings, problem } = programs;
  const job = {
    program: build.program,
    limits: processLimits(limits, suite.framework, settings.timeScale),
    files: { ...problem.provided, ...suite.data },
    tests,
    fresh,
  };
  const key = JSON.stringify([limits, fresh]);
  const run = runs.get(key) ?? new SuiteRun(executor, job, limits, programs.signal);
  runs.set(key, run);
  return run.resultOf(name, signal);
}
