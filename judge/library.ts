// What the library's two entries, index.ts and vitest.ts, share.
import { resolve } from 'node:path';
import type { SessionOptions } from './executor/session.ts';
import { languagesOf } from './languages/registry.ts';
import { InputError } from './model/diagnostic.ts';
import { type SelectedWork, selectWork } from './workspace/selection.ts';
import { type OpenedWorkspace, openWorkspace } from './workspace/workspace.ts';

interface Choices extends Pick<SessionOptions, 'jobs' | 'timeScale' | 'requireIsolation' | 'cache'> {
  readonly paths?: readonly string[];
  readonly problems?: readonly string[];
}

interface OpenedWork {
  readonly workspace: OpenedWorkspace;
  readonly work: SelectedWork;
  readonly sessionOptions: SessionOptions;
}

/** Checks a caller's options, and reads the workspace and the solutions that they choose. */
export function openWork(root: string, choices: Choices): OpenedWork {
  const { problems, jobs, timeScale, requireIsolation, cache } = choices;
  if (jobs !== undefined && !(Number.isInteger(jobs) && jobs > 0)) throw new InputError('jobs must be 1 or more.');
  if (timeScale !== undefined && !(Number.isFinite(timeScale) && timeScale > 0)) {
    throw new InputError('timeScale must be a number above 0.');
  }
  const workspace = openWorkspace(root);
  const paths = choices.paths?.map((path) => resolve(root, path));
  const work = selectWork(workspace, languagesOf(workspace.settings), { paths, problems });
  return { workspace, work, sessionOptions: { jobs, timeScale, requireIsolation, cache, hidden: paths } };
}
