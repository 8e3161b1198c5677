// This is apart from the schemas in class.ts, so that a run with no class does not take the time to build them.
export const STATUSES = ['graded', 'missing', 'empty', 'ambiguous', 'error', 'unmarked'] as const;
export type Status = (typeof STATUSES)[number];

/** In a mark's message, what follows these words is a line to paste into the policy file. */
export const POLICY_LINE_LEAD = ' in the policy: ';

export function needsAttention({ status, unlisted }: { status: Status; unlisted?: boolean | undefined }): boolean {
  return status === 'ambiguous' || status === 'error' || unlisted === true;
}
