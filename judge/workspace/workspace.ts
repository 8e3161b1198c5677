import { readdirSync, realpathSync } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import { InputError } from '../model/fault.ts';
import type { Problem } from '../model/problem.ts';
import type { Settings } from '../model/settings.ts';

export interface Workspace {
  readonly root: string;
  readonly settings: Settings;
  readonly problemIds: readonly string[];
}

export function findWorkspaceRoot(directoryFlag: string | undefined, cwd: string): string {
  return realpathSync(resolve(cwd, directoryFlag ?? '.'));
}

export function openWorkspace(root: string): Workspace {
  const names = readdirSync(join(root, 'problems')).filter((name) => /\.ya?ml$/.test(name));
  const settings: Settings = { timeScale: 1, languages: {}, libraries: [], allowances: {}, typecheck: false };
  return { root, settings, problemIds: names.map((name) => parse(name).name) };
}

export function loadProblems(workspace: Workspace, ids: readonly string[]): Problem[] {
  throw new InputError(`Cannot read ${ids.join(', ')} in ${workspace.root} yet.`);
}
