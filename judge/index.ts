/// <reference types="node" preserve="true" />
import { resolve } from 'node:path';
import { withSession } from './executor/session.ts';
import { grade } from './grading/grade.ts';
import { languagesOf } from './languages/registry.ts';
import { InputError } from './model/diagnostic.ts';
import type { Report, Result } from './model/report/report.ts';
import { selectWork } from './workspace/selection.ts';
import { findWorkspaceRoot, openWorkspace } from './workspace/workspace.ts';

export type { CaseResult, Report, Result } from './model/report/report.ts';
export type { Verdict } from './model/verdict.ts';
export type { ReportFormat } from './reporters/formats/formats.ts';
export { type RenderOptions, renderReport } from './reporters/render.ts';

export interface Workspace {
  /** Absolute. */
  readonly root: string;
  readonly problemIds: readonly string[];
}

export interface JudgeOptions {
  /** Files or folders, relative to the workspace. Default: all under `solutions/`. */
  readonly paths?: readonly string[];
  readonly problems?: readonly string[];
  readonly cases?: readonly string[];
  readonly allCases?: boolean;
  readonly jobs?: number;
  readonly timeScale?: number;
  readonly requireIsolation?: boolean;
  /** False builds and runs everything, and leaves the workspace's cache as it is. */
  readonly cache?: boolean;
  /** Aborting ends the work early, with a report of what had finished. */
  readonly signal?: AbortSignal;
  /** Called as each solution is finished. */
  readonly onResult?: (result: Result) => void;
}

/** Finds the workspace at or above `folder`. Rejects with an error named `InputError` where there is none. */
export async function loadWorkspace(folder = '.'): Promise<Workspace> {
  const { root, problemIds } = openWorkspace(findWorkspaceRoot(undefined, resolve(folder)));
  return { root, problemIds };
}

/** What `judge run` does, short of printing and writing reports. It reads the files as they are now. */
export async function judgeSolutions({ root }: Workspace, options: JudgeOptions = {}): Promise<Report> {
  const { problems, cases, allCases, jobs, timeScale, requireIsolation, cache, signal, onResult } = options;
  if (jobs !== undefined && !(Number.isInteger(jobs) && jobs > 0)) throw new InputError('jobs must be 1 or more.');
  if (timeScale !== undefined && !(Number.isFinite(timeScale) && timeScale > 0)) {
    throw new InputError('timeScale must be a number above 0.');
  }
  const workspace = openWorkspace(root);
  const paths = options.paths?.map((path) => resolve(root, path));
  const work = selectWork(workspace, languagesOf(workspace.settings), { paths, problems });
  return withSession(workspace, { jobs, timeScale, requireIsolation, cache, hidden: paths }, (session) =>
    grade(work, {
      ...session,
      ...{ cases, allCases, signal },
      onEvent: (event) => event.type === 'finished' && onResult?.(event.result),
    }),
  );
}
