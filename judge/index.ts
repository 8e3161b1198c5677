/// <reference types="node" preserve="true" />
import { resolve } from 'node:path';
import { withSession } from './executor/session.ts';
import { grade } from './grading/grade.ts';
import { openWork } from './library.ts';
import type { Report, Result } from './model/report/report.ts';
import { findWorkspaceRoot, openWorkspace } from './workspace/workspace.ts';

export type { CaseResult, Report, Result } from './model/report/report.ts';
export type { Verdict } from './model/verdict.ts';
export type { ReportFormat } from './reporters/formats/formats.ts';
export { type RenderOptions, renderReport } from './reporters/render.ts';

export interface Workspace {
  /** The workspace's folder, as an absolute path. */
  readonly root: string;
  readonly problemIds: readonly string[];
}

export interface JudgeOptions {
  /** The files or folders to judge, relative to the workspace. The default is everything under `solutions/`. */
  readonly paths?: readonly string[];
  readonly problems?: readonly string[];
  readonly cases?: readonly string[];
  readonly allCases?: boolean;
  readonly jobs?: number;
  readonly timeScale?: number;
  readonly requireIsolation?: boolean;
  /** If this is false, the judge builds and runs everything, and leaves the workspace's cache as it is. */
  readonly cache?: boolean;
  /** Aborting ends the work early, with a report of what had finished. */
  readonly signal?: AbortSignal;
  /** The judge calls this when a solution is finished. */
  readonly onResult?: (result: Result) => void;
}

/** Finds the workspace at or above `folder`. If there is none, it rejects with an error named `InputError`. */
export async function loadWorkspace(folder = '.'): Promise<Workspace> {
  const { root, problemIds } = openWorkspace(findWorkspaceRoot(undefined, resolve(folder)));
  return { root, problemIds };
}

/** Does what `judge run` does, but prints nothing and writes no reports. Each call reads the files again. */
export async function judgeSolutions({ root }: Workspace, options: JudgeOptions = {}): Promise<Report> {
  const { cases, allCases, signal, onResult } = options;
  const { workspace, work, sessionOptions } = openWork(root, options);
  return withSession(workspace, sessionOptions, (session) =>
    grade(work, {
      ...session,
      cases,
      allCases,
      signal,
      onEvent: (event) => event.type === 'finished' && onResult?.(event.result),
    }),
  );
}
