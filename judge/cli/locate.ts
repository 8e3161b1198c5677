import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { findWorkspaceRoot, type OpenedWorkspace, openWorkspace } from '../workspace/workspace.ts';
import type { GlobalFlags } from './command.ts';

export function openNearestWorkspace({ directory }: GlobalFlags): OpenedWorkspace {
  return openWorkspace(findWorkspaceRoot(directory, process.cwd()));
}

/** Opens the workspace, or else the current folder. It is for commands that can work without a workspace. */
export function openWorkspaceOrFolder(flags: GlobalFlags): OpenedWorkspace {
  return openWorkspace(findRootOrHere(flags));
}

/** Returns the workspace's folder, or the current folder if there is no workspace. */
export function findRootOrHere({ directory }: GlobalFlags): string {
  try {
    return findWorkspaceRoot(directory, process.cwd());
  } catch (error) {
    if (directory !== undefined && !existsSync(directory)) throw error;
    return resolve(directory ?? '.');
  }
}

/** Resolves a typed path from the current folder, or else from the workspace, where the paths in reports start. */
export function resolveTypedPath(typed: string, { root }: Pick<OpenedWorkspace, 'root'>): string {
  const near = resolve(typed);
  const inWorkspace = resolve(root, typed);
  return existsSync(near) || !existsSync(inWorkspace) ? near : inWorkspace;
}
