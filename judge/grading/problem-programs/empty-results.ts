import { acceptAnything, sortByResult } from '../../checkers/calls/empty-results.ts';
import { bytesOf } from '../../files/content.ts';
import { CALL_FAULTS } from '../../messages/problems.ts';
import { type Case, isAnsweredByReference, isGenerated, type ListedCase, type Problem } from '../../model/problem.ts';
import { programError } from './programs.ts';

type RunReference = (listed: ListedCase) => Promise<Pick<Case, 'input' | 'answer'> | undefined>;

/**
 * Takes back the answers of a function or a method for which the reference returns nothing in any case of the problem.
 * Such a method may then return anything. If no answer is left, the reference is at fault. `cases` are `listed`, made.
 */
export async function settleEmptyResults(
  problem: Problem,
  listed: readonly ListedCase[],
  cases: Case[],
  runReference: RunReference,
): Promise<Case[]> {
  const { callee, referenceProgram } = problem;
  if (!callee || !referenceProgram) return cases;
  const answered = new Map(
    cases.flatMap((made, index) => {
      const one = listed[index] as ListedCase;
      return isAnsweredByReference(one) && made.fault === undefined ? [[made, one] as const] : [];
    }),
  );
  const sorted = [...answered.keys()].map((made) => sortByResult(callee, made));
  const valued = new Set(sorted.flatMap((one) => one.valued));
  const findEmpty = (): string[] => sorted.flatMap((one) => one.empty).filter((name) => !valued.has(name));
  if (findEmpty().length === 0) return cases;
  // The cases that were not asked for count too, so that an answer is the same in every selection of cases.
  const known = new Set([...answered.values()].filter((one) => !openCallsOf(one)));
  for (const results of await Promise.all(problem.cases.filter((one) => !known.has(one)).map(runReference))) {
    for (const name of results ? sortByResult(callee, results).valued : []) valued.add(name);
  }
  const empty = new Set(findEmpty());
  if (empty.size === 0) return cases;
  const cause = CALL_FAULTS.emptyResults({ names: [...empty].join(', ') });
  const fault = programError('reference', referenceProgram, cause, { stderr: '' }).data;
  const isAtFault = valued.size === 0 && (callee.kind === 'function' || !problem.cases.some(hasTypedResult));
  return cases.map((made) => {
    const one = answered.get(made);
    if (!one) return made;
    return isAtFault ? { ...made, fault } : { ...made, answer: acceptAnything(callee, made, empty, openCallsOf(one)) };
  });
}

function openCallsOf(listed: ListedCase): readonly number[] | undefined {
  return isGenerated(listed) ? undefined : listed.needsAnswer?.calls;
}

function hasTypedResult({ answer }: ListedCase): boolean {
  return answer !== undefined && /^(?!any$)./m.test(bytesOf(answer).toString());
}
