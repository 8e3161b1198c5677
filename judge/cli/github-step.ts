import { appendFileSync, statSync } from 'node:fs';
import { relative } from 'node:path';
import { isWithin, realPathOf } from '../files/paths.ts';
import { messageOf } from '../model/diagnostic.ts';
import { MB } from '../model/units.ts';

/** GitHub drops the whole of a larger summary. */
const SUMMARY_BYTES = MB;

/** Adds to the step's summary, if there is one, as much as it has room for. Gives the reason where it could not. */
export function appendSummary(render: (maxBytes: number) => string): string | undefined {
  const path = process.env.GITHUB_STEP_SUMMARY;
  if (!path) return undefined;
  try {
    const usedBytes = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    const gap = usedBytes > 0 ? '\n' : '';
    const text = render(SUMMARY_BYTES - usedBytes - gap.length);
    if (text === '') return 'The step summary is full, so nothing was added to it.';
    appendFileSync(path, gap + text);
    return undefined;
  } catch (error) {
    return `The step summary could not be written (${messageOf(error)}).`;
  }
}

/** What goes before a path of this workspace to make it one of the repository, as annotations need. */
export function folderInRepository(root: string): string {
  const repository = process.env.GITHUB_WORKSPACE && realPathOf(process.env.GITHUB_WORKSPACE);
  const workspace = realPathOf(root) ?? root;
  const isBelow = repository && workspace !== repository && isWithin(workspace, repository);
  return isBelow ? `${relative(repository, workspace)}/` : '';
}
