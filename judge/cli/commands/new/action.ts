import { createProblem } from '../../../authoring/new.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { readProblemFlags } from '../../flag-values.ts';
import { openWorkspaceOrFolder } from '../../locate.ts';
import { say } from '../../output.ts';
import type { ProblemFlags } from '../../shared-options.ts';

export async function newProblem(flags: ProblemFlags, id: string): Promise<ExitCode> {
  const paths = createProblem(openWorkspaceOrFolder(flags), id, readProblemFlags(flags));
  say('Wrote:', ...paths.map((path) => `  ${path}`), `Edit them, then: judge run --problem ${id}`);
  return EXIT.ok;
}
