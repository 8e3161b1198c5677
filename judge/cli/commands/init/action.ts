import { resolve } from 'node:path';
import { counted } from '../../../model/units.ts';
import { createStarterWorkspace } from '../../../workspace/starter.ts';
import type { GlobalFlags } from '../../command.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { say, shownPath } from '../../output.ts';

export async function init({ directory = '.' }: GlobalFlags, folder = '.'): Promise<ExitCode> {
  const root = resolve(directory, folder);
  const { written, kept } = createStarterWorkspace(root);
  const where = root === process.cwd() ? 'this folder' : shownPath(root);
  say(
    `Wrote ${counted(written, 'file')} to ${where}${kept > 0 ? `, and left ${kept} that were there as they are` : ''}.`,
    'It is a workspace with the problems 9663 (N-Queen) and 1799 (Bishop). Judge their solutions there with: judge run',
  );
  return EXIT.ok;
}
