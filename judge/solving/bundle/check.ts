import pLimit from 'p-limit';
import type { Session } from '../../executor/session.ts';
import { type BuiltSolution, withProblemTools } from '../../grading/problem-programs/tools.ts';
import { MessageError } from '../../messages/error.ts';
import type { BundleCheck } from '../../model/commands/bundle.ts';
import type { Case, Problem, Source } from '../../model/problem.ts';
import type { CaseResult } from '../../model/report/report.ts';

/** Judges the bundle on every case, and the original on those that the bundle fails. Both are known to build. */
export function checkBundle(
  problem: Problem,
  sources: { readonly original: Source; readonly bundle: Source },
  session: Session & { readonly signal: AbortSignal },
): Promise<BundleCheck> {
  return withProblemTools(problem, session, async (tools) => {
    const build = async (source: Source): Promise<BuiltSolution> => {
      const { entry: path, language } = source;
      const built = await tools.build({ problem: problem.id, path, language, expected: [], readSource: () => source });
      if ('compileError' in built) throw new MessageError(built.compileError);
      return built;
    };
    const judge = async (built: BuiltSolution, testCase: Case): Promise<CaseResult> => {
      const result = await built.judge(testCase);
      session.signal.throwIfAborted();
      if (result.verdict === 'JE') throw new Error(`The case ${testCase.name} could not be judged. ${result.message}`);
      return result;
    };
    const bundle = await build(sources.bundle);
    const cases = await tools.cases();
    const results = await pLimit(session.executor.slots).map(cases, (testCase) => judge(bundle, testCase));
    const check = { problem: problem.id, caseCount: cases.length, sharedFailures: [] as CaseResult[] };
    let original: BuiltSolution | undefined;
    for (const [index, testCase] of cases.entries()) {
      const result = results[index];
      if (!result || result.verdict === 'AC') continue;
      original ??= await build(sources.original);
      const before = await judge(original, testCase);
      const isWorse = before.verdict === 'AC' || (before.credit ?? 0) > (result.credit ?? 0);
      if (isWorse) return { ...check, regression: result };
      check.sharedFailures.push(result);
    }
    return check;
  });
}
