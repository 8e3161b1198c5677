import { resolve } from 'node:path';
import { isWithin, resolveLinks } from '../files/paths.ts';
import type { OpenedWorkspace } from './workspace.ts';

/** Names the workspace's own folder that `folder` holds or lies in, if there is one. */
export function findOverlap(folder: string, { root, settings }: OpenedWorkspace): string | undefined {
  const real = resolveLinks(folder);
  return ['problems', 'testcases', 'solutions', ...settings.solutions, ...settings.libraries].find((name) => {
    const part = resolveLinks(resolve(root, name));
    return !isWithin(root, part) && (isWithin(real, part) || isWithin(part, real));
  });
}
