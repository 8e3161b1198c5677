import { readPolicyFile } from '../../../classroom/policy/policy.ts';
import { InputError } from '../../../model/diagnostic.ts';
import type { AssignmentHeading } from '../../../reporters/html/handout/page.ts';
import type { OpenedWorkspace } from '../../../workspace/workspace.ts';
import { shownPath } from '../../output.ts';
import { readAssignmentFile } from '../grade/assignment-file.ts';

/** The assignment's title, and the due time that grading will use: a policy file outranks the assignment's own. */
export function readHeading(typed: string, workspace: OpenedWorkspace): AssignmentHeading {
  const { keys, flags } = readAssignmentFile(typed, workspace);
  const policy = flags.policy
    ? readPolicyFile({ path: flags.policy, shownAs: shownPath(flags.policy) }).yaml
    : undefined;
  if (policy && !policy.value) throw new InputError([...policy.diagnostics]);
  return { title: keys.title, due: (policy?.value?.due ?? keys.due)?.text };
}
