import { resolve } from 'node:path';
import { languagesOf } from '../../judge/languages/registry.ts';
import { type Selection, selectWork } from '../../judge/workspace/selection.ts';
import { openWorkspace } from '../../judge/workspace/workspace.ts';
import { type Files, folderOf } from '../support/folder.ts';

export const SPEC = 'limits: { time: 1s, memory: 64MB }\n';
const CASES = 'cases: [{ input: 1, output: 1 }]\n';

/** A workspace with the problems 1000 and 1799, and these files. */
export function workspaceOf(files: Files): string {
  const specs = { 'problems/1000.yaml': SPEC, 'problems/1799.yaml': SPEC };
  return folderOf({ ...specs, 'testcases/1000.yaml': CASES, 'testcases/1799.yaml': CASES, ...files });
}

export function empty(...paths: string[]): Files {
  return Object.fromEntries(paths.map((path) => [path, '']));
}

export function select(root: string, paths: string[] = [], problems: string[] = []): Selection {
  const workspace = openWorkspace(root);
  const wanted = { paths: paths.map((path) => resolve(root, path)), problems };
  return selectWork(workspace, languagesOf(workspace.settings), wanted);
}
