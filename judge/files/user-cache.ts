import { homedir } from 'node:os';
import { join } from 'node:path';

/** A path in the user's cache. It holds files built from the judge's own code and from toolchains, which every workspace shares. */
export function userCachePath(name: string): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'local-judge', name);
}
