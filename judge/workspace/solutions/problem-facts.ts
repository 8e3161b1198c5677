// What a search needs to know of each problem. It stays quick, and does not stop at an error in a problem.
import { basename, join } from 'node:path';
import { isGiven } from '../../discovery/folder-entry.ts';
import { GivenFiles, type GivenParts } from '../../discovery/given-files.ts';
import { readThroughLinks } from '../../discovery/nearby-files.ts';
import { type SiteFinder, siteOfHost } from '../../discovery/sites.ts';
import { contentOf } from '../../files/content.ts';
import { InputError } from '../../model/diagnostic.ts';
import { memoize } from '../../model/memoize.ts';
import type { Callee } from '../../model/problem.ts';
import { type ListedWorkspace, peekAtProblem } from '../listing.ts';
import { findPath } from '../paths.ts';

const FILE_KEYS = /\b(driver|provide)\b/;
/** Such a key, with the lines that belong to it. */
const FILE_ENTRY = /\b(?:driver|provide)\b.*(?:\n(?!\w).*)*/g;
const KEY_OR_DASH = /[\w+#.-]+["']?:(?=\s)|^ *- /gm;
const WORD = /[^\s,[\]{}"']+/g;
const CALLEE_KEYS = /\b(function|class)\b/;
/** The usual spellings of the key, in YAML and in JSON. Any other spelling needs the parser. */
const PLAIN_CALLEE = /^(?: *")?(function|class)"?: +"?(\w+)"?,? *$/m;
const URL_HOST = /(?:^|[{,])\s*["']?url["']?\s*:\s*["']?(?:https?:\/\/)?([\w.-]+)/im;

export function createSiteFinder(workspace: ListedWorkspace): SiteFinder {
  return (id) => siteOfHost(URL_HOST.exec(peekAtProblem(workspace, 'problems', id))?.[1]?.toLowerCase() ?? '');
}

/** A problem is loaded only if its text does not tell enough. Whoever judges it reports its errors. */
export function createGivenFinder(
  workspace: ListedWorkspace,
  load: (id: string) => GivenParts | undefined,
): (id: string) => GivenFiles | undefined {
  const loadIfValid = memoize((id: string): GivenParts | undefined => {
    try {
      return load(id);
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  });
  const partsOf = (id: string): GivenParts | undefined => {
    const text = peekAtProblem(workspace, 'problems', id);
    const [, kind, name] = PLAIN_CALLEE.exec(text) ?? [];
    const isUnclear = !name && CALLEE_KEYS.test(text);
    if (isUnclear || FILE_KEYS.test(text) || /\bsuite\b/.test(peekAtProblem(workspace, 'testcases', id)))
      return loadIfValid(id);
    const hasStarter = /\bstarter\b/.test(text);
    if (!name && !hasStarter) return undefined;
    return {
      ...(name && { callee: { kind: kind as Callee['kind'], name } }),
      // Few searches ask for the starter.
      get starter() {
        return hasStarter ? loadIfValid(id)?.starter : undefined;
      },
    };
  };
  return memoize((id) => {
    const parts = partsOf(id);
    return parts && new GivenFiles(parts);
  });
}

/**
 * Tells from a problem's text whether a file may be its driver, a file that it provides, or a copy of either. It says
 * yes when in doubt, and the problem must then be loaded.
 */
export function mayBeGivenBy(workspace: ListedWorkspace, id: string, path: string): boolean {
  const mayName = (word: string): boolean => {
    const text = readThroughLinks(findPath(join(workspace.root, 'problems'), word) ?? '');
    const provided = { [basename(word).normalize()]: contentOf(text) };
    // A word that names no file may be a part of a path, an alias or a comment.
    return text === '' || word.includes('\\') || isGiven(path, new GivenFiles({ provided }));
  };
  return (peekAtProblem(workspace, 'problems', id).match(FILE_ENTRY) ?? []).some((entry) => {
    const words = entry.replace(KEY_OR_DASH, ' ').match(WORD);
    return words?.some(mayName) ?? true;
  });
}
