import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { findWorkspaceRoot, type OpenedWorkspace, openWorkspace } from '../workspace/workspace.ts';
import type { GlobalFlags } from './flags.ts';

export function workspaceOf({ directory }: GlobalFlags): OpenedWorkspace {
  return openWorkspace(findWorkspaceRoot(directory, process.cwd()));
}

/** For commands that need only `judge.yaml`, and do without where there is none. */
export function workspaceOrBare(flags: GlobalFlags): OpenedWorkspace {
  return openWorkspace(rootOrHere(flags));
}

/** The workspace's folder, or where there is none, the current one. */
export function rootOrHere({ directory }: GlobalFlags): string {
  try {
    return findWorkspaceRoot(directory, process.cwd());
  } catch (error) {
    if (directory !== undefined && !existsSync(directory)) throw error;
    return resolve(directory ?? '.');
  }
}

/** A path that the user typed: from the current folder, or else from the workspace, as reports give them. */
export function typedPath(typed: string, { root }: Pick<OpenedWorkspace, 'root'>): string {
  const [near, inWorkspace] = [resolve(typed), resolve(root, typed)];
  return existsSync(near) || !existsSync(inWorkspace) ? near : inWorkspace;
}
