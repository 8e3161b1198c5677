import { checkCalls } from '../checkers/calls/check.ts';
import { checkIgnoringPrompts } from '../checkers/prompts.ts';
import { checkOutput } from '../checkers/registry.ts';
import { hashInput } from '../grading/case-input.ts';
import { type ProblemTools, withProblemTools } from '../grading/problem-programs/tools.ts';
import type { ChangedAnswers } from '../model/commands/check.ts';
import type { Content } from '../model/content.ts';
import { groupBy } from '../model/group-by.ts';
import { type Case, isAnsweredByReference, isProgram, type Problem } from '../model/problem.ts';
import type { SolutionPair } from './pairs.ts';
import type { VersionSessions } from './version.ts';

/** Finds the generated cases of these pairs' problems whose answer from the reference differs from the base's. */
export async function findChangedAnswers(
  pairs: readonly SolutionPair[],
  { after, before }: VersionSessions,
  signal: AbortSignal,
): Promise<ChangedAnswers[]> {
  const baseIds = new Map(pairs.flatMap((pair) => (pair.before ? [[pair.after.problem, pair.before.problem]] : [])));
  const found: ChangedAnswers[] = [];
  for (const [id, baseId] of baseIds) {
    const problem = after.version.problems.get(id);
    const baseProblem = before?.version.problems.get(baseId);
    if (!before || !baseProblem || !problem?.referenceProgram || !problem.cases.some(isAnsweredByReference)) continue;
    const names = await withProblemTools(baseProblem, { ...before.session, signal }, async (base) => {
      const baseCases = await base.cases({}, baseProblem.cases.filter(isAnsweredByReference));
      return withProblemTools(problem, { ...after.session, signal }, (tools) => compare(problem, tools, baseCases));
    });
    if (names.length > 0 && !signal.aborted)
      found.push({ problem: id, reference: problem.referenceProgram.path, names });
  }
  return found;
}

async function compare(problem: Problem, tools: ProblemTools, baseCases: readonly Case[]): Promise<string[]> {
  const cases = await tools.cases({}, problem.cases.filter(isAnsweredByReference));
  const byInput = groupBy(cases.filter(isMade), hashInput);
  const names = new Set<string>();
  for (const old of baseCases.filter(isMade)) {
    const present = byInput.get(hashInput(old));
    // A new generator must not hide a changed reference, so the reference also answers the base's inputs.
    const answer = present ? present[0]?.answer : await answerIfValid(tools, old);
    if (!answer) continue;
    // A checker may accept any answer that is at least as good as the expected one, so compare in both directions.
    // The line `any` of a class's answer is no output, so that answer is compared in one direction only.
    const isOneWay = !present && problem.callee?.kind === 'class' && !isProgram(problem.checker);
    const isAlike =
      answer.hash === old.answer.hash ||
      ((isOneWay || (await accepts(problem, tools, { ...old, answer }, old.answer))) &&
        (await accepts(problem, tools, old, answer)));
    if (!isAlike) for (const { name } of present ?? [old]) names.add(name);
    if (!present) answer.discard();
  }
  return [...names];
}

/** Returns the reference's answer, or undefined if the base's input is not valid for the new problem. */
async function answerIfValid(
  tools: ProblemTools,
  { input, group, argv, files, exit }: Case,
): Promise<Content | undefined> {
  try {
    return (await tools.validate(input, { group })) === undefined
      ? await tools.answer(input, { extras: { argv, files, exit } })
      : undefined;
  } catch {
    return undefined;
  }
}

function isMade({ fault }: Case): boolean {
  return fault === undefined;
}

async function accepts(
  { checker, callee, ignorePrompts }: Problem,
  tools: ProblemTools,
  testCase: Case,
  output: Content,
): Promise<boolean> {
  if (!isProgram(checker)) {
    const checkText = ignorePrompts ? checkIgnoringPrompts : checkOutput;
    const checked = callee
      ? checkCalls(callee, checker, testCase, output)
      : checkText(checker, output, testCase.answer);
    return checked.verdict === 'AC';
  }
  // A checker fails on purpose where an output is better than the answer.
  const checked = await tools.check(checker, testCase, output).catch(() => undefined);
  return checked?.verdict === 'AC';
}
