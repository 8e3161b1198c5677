import { createProblem } from '../../../authoring/new.ts';
import type { Callee } from '../../../model/problem.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { readProblemFlags } from '../../flag-values.ts';
import { openWorkspaceOrFolder } from '../../locate.ts';
import { say } from '../../output.ts';
import type { NewFlags } from './options.ts';

export async function newProblem(flags: NewFlags, id: string): Promise<ExitCode> {
  const options = { ...readProblemFlags(flags), callee: calleeOf(flags), language: flags.language };
  const paths = createProblem(openWorkspaceOrFolder(flags), id, options);
  say('Wrote:', ...paths.map((path) => `  ${path}`), `Edit them, then: judge run --problem ${id}`);
  return EXIT.ok;
}

function calleeOf(flags: NewFlags): Callee | undefined {
  if (flags.function !== undefined) return { kind: 'function', name: flags.function };
  return flags.class === undefined ? undefined : { kind: 'class', name: flags.class };
}
