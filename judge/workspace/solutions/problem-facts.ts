// What a search needs to know of each problem. It stays quick, and does not stop at an error in a problem.
import { GivenFiles, type GivenParts } from '../../discovery/given-files.ts';
import { type SiteFinder, siteOfHost } from '../../discovery/sites.ts';
import { InputError } from '../../model/diagnostic.ts';
import { memoize } from '../../model/memoize.ts';
import type { Callee } from '../../model/problem.ts';
import { type ListedWorkspace, peekAtProblem } from '../listing.ts';

const FILE_KEYS = /\b(driver|provide)\b/;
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
