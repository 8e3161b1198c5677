import type { MutantOptions } from '../../../authoring/mutants/check.ts';
import { verifyProblem } from '../../../authoring/verify/verify.ts';
import { type Session, withSession } from '../../../executor/session.ts';
import { languagesOf } from '../../../languages/registry.ts';
import { type VerifyReport, type VerifyState, worstOf } from '../../../model/commands/verify.ts';
import { InputError } from '../../../model/diagnostic.ts';
import { plainJson } from '../../../reporters/shared/plain-text.ts';
import { styleOf } from '../../../reporters/terminal/style.ts';
import { renderVerifyReport } from '../../../reporters/terminal/verify.ts';
import { solutionOf } from '../../../workspace/selection.ts';
import { findSolutions } from '../../../workspace/solutions/solutions.ts';
import { findWorkspaceRoot, loadProblems, openWorkspace } from '../../../workspace/workspace.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { readDurationMs, sessionOptionsOf } from '../../flag-values.ts';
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
  if (!flags.mutants && (flags.save || flags.time !== undefined))
    throw new InputError(`${flags.save ? '--save' : '--time'} is for the search for mutants. Add --mutants.`);
  const timeMs = readDurationMs('--time', flags.time ?? '60s');
  const workspace = openWorkspace(findWorkspaceRoot(flags.directory, process.cwd()));
  const kinds = languagesOf(workspace.settings);
  const problems = loadProblems(workspace, ids.length > 0 ? ids : workspace.problemIds, kinds);
  if (problems.length === 0) throw new InputError('There is nothing to verify. Start a problem with `judge new ID`.');
  const found = findSolutions(workspace, kinds, { problems: ids });

  const verified: VerifyReport[] = [];
  const verifyAll = async (session: Session, mutants?: MutantOptions): Promise<void> => {
    for (const text of [...found.warnings, ...session.executor.warnings]) warn(text);
    for (const problem of problems) {
      const solutions = found.solutions
        .filter((one) => one.problem === problem.id)
        .map((one) => solutionOf(one, problem));
      const report = await withProgress((onEvent) =>
        verifyProblem(problem, solutions, { ...session, signal, onEvent, mutants }),
      );
      if (signal.aborted) return;
      if (!flags.json) say(...(verified.length > 0 ? [''] : []), renderVerifyReport(report, styleOf(process.stdout)));
      verified.push(report);
    }
  };
  const options = sessionOptionsOf(flags);
  await withSession(workspace, options, (session) => {
    if (!flags.mutants) return verifyAll(session);
    const save = flags.save ? { workspace } : undefined;
    return withSession(workspace, { ...options, cache: false }, ({ executor }) =>
      verifyAll(session, { executor, timeMs, save }),
    );
  });
  if (flags.json) say(plainJson(JSON.stringify({ complete: !signal.aborted, problems: verified }, null, 2)));
  if (signal.aborted) return EXIT.interrupted;
  const findings = verified.flatMap(({ checks }) => checks).flatMap((check) => check.findings);
  return findings.some(({ gap }) => gap?.saveError !== undefined) ? EXIT.badInput : EXIT_CODES[worstOf(verified)];
}
