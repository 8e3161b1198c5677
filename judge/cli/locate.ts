import { existsSync } from 'node:fs';
import { extname, resolve } from 'node:path';
import { statOf } from '../files/paths.ts';
import { findPath, stemOf, yamlFilesIn } from '../workspace/paths.ts';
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

/** Says whether the arguments are files, or mistyped names of files. */
export function areFiles(typed: readonly string[], flags: GlobalFlags): boolean {
  const root = findRootOrHere(flags);
  const isFile = (word: string): boolean => statOf(resolveTypedPath(word, { root }))?.isFile() ?? extname(word) !== '';
  return typed.length > 0 && typed.every(isFile);
}

/** Resolves a typed path from the current folder, or else from the workspace, where the paths in reports start. */
export function resolveTypedPath(typed: string, { root }: Pick<OpenedWorkspace, 'root'>): string {
  const near = resolve(typed);
  const inWorkspace = resolve(root, typed);
  return findPath(root, near) ?? findPath(root, inWorkspace) ?? near;
}

/** Splits a command's arguments into paths and problems. An id means its problem only if no such path exists. */
export function resolvePathsAndIds(typed: readonly string[], root: string): { paths: string[]; ids: string[] } {
  const problems = typed.length > 0 ? yamlFilesIn(resolve(root, 'problems')) : undefined;
  const paths: string[] = [];
  const ids: string[] = [];
  for (const word of typed) {
    const path = resolveTypedPath(word, { root });
    const [file] = existsSync(path) ? [] : (problems?.get(word.normalize()) ?? []);
    if (file === undefined) paths.push(path);
    else ids.push(stemOf(file));
  }
  return { paths, ids };
}
