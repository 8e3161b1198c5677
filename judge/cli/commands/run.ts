import { join } from 'node:path';
import { grade } from '../../grading/grade.ts';
import { withSession } from '../../grading/session.ts';
import { languagesOf } from '../../languages/registry.ts';
import { selectWork } from '../../workspace/selection.ts';
import { EXIT, type ExitCode, exitCodeOf } from '../exit-codes.ts';
import type { OutputFlags, RunnerFlags } from '../flags.ts';
import { interruption } from '../interruption.ts';
import { typedPath, workspaceOf } from '../locate.ts';
import { prepareOutput, publish, withProgress } from '../output.ts';

export interface RunFlags extends RunnerFlags, OutputFlags {
  readonly problem?: readonly string[];
  readonly case?: readonly string[];
  readonly allCases?: boolean;
  readonly requireIsolation?: boolean;
}

export async function run(flags: RunFlags, typed: readonly string[]): Promise<ExitCode> {
  const signal = interruption();
  const workspace = workspaceOf(flags);
  const paths = typed.map((path) => typedPath(path, workspace));
  const work = selectWork(workspace, languagesOf(workspace.settings), { paths, problems: flags.problem });
  const output = await prepareOutput(flags, join(workspace.root, 'reports'));
  const report = await withSession(workspace, { ...flags, hidden: paths }, (session) =>
    withProgress(
      (onEvent) => grade(work, { ...session, cases: flags.case, allCases: flags.allCases, signal, onEvent }),
      output.view,
    ),
  );
  publish(report, output);
  return signal.aborted ? EXIT.interrupted : exitCodeOf(report);
}
