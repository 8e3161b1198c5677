import { createProblem } from '../../authoring/new.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import { type ImportFlags, withLimits } from '../import-flags.ts';
import { workspaceOrBare } from '../locate.ts';
import { say } from '../output.ts';

export async function newProblem(flags: ImportFlags, id: string): Promise<ExitCode> {
  const paths = createProblem(workspaceOrBare(flags), id, withLimits(flags));
  say('Wrote:', ...paths.map((path) => `  ${path}`), `Edit them, then: judge run --problem ${id}`);
  return EXIT.ok;
}
