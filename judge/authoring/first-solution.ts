import { readFileSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { DEFAULT_SITE, urlOnSite } from '../discovery/sites.ts';
import { filesWithin, kindOf } from '../discovery/source-tree.ts';
import { contentOf } from '../files/content.ts';
import { isWithin, relativePath, statOf } from '../files/paths.ts';
import { decodeText } from '../files/text.ts';
import { isTaken } from '../files/write.ts';
import { languagesOf } from '../languages/registry.ts';
import { InputError } from '../model/diagnostic.ts';
import { didYouMean } from '../model/suggest.ts';
import { MB } from '../model/units.ts';
import { findNamedProblems, findSolutions } from '../workspace/solutions/solutions.ts';
import { type OpenedWorkspace, openWorkspace } from '../workspace/workspace.ts';
import { quoted } from '../workspace/yaml/schema-errors.ts';
import { writeChecked } from './checked-write.ts';
import { SKELETONS, type Skeletons } from './skeletons.ts';

/** A file for a new problem's folder in solutions/. */
export interface FirstSolution {
  readonly name: string;
  readonly text: string;
  /** What the user should know if the file is written. */
  readonly notes?: readonly string[];
}

/** Matches a path in an `import`, a `require`, an `#include "..."` or Rust's `#[path]`, after the words before it. */
const IMPORTED_PATH =
  /(\b(?:from|import|require)\s*(?:\(\s*)?["'](?=\.\.?[/"'])|#\s*include\s*"|#\[path\s*=\s*")([^"'\n]+)/g;

/** Returns the user's `newSolution` file, or else a skeleton that only reads the input. */
export function chooseFirstSolution(workspace: OpenedWorkspace, language?: string): FirstSolution {
  const template = readTemplate(workspace, language);
  if (template) return template;
  const skeletons = findSkeletons(language);
  return { name: skeletons.file(), text: skeletons.reader };
}

export function findSkeletons(language = 'typescript'): Skeletons {
  const skeletons = SKELETONS.get(language);
  if (skeletons) return skeletons;
  const ids = [...SKELETONS.keys()];
  const fix = didYouMean(language, ids, ` Choose from ${ids.join(', ')}.`);
  throw new InputError(`There is no skeleton for the language ${JSON.stringify(language)}.${fix}`);
}

/** Reads the `newSolution` file, unless there is none or the user asks for another language. */
export function readTemplate(workspace: OpenedWorkspace, language?: string): FirstSolution | undefined {
  const { root, settings } = workspace;
  if (settings.newSolution === undefined) return undefined;
  const path = resolve(root, settings.newSolution);
  const kind = kindOf(path, languagesOf(settings));
  if (language !== undefined && language !== kind?.id) return undefined;
  const refuse = (cause: string): InputError =>
    new InputError(`newSolution in judge.yaml names ${quoted(settings.newSolution ?? '')}, ${cause}`);
  const status = statOf(path);
  if (!status?.isFile()) throw refuse('but there is no such file. Create it, or correct the path.');
  if (!kind) throw refuse('which is not in a known language. Give it an extension such as .ts.');
  if (status.size > MB) throw refuse('which is larger than 1 MB. Name a source file.');
  const notes = new Set<string>();
  // Every problem's folder is equally deep, so a path from one of them is right for all.
  const destination = join(root, 'solutions', '.any');
  const text = decodeText(readFileSync(path)).replace(IMPORTED_PATH, (whole, before: string, imported: string) => {
    const target = resolve(dirname(path), imported);
    // A header that is not beside the template is found on the include path, from any folder.
    if (before.startsWith('#') && !statOf(target)) return whole;
    if (!settings.libraries.some((library) => isWithin(target, resolve(root, library)))) {
      notes.add(`${settings.newSolution} imports ${imported}. List its folder under \`libraries\` in judge.yaml.`);
    }
    return before + relativePath(destination, target);
  });
  // A Java file is named after its public class.
  return {
    name: kind.imports.style === 'classes' ? basename(path) : `solution${extname(path)}`,
    text,
    notes: [...notes],
  };
}

/**
 * Returns the `url` that a new problem needs so that its existing solutions, in another site's folder, count as its own.
 * If Baekjoon's folder has the number too, a function is the other site's, since Baekjoon asks for programs.
 */
export function urlForSolutions(workspace: OpenedWorkspace, id: string, isCalled = false): string | undefined {
  if (!/^\d+$/.test(id)) return undefined;
  const problemIds = [...new Set([...workspace.problemIds, id])];
  const named = findNamedProblems({ ...workspace, problemIds }, languagesOf(workspace.settings), [id]);
  const sites = named.flatMap((one) => (one.id === id && one.site) || []);
  const [site, second] = sites.filter((one) => !isCalled || one !== DEFAULT_SITE);
  return site && site !== DEFAULT_SITE && !second ? urlOnSite(site, id) : undefined;
}

/** Writes the solution and returns its path, unless the problem has a solution already. The problem must exist. */
export function addFirstSolution(root: string, id: string, solution: FirstSolution): string | undefined {
  const path = `solutions/${id}/${solution.name}`;
  if (isTaken(join(root, path)) || filesWithin(join(root, 'solutions', id)).length > 0) return undefined;
  const workspace = openWorkspace(root);
  const { solutions } = findSolutions(workspace, languagesOf(workspace.settings), { problems: [id] });
  if (solutions.length > 0) return undefined;
  writeChecked(root, new Map([[path, contentOf(solution.text)]]), () => {});
  return path;
}
