import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';
import type { Session } from '../executor/session.ts';
import { contentOf } from '../files/content.ts';
import { isNative } from '../grading/full-source.ts';
import type { PreparedProblem } from '../grading/grade.ts';
import { validatorsFor } from '../grading/problem-programs/generation.ts';
import { ProblemPrograms } from '../grading/problem-programs/programs.ts';
import { expectedOfReference, withReference } from '../grading/problem-programs/reference.ts';
import { type ProblemTools, withToolsOf } from '../grading/problem-programs/tools.ts';
import { listTests } from '../grading/suites/list-tests.ts';
import { languagesOf } from '../languages/registry.ts';
import { MessageError } from '../messages/error.ts';
import { NATIVE_FAULTS } from '../messages/native.ts';
import { PROBLEM_FAULTS } from '../messages/problems.ts';
import { word } from '../messages/words.ts';
import { InputError, messageOf } from '../model/diagnostic.ts';
import {
  type Case,
  isGenerated,
  type ListedCase,
  type Problem,
  type ProblemProgram,
  type Solution,
} from '../model/problem.ts';
import { countsFor } from '../model/score.ts';
import { counted } from '../model/units.ts';
import type { SelectedWork } from '../workspace/selection.ts';
import { idleSolutionsOf, solutionOf, startersOf } from './idle-solutions.ts';

type PreflightSession = Session & { readonly signal?: AbortSignal };

interface ProblemUnderCheck {
  readonly problem: Problem;
  readonly cases: readonly Case[];
  readonly programs: ProblemPrograms;
  readonly tools: ProblemTools;
  readonly session: PreflightSession;
}

/**
 * Throws if a problem is seen to be wrong, so that nobody gets a grade from it. Otherwise `work` gets the cases and
 * programs that were checked. A check that cannot run here, for want of a compiler, shows nothing. With
 * `hasManualMarks`, the starter may pass, as it does in an exercise in refactoring.
 */
export async function withCheckedProblems<Outcome>(
  { problems, solutions }: Pick<SelectedWork, 'problems' | 'solutions'>,
  session: PreflightSession,
  hasManualMarks: boolean,
  work: (prepared: ReadonlyMap<Problem, PreparedProblem>) => Promise<Outcome>,
): Promise<Outcome> {
  const { executor, settings, signal = new AbortController().signal } = session;
  setMaxListeners(0, signal);
  const limit = pLimit(executor.slots);
  const listed = await limit.map(problems, (problem) => listTests(problem, session));
  const all = listed.map((problem) => new ProblemPrograms(problem, executor, settings, signal));
  const prepared = new Map<Problem, PreparedProblem>();
  const check = (programs: ProblemPrograms): Promise<string | undefined> =>
    withToolsOf(programs, async (tools) => {
      const { problem } = programs;
      const unusable = await findMissingSanitizer(problem, solutions, tools);
      if (unusable) return unusable;
      const cases = tools.cases();
      prepared.set(problem, { programs, cases });
      const checked = { problem, cases: await cases, programs, tools, session };
      const message =
        (await findBrokenValidator(checked)) ??
        (await findBadInput(checked)) ??
        (await findRandomInput(checked)) ??
        (await findReferenceFailure(checked)) ??
        (await findFreeMarks(checked, hasManualMarks));
      return message && `Problem ${problem.id}: ${message}`;
    });
  try {
    const faults = (await limit.map(all, check)).flatMap((message) => (message ? [{ message }] : []));
    if (faults.length > 0 && !signal.aborted) throw new InputError([...faults, { message: 'Nobody was graded.' }]);
    return await work(prepared);
  } finally {
    for (const programs of all) await programs.close();
  }
}

/** Only the languages that the class wrote in need the runtime. */
async function findMissingSanitizer(
  problem: Problem,
  solutions: readonly Solution[],
  tools: ProblemTools,
): Promise<string | undefined> {
  if (!problem.limits.sanitize) return undefined;
  const languages = new Set(solutions.filter((one) => one.problem === problem.id).map(({ language }) => language));
  for (const language of [...languages].filter(isNative)) {
    const entry = `empty.${language}`;
    const empty = solutionOf(problem, language, entry, { [entry]: contentOf('int main(void) { return 0; }\n') });
    const fault = await tools.build(empty).catch((error: unknown) => error);
    if (fault instanceof MessageError && fault.data.id === NATIVE_FAULTS.cannotSanitize.id) return word(fault.data);
  }
  return undefined;
}

/** The fault is the validator's own, so it is told once, and blames no case. */
async function findBrokenValidator({
  problem,
  cases,
  programs,
  session,
}: ProblemUnderCheck): Promise<string | undefined> {
  const used = cases.flatMap(({ group, test }) => (test ? [] : validatorsFor(problem, group)));
  for (const validator of new Set(used)) {
    try {
      await programs.invoke('validator', validator);
    } catch (error) {
      if (!(await lacksToolchain(validator, session))) return messageOf(error);
    }
  }
  return undefined;
}

async function lacksToolchain({ readSource }: ProblemProgram, { executor }: Session): Promise<boolean> {
  try {
    return await executor.toolchain(readSource().language).then(
      () => false,
      () => true,
    );
  } catch {
    // A source that cannot be read is broken on every machine.
    return false;
  }
}

