import type { Executor } from '../../executor/executor.ts';
import type { Session } from '../../executor/session.ts';
import { bytesOf } from '../../files/content.ts';
import { type ProblemTools, withProblemTools } from '../../grading/problem-programs/tools.ts';
import { word } from '../../messages/words.ts';
import type { StressFailure, StressReport } from '../../model/commands/stress.ts';
import { type Diagnostic, InputError, messageOf } from '../../model/diagnostic.ts';
import {
  isProgram,
  type Problem,
  type Solution,
  SourceError,
  seededGeneratorsOf,
  testOf,
} from '../../model/problem.ts';
import { describeCall, type GeneratorArgs } from './generator-args.ts';
import { type Failure, InputTester } from './input-tester.ts';
import { CaseSaver, checkGroup, type SaveTarget } from './save.ts';
import { type SearchPlan, search } from './search.ts';
import { SharedInputs } from './shared-inputs.ts';
import { shrinkFailure } from './shrink.ts';

export interface StressPlan extends SearchPlan {
  readonly shrinkTimeMs: number;
  readonly save?: SaveTarget;
  readonly signal: AbortSignal;
}

/** What the solutions of one problem share. */
interface StressContext {
  readonly plan: StressPlan;
  readonly shared: SharedInputs;
  readonly saver?: CaseSaver;
  readonly slots: number;
}

type StressResult = Partial<StressReport> & Pick<StressReport, 'outcome'>;

/** For each solution in turn, looks for an input on which it fails, and shrinks that input. */
export async function stressSolutions(
  problem: Problem,
  solutions: readonly Solution[],
  plan: StressPlan,
  { executor, settings }: Session,
  onReport: (report: StressReport) => void,
): Promise<StressReport[]> {
  const { seed, signal, save } = plan;
  const missing = missingPrograms(problem);
  if (missing.length > 0) throw new InputError(missing);
  checkGroup(problem, save?.group);
  let runs = 0;
  const execute: Executor['execute'] = (job, jobSignal) => {
    runs++;
    return executor.execute(job, jobSignal);
  };
  return withProblemTools(problem, { executor: { ...executor, execute }, settings, signal }, async (tools) => {
    const shared = new SharedInputs(problem, tools, { remember: solutions.length > 1 });
    const context = { plan, shared, saver: save && new CaseSaver(problem, tools, save), slots: executor.slots };
    const reports: StressReport[] = [];
    for (const solution of solutions) {
      runs = 0;
      const result = await searchAndShrink(solution, context);
      const heading = { problem: problem.id, solution: solution.path, seed, complete: !signal.aborted };
      const report = { ...heading, generated: 0, distinct: 0, largestSize: 0, runs, ...result };
      reports.push(report);
      onReport(report);
      if (signal.aborted) break;
    }
    return reports;
  });
}

/** Says which programs the problem lacks for a stress test, and how to add them. */
export function missingPrograms(problem: Problem): Diagnostic[] {
  const { id, referenceProgram, interactor, checker } = problem;
  if (problem.suites && problem.cases.every(testOf)) {
    const message = `The problem ${id} has only unit tests, so there is no input to generate. Use \`judge verify --mutants\` to find weak tests.`;
    return [{ message }];
  }
  const lacksReference = !referenceProgram && !interactor && !isProgram(checker);
  const fixes = [
    seededGeneratorsOf(problem).length === 0 &&
      `no generator. Add "generator: ${id}/generator.ts" to its spec: a program that prints one input when called with SEED and SIZE, from 1 to 100.`,
    lacksReference &&
      `no reference. Add "reference: NAME" to its spec, naming a solution in solutions/${id}/ that you trust.`,
    problem.cases.some(({ contains, matches }) => contains || matches) &&
      problem.cases.every(({ ignoresStdout }) => ignoresStdout) &&
      'no case with a whole answer, so an output that differs from the reference\'s may be right. Give a case an "output", or test with cases alone.',
  ].filter(Boolean);
  return fixes.map((fix) => ({ message: `The problem ${id} has ${fix}` }));
}

async function searchAndShrink(
  solution: Solution,
  { plan, shared, saver, slots }: StressContext,
): Promise<StressResult> {
  const { signal } = plan;
  let built: Awaited<ReturnType<ProblemTools['build']>>;
  try {
    built = await shared.tools.build(solution);
  } catch (error) {
    if (signal.aborted) return { outcome: 'passed' };
    return { outcome: error instanceof SourceError ? 'CE' : 'JE', message: messageOf(error) };
  }
  if ('compileError' in built) return { outcome: 'CE', message: word(built.compileError) };
  // The search has little time, and none of it must go to the compiler.
  await shared.tools.prepare();
  const tester = new InputTester(shared, built);
  const { found, fault, ...tally } = await search(tester, plan, { slots, signal });
  if (!found) return { ...tally, outcome: fault ? 'JE' : 'passed', message: fault };
  const { best, shrinking } = await shrink(plan, tester, found, slots);
  const failure: StressFailure = {
    original: {
      ...found.args,
      call: describeCall(shared.problem, found.args),
      sizeBytes: found.failure.input.sizeBytes,
    },
    shrinking,
    input: bytesOf(best.input).toString(),
    sizeBytes: best.input.sizeBytes,
    answer: bytesOf(best.answer).toString(),
    result: best.result,
  };
  const result: StressResult = { ...tally, outcome: 'failed', failure };
  try {
    return { ...result, saved: await saver?.save(best) };
  } catch (error) {
    return { ...result, message: `The case was not saved. ${messageOf(error)}` };
  }
}

async function shrink(
  { shrinkTimeMs, signal, onProgress }: StressPlan,
  tester: InputTester,
  found: { args: GeneratorArgs; failure: Failure },
  slots: number,
): Promise<{ best: Failure; shrinking: StressFailure['shrinking'] }> {
  const clock = AbortSignal.timeout(shrinkTimeMs);
  const onStep = ({ input }: Failure): void => onProgress({ stage: 'shrink', sizeBytes: input.sizeBytes });
  onStep(found.failure);
  const best = await shrinkFailure(tester, found, { slots, signal: AbortSignal.any([signal, clock]) }, onStep);
  if (signal.aborted) return { best, shrinking: 'interrupted' };
  if (!tester.shared.hasValidator) return { best, shrinking: 'no-validator' };
  return { best, shrinking: clock.aborted ? 'out-of-time' : 'finished' };
}
