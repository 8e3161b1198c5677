import type { Executor } from '../../executor/executor.ts';
import type { Session } from '../../executor/session.ts';
import { bytesOf } from '../../files/content.ts';
import { type ProblemTools, withProblemTools } from '../../grading/problem-programs/tools.ts';
import type { StressFailure, StressReport } from '../../model/commands/stress.ts';
import { InputError, messageOf } from '../../model/diagnostic.ts';
import { isProgram, type Problem, type Solution, SourceError } from '../../model/problem.ts';
import { callPasses } from './call-edits.ts';
import { type Failure, type GeneratorArgs, InputTester } from './input-tester.ts';
import { checkGroup, type SaveTarget, saveFailure } from './save.ts';
import { type SearchPlan, search } from './search.ts';
import { Shrinker } from './shrink.ts';

interface StressPlan extends SearchPlan {
  readonly problem: Problem;
  readonly solution: Solution;
  readonly shrinkTimeMs: number;
  readonly save?: SaveTarget;
  readonly signal: AbortSignal;
}

type StressResult = Partial<StressReport> & Pick<StressReport, 'outcome'>;

/** How many more seeds are tried at each smaller size. Without a validator, this is the only way to shrink. */
const OTHER_SEEDS = { withValidator: 1, alone: 9 };

/** Looks for an input on which the solution fails, and shrinks it. */
export async function stressSolution(plan: StressPlan, { executor, settings }: Session): Promise<StressReport> {
  const { problem, solution, seed, signal } = plan;
  checkProblem(problem);
  checkGroup(problem, plan.save?.group);
  let runs = 0;
  const execute: Executor['execute'] = (job, jobSignal) => {
    runs++;
    return executor.execute(job, jobSignal);
  };
  const session = { executor: { ...executor, execute }, settings, signal };
  const result = await withProblemTools(problem, session, (tools) => searchAndShrink(plan, tools, executor.slots));
  const heading = { problem: problem.id, solution: solution.path, seed, complete: !signal.aborted };
  return { ...heading, generated: 0, distinct: 0, largestSize: 0, runs, ...result };
}

function checkProblem({ id, generator, referenceProgram, interactor, checker }: Problem): void {
  const lacksReference = !referenceProgram && !interactor && !isProgram(checker);
  const fixes = [
    !generator &&
      `no generator. Add "generator: ${id}/generator.ts" to its spec: a program that prints one input when called with SEED and SIZE, from 1 to 100.`,
    lacksReference &&
      `no reference. Add "reference: NAME" to its spec, naming a solution that you trust, in solutions/${id}/ or in a folder that judge.yaml lists under "solutions".`,
  ].filter(Boolean);
  if (fixes.length > 0) throw new InputError(fixes.map((fix) => ({ message: `The problem ${id} has ${fix}` })));
}

async function searchAndShrink(plan: StressPlan, tools: ProblemTools, slots: number): Promise<StressResult> {
  const { problem, signal } = plan;
  let built: Awaited<ReturnType<ProblemTools['build']>>;
  try {
    built = await tools.build(plan.solution);
  } catch (error) {
    if (signal.aborted) return { outcome: 'passed' };
    return { outcome: error instanceof SourceError ? 'CE' : 'JE', message: messageOf(error) };
  }
  if ('compileError' in built) return { outcome: 'CE', message: built.compileError };
  const tester = new InputTester(problem, tools, built);
  const { found, fault, ...tally } = await search(tester, plan, { slots, signal });
  if (!found) return { ...tally, outcome: fault ? 'JE' : 'passed', message: fault };
  const { best, shrinking } = await shrink(plan, tester, found, slots);
  const failure: StressFailure = {
    original: { ...found.args, sizeBytes: found.failure.input.sizeBytes },
    shrinking,
    input: bytesOf(best.input).toString(),
    sizeBytes: best.input.sizeBytes,
    answer: bytesOf(best.answer).toString(),
    result: best.result,
  };
  const result: StressResult = { ...tally, outcome: 'failed', failure };
  try {
    return { ...result, saved: plan.save && saveFailure(problem, await tools.cases(), best, plan.save) };
  } catch (error) {
    return { ...result, message: `The case was not saved. ${messageOf(error)}` };
  }
}

async function shrink(
  { problem, shrinkTimeMs, signal, onProgress }: StressPlan,
  tester: InputTester,
  { args, failure }: { args: GeneratorArgs; failure: Failure },
  slots: number,
): Promise<{ best: Failure; shrinking: StressFailure['shrinking'] }> {
  const clock = AbortSignal.timeout(shrinkTimeMs);
  const onStep = ({ input }: Failure): void => onProgress({ stage: 'shrink', sizeBytes: input.sizeBytes });
  const shrinker = new Shrinker(tester, failure, { slots, signal: AbortSignal.any([signal, clock]) }, onStep);
  const hasValidator = Boolean(problem.validators?.length);
  onStep(failure);
  await shrinker.bySize(args, hasValidator ? OTHER_SEEDS.withValidator : OTHER_SEEDS.alone);
  if (hasValidator) await shrinker.byEdits(problem.callee && callPasses(problem.callee));
  const { best } = shrinker;
  if (signal.aborted) return { best, shrinking: 'interrupted' };
  if (!hasValidator) return { best, shrinking: 'no-validator' };
  return { best, shrinking: clock.aborted ? 'out-of-time' : 'finished' };
}
