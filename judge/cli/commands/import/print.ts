import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Imported } from '../../../authoring/import/draft.ts';
import { plainText } from '../../../reporters/shared/plain-text.ts';
import { say, shownPath, warn } from '../../output.ts';

/** With the workspace's `root`, this also tells a solver what to do next. */
export function printImported({ id, summary, notes, solution }: Imported, root?: string): void {
  for (const note of notes) warn(plainText(note));
  say(plainText(summary));
  if (root === undefined) return;
  const first = solution ? `Solve it in ${shownPath(join(root, solution))}, then` : 'It has a solution already. Next';
  say(`${first}: ${runCommandOf(id)}`);
}

/** `judge run ID` means a path if there is one of that name. */
export function runCommandOf(id: string): string {
  return existsSync(id) ? `judge run --problem ${id}` : `judge run ${id}`;
}
