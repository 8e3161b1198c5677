import type { Executor } from '../../executor/executor.ts';
import type { Session } from '../../executor/session.ts';
import { bytesOf } from '../../files/content.ts';
import { type ProblemTools, withProblemTools } from '../../grading/problem-programs/tools.ts';
import type { StressFailure, StressReport } from '../../model/commands/stress.ts';
import { InputError, messageOf } from '../../model/diagnostic.ts';
import { type Problem, type Solution, SourceError } from '../../model/problem.ts';
import { type Draw, Examiner, type Failure } from './examiner.ts';
import { checkGroup, type Destination, saveFailure } from './save.ts';
import { type SearchPlan, search } from './search.ts';
import { Shrinker } from './shrink.ts';

interface StressPlan extends SearchPlan {
  readonly problem: Problem;
  readonly solution: Solution;
  readonly shrinkTimeMs: number;
  readonly save?: Destination;
  readonly signal: AbortSignal;
}

type Findings = Partial<StressReport> & Pick<StressReport, 'outcome'>;

/** Tried at each smaller size, beside the seed that failed. Without a validator they are the only hope. */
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
  const findings = await withProblemTools(problem, session, (workshop) => investigate(plan, workshop, executor.slots));
  const heading = { problem: problem.id, solution: solution.path, seed, complete: !signal.aborted };
  return { ...heading, generated: 0, distinct: 0, largestSize: 0, runs, ...findings };
}

function checkProblem({ id, generator, referenceProgram, interactor, checker }: Problem): void {
  const lacksOracle = !referenceProgram && !interactor && checker.kind !== 'program';
  const mends = [
    !generator &&
      `no generator. Add "generator: ${id}/generator.ts" to its spec: a program that prints one input when called with SEED and SIZE, from 1 to 100.`,
    lacksOracle &&
      `no reference. Add "reference: NAME" to its spec, naming a solution in solutions/${id}/ that you trust.`,
  ].filter(Boolean);
  if (mends.length > 0) throw new InputError(mends.map((mend) => ({ message: `The problem ${id} has ${mend}` })));
}

async function investigate(plan: StressPlan, workshop: ProblemTools, slots: number): Promise<Findings> {
  const { problem, signal } = plan;
  let built: Awaited<ReturnType<ProblemTools['build']>>;
  try {
    built = await workshop.build(plan.solution);
  } catch (error) {
    if (signal.aborted) return { outcome: 'passed' };
    return { outcome: error instanceof SourceError ? 'CE' : 'JE', message: messageOf(error) };
  }
  if ('compileError' in built) return { outcome: 'CE', message: built.compileError };
  const examiner = new Examiner(problem, workshop, built);
  const { found, fault, ...tally } = await search(examiner, plan, { slots, signal });
  if (!found) return { ...tally, outcome: fault ? 'JE' : 'passed', message: fault };
  const { best, shrinking } = await shrink(plan, examiner, found, slots);
  const failure: StressFailure = {
    original: { ...found.draw, sizeBytes: found.failure.input.sizeBytes },
    shrinking,
    input: bytesOf(best.input).toString(),
    sizeBytes: best.input.sizeBytes,
    answer: bytesOf(best.answer).toString(),
    result: best.result,
  };
  const findings: Findings = { ...tally, outcome: 'failed', failure };
  try {
    return { ...findings, saved: plan.save && saveFailure(problem, await workshop.cases(), best, plan.save) };
  } catch (error) {
    return { ...findings, message: `The case was not saved. ${messageOf(error)}` };
  }
}

async function shrink(
  { problem, shrinkTimeMs, signal, onProgress }: StressPlan,
  examiner: Examiner,
  { draw, failure }: { draw: Draw; failure: Failure },
  slots: number,
): Promise<{ best: Failure; shrinking: StressFailure['shrinking'] }> {
  const clock = AbortSignal.timeout(shrinkTimeMs);
  const onStep = ({ input }: Failure): void => onProgress({ stage: 'shrink', sizeBytes: input.sizeBytes });
  const shrinker = new Shrinker(examiner, failure, { slots, signal: AbortSignal.any([signal, clock]) }, onStep);
  const hasValidator = Boolean(problem.validators?.length);
  onStep(failure);
  await shrinker.bySize(draw, hasValidator ? OTHER_SEEDS.withValidator : OTHER_SEEDS.alone);
  if (hasValidator) await shrinker.byEdits();
  const { best } = shrinker;
  if (signal.aborted) return { best, shrinking: 'interrupted' };
  if (!hasValidator) return { best, shrinking: 'no-validator' };
  return { best, shrinking: clock.aborted ? 'out-of-time' : 'finished' };
}
