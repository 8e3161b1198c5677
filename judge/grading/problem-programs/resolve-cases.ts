import pLimit from 'p-limit';
import { causeOfError, MessageError } from '../../messages/error.ts';
import { PROBLEM_FAULTS } from '../../messages/problems.ts';
import { type Case, demandsOf, isAnsweredByReference, isGenerated, type ListedCase } from '../../model/problem.ts';
import { settleEmptyResults } from './empty-results.ts';
import { answer, generate, inputOf, NOTHING, print, validate, validatorsFor } from './generation.ts';
import type { ProblemPrograms, RunOptions } from './programs.ts';
import { mayHoldPrompts, withoutPrompts } from './wording.ts';

/** Generates the cases that need it. A case that cannot be made has a `fault`. Data lasts until `programs` closes. */
export async function resolveCases(
  programs: ProblemPrograms,
  listed: readonly ListedCase[],
  call: RunOptions = {},
  onMade?: (done: number, total: number) => void,
): Promise<Case[]> {
  const limit = pLimit(programs.executor.slots);
  const open = listed.filter((one) => isGenerated(one) || one.needsAnswer);
  for (const one of open) startBuilds(programs, one);
  let done = 0;
  const make = async (one: ListedCase): Promise<Case> => {
    const made = await completeCase(programs, one, call);
    onMade?.(++done, open.length);
    return made;
  };
  let cases = await Promise.all(listed.map((one) => (isGenerated(one) || one.needsAnswer ? limit(make, one) : one)));
  if (mayHoldPrompts(programs.problem)) {
    const isTyped = listed.map((one) => !isAnsweredByReference(one));
    cases = await limit.map(cases, (one, index) =>
      isTyped[index] && !one.test ? tidyTypedAnswer(programs, one) : one,
    );
  }
  return settleEmptyResults(programs.problem, listed, cases, (one) => limit(() => runReference(programs, one, call)));
}

async function tidyTypedAnswer(programs: ProblemPrograms, testCase: Case): Promise<Case> {
  try {
    const options = { isTyped: true, inputOf: (one: ListedCase) => inputOf(programs, one) };
    return { ...testCase, answer: await withoutPrompts(programs, testCase, testCase.answer, options) };
  } catch (error) {
    return { ...testCase, fault: causeOfError(error) };
  }
}

/** Starts to build the programs that make this case, so that they are built side by side. */
function startBuilds(programs: ProblemPrograms, listed: ListedCase): void {
  const { problem } = programs;
  const { generators, referenceProgram, interactor } = problem;
  const generator = isGenerated(listed) && generators?.[listed.generator ?? 0];
  if (generator) programs.startBuild('generator', generator);
  for (const validator of validatorsFor(problem, listed.group)) programs.startBuild('validator', validator);
  if (referenceProgram && !interactor && isAnsweredByReference(listed))
    programs.startBuild('reference', referenceProgram);
}

/** Gives the reference's own results on a case, or undefined if it has none. */
async function runReference(
  programs: ProblemPrograms,
  listed: ListedCase,
  call: RunOptions,
): Promise<Pick<Case, 'input' | 'answer'> | undefined> {
  const { referenceProgram: program } = programs.problem;
  if (!program) return undefined;
  try {
    const input = isGenerated(listed) ? programs.hold(await generate(programs, listed, call)) : listed.input;
    const extras = { argv: listed.argv, files: listed.files };
    return {
      input,
      answer: programs.hold(await print(programs, { role: 'reference', program, input }, { ...call, extras })),
    };
  } catch {
    return undefined;
  }
}

async function completeCase(programs: ProblemPrograms, listed: ListedCase, call: RunOptions): Promise<Case> {
  const { name, group, sample, argv, files, writes, ignoresStdout } = listed;
  const given = { name, group, sample, argv, files, writes, ignoresStdout, ...demandsOf(listed) };
  const raw = isGenerated(listed) ? listed.raw : listed.needsAnswer?.raw;
  let input = isGenerated(listed) ? NOTHING : listed.input;
  try {
    if (isGenerated(listed)) input = programs.hold(await generate(programs, listed, { ...call, raw }));
    // The reference's answer to an invalid input would mean nothing.
    const rejection = await validate(programs, input, { ...call, group });
    if (rejection)
      throw new MessageError(PROBLEM_FAULTS[isGenerated(listed) ? 'invalidGenerated' : 'invalidInput']({ rejection }));
    if (!isAnsweredByReference(listed)) return { ...given, input, answer: listed.answer ?? NOTHING };
    const calls = isGenerated(listed) ? undefined : listed.needsAnswer?.calls;
    const partial = calls && listed.answer && { answer: listed.answer, calls };
    const wanted = programs.hold(
      await answer(programs, input, { ...call, raw, extras: { argv, files, exit: listed.exit }, partial }),
    );
    return { ...given, input, answer: wanted };
  } catch (error) {
    return { ...given, input, answer: NOTHING, fault: causeOfError(error) };
  }
}
