import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';
import type { Executor } from '../../executor/executor.ts';
import { bytesOf } from '../../files/content.ts';
import { ProblemPrograms } from '../../grading/problem-programs/programs.ts';
import type { BuiltSolution } from '../../grading/problem-programs/tools.ts';
import { findBuiltIn } from '../../languages/registry.ts';
import type { Gap, MutantTally } from '../../model/commands/mutants.ts';
import { unchecked, type VerifyCheck } from '../../model/commands/verify.ts';
import { messageOf } from '../../model/diagnostic.ts';
import type { ProblemProgram } from '../../model/problem.ts';
import { sum } from '../../model/score.ts';
import { CaseSaver, type SaveTarget } from '../stress/save.ts';
import { SharedInputs } from '../stress/shared-inputs.ts';
import { trackExecutorErrors, type VerifyContext } from '../verify/context.ts';
import { shortLimitMs } from './builder.ts';
import { CaseFilter, type TimedCase } from './case-filter.ts';
import { summariseMutants } from './findings.ts';
import { GapSearch, type ProvenGap } from './gap-search.ts';
import { InputSupply } from './input-supply.ts';
import { listMutants } from './mutate.ts';

export interface MutantOptions {
  /** Builds and runs the mutants. It has no cache, which they would only fill. */
  readonly executor: Executor;
  readonly timeMs: number;
  readonly save?: SaveTarget;
}

interface TimeBound {
  /** When `signal` aborts, on the clock of `performance.now`. */
  readonly deadline: number;
  readonly signal: AbortSignal;
}

/** While mutants are waiting, no step is given less time than this, because each step has a cost to start. */
const SHORTEST_STEP_MS = 2000;

/** Looks for small changes to the reference that are wrong, but pass every case. */
export async function checkMutants(context: VerifyContext, options: MutantOptions): Promise<VerifyCheck> {
  const { problem, session, cases } = context;
  const reference = problem.referenceProgram;
  if (!reference) return unchecked('mutants', 'the problem has no reference to change');
  if (cases.length < problem.cases.length) return unchecked('mutants', 'a case could not be generated');
  const clock = new AbortController();
  const timer = setTimeout(() => clock.abort(), options.timeMs);
  const signal = AbortSignal.any([session.signal, clock.signal]);
  setMaxListeners(0, signal);
  try {
    return await tryMutants(context, reference, options, { deadline: performance.now() + options.timeMs, signal });
  } catch (error) {
    const finding = context.classifyFailure(messageOf(error));
    return { ...unchecked('mutants', 'a program failed'), state: finding.state, findings: [finding] };
  } finally {
    clearTimeout(timer);
  }
}

async function tryMutants(
  context: VerifyContext,
  { path, readSource }: ProblemProgram,
  options: MutantOptions,
  { deadline, signal }: TimeBound,
): Promise<VerifyCheck> {
  const { problem, session, tools, cases } = context;
  const source = readSource();
  const { language } = source;
  if (!findBuiltIn(language)) return unchecked('mutants', `the reference is in ${language}, which is not built in`);
  const mutants = listMutants(source);
  if (mutants.length === 0)
    return unchecked('mutants', 'the reference has no comparison, number or operator to change');
  const reference = await tools.build({ problem: problem.id, path, language, expected: ['AC'], readSource });
  if ('compileError' in reference) return unchecked('mutants', 'the reference does not build');
  const timed = await timeCases(context, reference, signal);
  if (signal.aborted) return unchecked('mutants', 'the time ran out before the first mutant. Give a longer --time');
  if (timed.length < cases.length) return unchecked('mutants', 'the reference does not get full marks');

  const { executor, classifyFailure } = trackExecutorErrors(options.executor);
  const programs = new ProblemPrograms(problem, executor, session.settings, signal);
  const shared = new SharedInputs(problem, tools, { remember: true });
  const supply = new InputSupply(problem, cases, shared);
  const filter = new CaseFilter(programs, timed, mutants);
  const limitMs = shortLimitMs(timed.reduce((most, { referenceMs }) => Math.max(most, referenceMs), 0));
  const { slots } = executor;
  const search = new GapSearch({ shared, supply, reference, shortLimitMs: limitMs, deadline, slots, signal });
  // A generated input is only stdin, so it may be no valid input where every case needs more than that.
  const needsExtras =
    cases.length > 0 &&
    cases.every(({ test, argv, files, writes, ignoresStdout }) => test || argv || files || writes || ignoresStdout);
  const halfway = (): number => performance.now() + Math.max(SHORTEST_STEP_MS, (deadline - performance.now()) / 2);
  try {
    while (!filter.isDone && !signal.aborted) {
      for (const built of await filter.nextSurvivors(halfway())) search.add(built);
      if (!needsExtras) await search.run(filter.isDone ? deadline : halfway());
    }
  } finally {
    for (const { built } of search.survivors) built.release();
    await programs.close();
  }
  const ranOutOfTime = signal.aborted;
  return summariseMutants({
    problem,
    tally: tallyOf(mutants.length, filter, search),
    gaps: await saveGaps(context, search.gaps, session.signal.aborted ? undefined : options.save),
    needsExtras,
    ranOutOfTime,
    generatorError: supply.generatorError,
    judgeError: filter.judgeError === undefined ? undefined : classifyFailure(filter.judgeError),
  });
}

/** Returns the cases that the reference passes. Its runs are usually in the cache, from the other checks. */
async function timeCases(
  { session, cases }: VerifyContext,
  reference: BuiltSolution,
  signal: AbortSignal,
): Promise<TimedCase[]> {
  const timed = await pLimit(session.executor.slots).map(cases, async (testCase) => {
    const { verdict, cpuMs } = await reference.judge(testCase, { signal });
    return verdict === 'AC' ? [{ testCase, referenceMs: cpuMs }] : [];
  });
  // A file's tests share one process only if they have the same limit.
  const slowest = timed
    .flat()
    .reduce((most, { testCase, referenceMs }) => (testCase.test ? Math.max(most, referenceMs) : most), 0);
  return timed.flat().map((one) => (one.testCase.test ? { ...one, referenceMs: slowest } : one));
}

function tallyOf(total: number, { counts }: CaseFilter, search: GapSearch): MutantTally {
  const wrong = sum(search.gaps.map(({ mutations }) => mutations.length));
  const survivors = [...search.survivors].map(({ built, passed }) => ({ ...built.mutation, inputs: passed.size }));
  const notTried = total - sum(Object.values(counts)) - wrong - survivors.length;
  return { total, ...counts, notTried, wrong, survivors };
}

async function saveGaps(
  { problem, tools }: VerifyContext,
  proven: readonly ProvenGap[],
  target: SaveTarget | undefined,
): Promise<Gap[]> {
  const saver = target && new CaseSaver(problem, tools, target);
  const gaps: Gap[] = [];
  for (const { failure, mutations } of proven) {
    const { input, answer, result } = failure;
    const gap = { mutations, input: bytesOf(input).toString(), answer: bytesOf(answer).toString(), result };
    try {
      gaps.push({ ...gap, saved: await saver?.save(failure) });
    } catch (error) {
      gaps.push({ ...gap, saveError: messageOf(error) });
    }
  }
  return gaps;
}
