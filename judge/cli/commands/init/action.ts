import { resolve } from 'node:path';
import { counted } from '../../../model/units.ts';
import { findPath } from '../../../workspace/paths.ts';
import { createStarterWorkspace } from '../../../workspace/starter.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { say, shownPath } from '../../output.ts';
import type { InitFlags } from './options.ts';

export async function init({ directory = '.', solutions }: InitFlags, folder = '.'): Promise<ExitCode> {
  const root = resolve(directory, folder);
  const where = root === process.cwd() ? 'this folder' : shownPath(root);
  if (solutions) {
    const { addSolutionFolders } = await import('../../../workspace/add-solutions.ts');
    // A folder is named from the workspace, or else from the current folder.
    const typed = solutions.map((one) => (findPath(root, one) ? one : (findPath(process.cwd(), one) ?? one)));
    say(
      `The workspace in ${where} takes its solutions from ${addSolutionFolders(root, typed).join(', ')}. No file was moved.`,
      "Add Baekjoon's problems with `judge import testcase-ac DIR`, where DIR is your clone of that archive.",
      'Add any other problem with `judge new ID`. Then judge the solutions with `judge run`.',
    );
    return EXIT.ok;
  }
  const { written, kept } = createStarterWorkspace(root);
  say(
    `Wrote ${counted(written, 'file')} to ${where}${kept > 0 ? `, and left ${kept} that were there as they are` : ''}.`,
    'It is a workspace with the problems 9663 (N-Queen) and 1799 (Bishop). Judge their solutions there with: judge run',
  );
  return EXIT.ok;
}
