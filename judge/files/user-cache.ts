import { homedir } from 'node:os';
import { join } from 'node:path';

/** For what the judge makes of its own code, which is the same in every workspace. */
export function userCachePath(name: string): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'local-judge', name);
}
