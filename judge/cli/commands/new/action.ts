import { createProblem } from '../../../authoring/new.ts';
import { createSuiteProblem } from '../../../authoring/new-suite.ts';
import { InputError } from '../../../model/diagnostic.ts';
import type { Callee } from '../../../model/problem.ts';
import { plainText } from '../../../reporters/shared/plain-text.ts';
import type { OpenedWorkspace } from '../../../workspace/workspace.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { readProblemFlags } from '../../flag-values.ts';
import { openWorkspaceOrFolder } from '../../locate.ts';
import { say, shownPath, warn } from '../../output.ts';
import { withReplacedNotice } from '../../replaced-files.ts';
import { runCommandOf } from '../import/print.ts';
import { createAssignmentFile } from './assignment-skeleton.ts';
import type { NewFlags } from './options.ts';
import { pasteProblem } from './paste.ts';

export function newProblem(flags: NewFlags, id: string | undefined): Promise<ExitCode> {
  const workspace = openWorkspaceOrFolder(flags);
  return withReplacedNotice(workspace.root, () => create(workspace, flags, id));
}

async function create(workspace: OpenedWorkspace, flags: NewFlags, id: string | undefined): Promise<ExitCode> {
  if (flags.assignment) {
    const path = shownPath(createAssignmentFile(workspace, id ?? 'assignment', flags.force));
    say('Wrote:', `  ${path}`, `Edit it, then: judge grade ${path} --dry-run`);
    return EXIT.ok;
  }
  if (id === undefined) throw new InputError("The problem's id is missing. Give one, as in: judge new two-sum");
  const options = { ...readProblemFlags(flags), callee: calleeOf(flags), language: flags.language };
  if (flags.paste) {
    await pasteProblem(workspace, id, options);
    return EXIT.ok;
  }
  if (flags.suite !== undefined) {
    const { paths, needs } = createSuiteProblem(workspace, id, flags.suite, options);
    const listed = (lines: readonly string[]): string[] => lines.map((line) => `  ${plainText(line)}`);
    say('Wrote:', ...listed(paths), 'Still needed:', ...listed(needs), `Then: judge verify ${id}`);
    return EXIT.ok;
  }
  const { paths, notes } = createProblem(workspace, id, options);
  for (const note of notes) warn(plainText(note));
  say('Wrote:', ...paths.map((path) => `  ${path}`), `Edit them, then: ${runCommandOf(id)}`);
  return EXIT.ok;
}

function calleeOf(flags: NewFlags): Callee | undefined {
  if (flags.function !== undefined) return { kind: 'function', name: flags.function };
  return flags.class === undefined ? undefined : { kind: 'class', name: flags.class };
}
