import { readPolicyFile } from '../../../classroom/policy/policy.ts';
import type { Weights } from '../../../classroom/policy/weights.ts';
import { InputError } from '../../../model/diagnostic.ts';
import type { AssignmentTerms } from '../../../reporters/html/handout/index-page.ts';
import type { OpenedWorkspace } from '../../../workspace/workspace.ts';
import { shownPath } from '../../output.ts';
import { readAssignmentFile } from '../grade/assignment-file.ts';

export type WeightedTerms = AssignmentTerms & { readonly weights: Weights };

/** The terms that grading will use: a policy file outranks the assignment's own. */
export function readTerms(typed: string, workspace: OpenedWorkspace): WeightedTerms {
  const { keys, flags, weights } = readAssignmentFile(typed, workspace);
  const policy = flags.policy
    ? readPolicyFile({ path: flags.policy, shownAs: shownPath(flags.policy) }).yaml
    : undefined;
  if (policy && !policy.value) throw new InputError([...policy.diagnostics]);
  const { due = keys.due, latePenalty = keys.latePenalty, manual = keys.manual } = policy?.value ?? {};
  return { title: keys.title, due: due?.text, latePenalty, manual, weights };
}