function findBadInput(checked: ProblemUnderCheck): Promise<string | undefined> {
  return findFailure(checked, async ({ name, input, group, fault, test }) => {
    if (test) return fault && word(fault);
    if (fault !== undefined) return `case ${name} could not be made. ${word(fault)}`;
    try {
      const rejection = await checked.tools.validate(input, { group });
      return rejection && `the input of case ${name} is invalid. Fix the case or the validator.\n${rejection}`;
    } catch (error) {
      // A validator that is still not built has no toolchain here.
      if (error instanceof MessageError && error.data.id === PROBLEM_FAULTS.notBuilt.id) return undefined;
      return `the input of case ${name} could not be checked. ${messageOf(error)}`;
    }
  });
}

/** Such a generator would give a regrade, or another shard, other cases. */
async function findRandomInput({ problem, cases, tools }: ProblemUnderCheck): Promise<string | undefined> {
  for (const [position, { path }] of (problem.generators ?? []).entries()) {
    const listed = problem.cases.filter(isGenerated).find(({ generator = 0 }) => generator === position);
    if (!listed) continue;
    const again = await tools.generate(listed, { raw: listed.raw, fresh: true }).catch(() => undefined);
    const differs = again !== undefined && again.hash !== cases[problem.cases.indexOf(listed)]?.input.hash;
    again?.discard();
    if (differs)
      return `the generator ${path} gave two different inputs for case ${listed.name}. Take its seed from its arguments.`;
  }
  return undefined;
}

async function findReferenceFailure(checked: ProblemUnderCheck): Promise<string | undefined> {
  const { problem, session } = checked;
  const reference = problem.referenceProgram;
  if (!reference) return undefined;
  const allowed: readonly string[] = ['AC', 'JE', 'SKIP', ...expectedOfReference(problem)];
  const parts = ['the reference', problem.drivers && 'the driver', problem.provided && 'the provided files'];
  const suspects = parts.filter(Boolean).join(' or ');
  const outcome = await withReference(problem, reference, session, (judge) =>
    findFailure(checked, async (testCase) => {
      const { verdict, message, credit } = await judge(testCase);
      // Where a checker grades how good an answer is, the reference need not give the best one.
      if (allowed.includes(verdict) || credit) return undefined;
      const fix = `Fix the ${verdict === 'TLE' || verdict === 'MLE' ? 'limits' : 'case'} or ${suspects}.`;
      const scale =
        verdict === 'TLE'
          ? ' On a slow machine, raise --time-scale. If it is slow on purpose, say so under "expect".'
          : '';
      return `the reference ${reference.path} gets ${verdict} on case ${testCase.name}. ${fix}${scale}\n${message}`;
    }),
  ).catch(() => undefined);
  if (typeof outcome !== 'object') return outcome;
  return `the reference ${reference.path} does not build. Fix ${suspects}.\n${word(outcome.compileError)}`;
}

async function findFreeMarks(checked: ProblemUnderCheck, hasManualMarks: boolean): Promise<string | undefined> {
  const { problem, cases, session } = checked;
  const kinds = languagesOf(session.settings);
  for (const idle of idleSolutionsOf(problem, cases, kinds)) {
    if (!(await earnsFullMarks(checked, idle))) continue;
    const also = problem.referenceProgram ? `, or fix the reference ${problem.referenceProgram.path}` : '';
    return `a solution that does nothing earns full marks. Add a case whose answer needs some work${also}.`;
  }
  for (const starter of hasManualMarks ? [] : startersOf(problem, kinds)) {
    if (!(await earnsFullMarks(checked, starter))) continue;
    return `the untouched starter ${starter.path} earns full marks. Take the solution out of it, or add a case that it fails.`;
  }
  return undefined;
}

async function earnsFullMarks({ problem, cases, tools }: ProblemUnderCheck, solution: Solution): Promise<boolean> {
  const scored = cases.filter(({ group }) => problem.groups.some((one) => one.points > 0 && countsFor(one, group)));
  const built = await tools.build(solution).catch(() => undefined);
  if (!built || 'compileError' in built) return false;
  for (const testCase of scored) if ((await built.judge(testCase)).verdict !== 'AC') return false;
  return scored.length > 0;
}

/** Describes the first case that fails, and counts the others. */
async function findFailure(
  { problem, cases, session }: ProblemUnderCheck,
  describe: (testCase: Case) => Promise<string | undefined>,
): Promise<string | undefined> {
  const faults = await pLimit(session.executor.slots).map(cases, describe);
  const [first, ...others] = faults.filter(Boolean);
  if (first === undefined) return undefined;
  const failing = problem.cases.filter((_, position) => faults[position]);
  return [
    first.trimEnd(),
    ...(others.length > 0 ? [`This check also fails on ${counted(others.length, 'other case')}.`] : []),
    ...stepsToLeaveOut(problem, failing),
  ].join('\n');
}

/** A teacher cannot be asked to repair imported cases, but can grade without them. */
function stepsToLeaveOut({ id, origin, cases, referenceProgram }: Problem, failing: readonly ListedCase[]): string[] {
  if (!origin) return [];
  if (failing.length === cases.length) return ['No case is left to grade by. Fix this, or set another problem.'];
  const names = failing.map(({ name }) => name).join(', ');
  const steps = [
    `The cases come from ${origin}. To grade with the others, delete these from testcases/${id}.yaml, and run this command again: ${names}`,
  ];
  if (!referenceProgram || !failing.some(({ sample }) => sample)) return steps;
  return [
    ...steps,
    `But first compare each sample with the statement. If it is right, keep it, and replace the program that fails on it in problems/${id}.yaml.`,
  ];
}
