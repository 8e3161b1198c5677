import { appendFileSync, statSync } from 'node:fs';
import { relative } from 'node:path';
import { isWithin, realPathOf } from '../files/paths.ts';
import { messageOf } from '../model/diagnostic.ts';
import { MB } from '../model/units.ts';

/** GitHub shows nothing of a summary that is larger than this. */
const SUMMARY_BYTES = MB;

/** Adds as much as fits to the step's summary, if there is one. If nothing could be added, it returns the reason. */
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

/** Returns the workspace's folder inside the repository, because an annotation's path starts at the repository. */
export function folderInRepository(root: string): string {
  const repository = process.env.GITHUB_WORKSPACE && realPathOf(process.env.GITHUB_WORKSPACE);
  const workspace = realPathOf(root) ?? root;
  const isBelow = repository && workspace !== repository && isWithin(workspace, repository);
  return isBelow ? `${relative(repository, workspace)}/` : '';
}
