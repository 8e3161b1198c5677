// These are not in class.ts, because importing that file builds its schemas, which slows a run that has no class.
export const STATUSES = ['graded', 'missing', 'empty', 'ambiguous', 'error', 'unmarked'] as const;
export type Status = (typeof STATUSES)[number];

export function needsAttention({ status, unlisted }: { status: Status; unlisted?: boolean | undefined }): boolean {
  return status === 'ambiguous' || status === 'error' || unlisted === true;
}
