import { verifyProblem } from '../../../authoring/verify/verify.ts';
import { withSession } from '../../../executor/session.ts';
import { languagesOf } from '../../../languages/registry.ts';
import { type VerifyReport, type VerifyState, worstOf } from '../../../model/commands/verify.ts';
import { InputError } from '../../../model/diagnostic.ts';
import { plainJson } from '../../../reporters/shared/plain-text.ts';
import { renderVerifyReport } from '../../../reporters/terminal/commands/verify.ts';
import { styleOf } from '../../../reporters/terminal/style.ts';
import { solutionOf } from '../../../workspace/selection.ts';
import { findSolutions } from '../../../workspace/solutions/solutions.ts';
import { findWorkspaceRoot, loadProblems, openWorkspace } from '../../../workspace/workspace.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { sessionOptionsOf } from '../../flag-values.ts';
import { listenForInterrupt } from '../../interruption.ts';
import { say, warn, withProgress } from '../../output.ts';
import type { VerifyFlags } from './options.ts';

const EXIT_CODES: Readonly<Record<VerifyState, ExitCode>> = {
  passed: EXIT.ok,
  warning: EXIT.ok,
  fault: EXIT.attention,
  error: EXIT.judgeError,
};

export async function verify(flags: VerifyFlags, ids: readonly string[]): Promise<ExitCode> {
  const signal = listenForInterrupt();
  const workspace = openWorkspace(findWorkspaceRoot(flags.directory, process.cwd()));
  const kinds = languagesOf(workspace.settings);
  const problems = loadProblems(workspace, ids.length > 0 ? ids : workspace.problemIds, kinds);
  if (problems.length === 0) throw new InputError('There is nothing to verify. Start a problem with `judge new ID`.');
  const found = findSolutions(workspace, kinds, { problems: ids });

  const verified: VerifyReport[] = [];
  await withSession(workspace, sessionOptionsOf(flags), async (session) => {
    for (const text of [...found.warnings, ...session.executor.warnings]) warn(text);
    for (const problem of problems) {
      const solutions = found.solutions
        .filter((one) => one.problem === problem.id)
        .map((one) => solutionOf(one, problem));
      const report = await withProgress((onEvent) =>
        verifyProblem(problem, solutions, { ...session, signal, onEvent }),
      );
      if (signal.aborted) return;
      if (!flags.json) say(...(verified.length > 0 ? [''] : []), renderVerifyReport(report, styleOf(process.stdout)));
      verified.push(report);
    }
  });
  if (flags.json) say(plainJson(JSON.stringify({ complete: !signal.aborted, problems: verified }, null, 2)));
  return signal.aborted ? EXIT.interrupted : EXIT_CODES[worstOf(verified)];
}
