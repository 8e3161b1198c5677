// What a search needs to know of each problem. It stays quick, and does not stop at an error in a problem.
import { join } from 'node:path';
import { GivenFiles, type GivenParts } from '../../discovery/given-files.ts';
import { readThroughLinks } from '../../discovery/nearby-files.ts';
import { type SiteFinder, siteOfHost } from '../../discovery/sites.ts';
import { InputError } from '../../model/diagnostic.ts';
import { yamlFilesIn } from '../paths.ts';

const GIVEN_KEYS = /\b(function|class|driver|provide|starter)\b/;
const URL_HOST = /(?:^|[{,])\s*["']?url["']?\s*:\s*["']?(?:https?:\/\/)?([\w.-]+)/im;

export function createSiteFinder(root: string): SiteFinder {
  const textOf = createProblemReader(root);
  return (id) => siteOfHost(URL_HOST.exec(textOf(id))?.[1]?.toLowerCase() ?? '');
}

/** Only a problem that may give files or ask for a function is loaded. Whoever judges it reports its errors. */
export function createGivenFinder(
  root: string,
  load: (id: string) => GivenParts | undefined,
): (id: string) => GivenFiles | undefined {
  const textOf = createProblemReader(root);
  const casesOf = createProblemReader(root, 'testcases');
  const known = new Map<string, GivenFiles | undefined>();
  const read = (id: string): GivenFiles | undefined => {
    try {
      const parts = GIVEN_KEYS.test(textOf(id)) || /\bsuite\b/.test(casesOf(id)) ? load(id) : undefined;
      return parts && new GivenFiles(parts);
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  };
  return (id) => {
    if (!known.has(id)) known.set(id, read(id));
    return known.get(id);
  };
}

function createProblemReader(root: string, folder = 'problems'): (id: string) => string {
  let names: Map<string, string[]> | undefined;
  return (id) => {
    names ??= yamlFilesIn(join(root, folder));
    return readThroughLinks(join(root, folder, names.get(id.normalize())?.[0] ?? ''));
  };
}
