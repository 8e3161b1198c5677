import { join, resolve } from 'node:path';
import { isWithin, relativePath } from '../../files/paths.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { findPath, suggestPath } from '../paths.ts';
import type { YamlFile } from '../yaml/file.ts';
import { type KeyPath, quoted } from '../yaml/schema-errors.ts';
import { isOwnProgram, type WorkspaceLayout } from './problem-programs.ts';

/** Resolves the names in a problem's `expect` and `reference`. */
export interface SolutionNames {
  /** Returns the absolute path, and the name as it is spelled on disk. */
  find(typed: string): { readonly path: string; readonly name: string } | undefined;
  explainMissing(typed: string): string;
}

/** A name starts in `solutions/<id>/`, or else at the workspace if it leads into a folder that judge.yaml lists. */
export function createSolutionNames({ root, solutions }: WorkspaceLayout, id: string): SolutionNames {
  const own = findPath(join(root, 'solutions'), id) ?? join(root, 'solutions', id);
  // A name that starts with solutions/<id>/ would never be looked up, so it is an error.
  const isListed = (path: string): boolean =>
    !isWithin(path, own) && solutions.some((folder) => isWithin(path, resolve(root, folder)));
  return {
    find(typed) {
      const near = findPath(own, typed);
      if (near && near !== own && isWithin(near, own)) return { path: near, name: relativePath(own, near) };
      const far = solutions.length > 0 ? findPath(root, typed) : undefined;
      return far && isListed(far) ? { path: far, name: relativePath(root, far) } : undefined;
    },
    explainMissing(typed) {
      const listed = solutions.length > 0 ? `, or by its path from the workspace in ${solutions.join(' or ')}` : '';
      const fix = suggestPath(isListed(resolve(root, typed)) ? root : own, typed, '');
      return `There is no ${quoted(typed)} in solutions/${id}/${listed}.${fix || ' Correct the name, or remove it.'}`;
    },
  };
}

export function checkSolutionNames(
  file: YamlFile<unknown>,
  names: SolutionNames,
  layout: WorkspaceLayout,
): Diagnostic[] {
  const uses: [KeyPath, string][] = file.keysAt(['expect']).map((name) => [['expect', name], name]);
  const reference = file.textAt(['reference'])?.trim();
  if (reference && !isOwnProgram(reference, layout)) uses.push([['reference'], reference]);
  return uses.flatMap(([path, name]) => (names.find(name) ? [] : file.diagnosticAt(path, names.explainMissing(name))));
}
