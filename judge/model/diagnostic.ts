/** An error in the user's input. The message says the cause and the fix. */
export interface Diagnostic {
  /** The path relative to the workspace, or as the user typed it. */
  readonly file?: string;
  readonly line?: number;
  readonly message: string;
  /** The fault is only that the file's path names none of the workspace's problems. */
  readonly namesNoProblem?: boolean;
}

/** A bad command line or workspace: exit code 2, and never a stack trace. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly faults: readonly Diagnostic[];

  constructor(faults: string | Diagnostic | readonly Diagnostic[]) {
    const list = typeof faults === 'string' ? [{ message: faults }] : [faults].flat();
    super(list.map(formatDiagnostic).join('\n'));
    this.faults = list;
  }
}

export function formatDiagnostic({ file, line, message }: Diagnostic): string {
  if (file === undefined) return message;
  return line === undefined ? `${file}: ${message}` : `${file}:${line}: ${message}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
