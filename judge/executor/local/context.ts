import type { InheritedLimits } from '../../runner/inherited-limits.ts';
import type { PreparedFiles } from '../prepared/prepared-files.ts';
import type { Pool } from './pool.ts';
import type { ToolServers } from './tool-servers.ts';
import type { LocalToolchain } from './toolchains.ts';
import type { WorkDir } from './work-dir.ts';

/** What building and running on this machine share. */
export interface LocalContext {
  readonly workDir: WorkDir;
  readonly pool: Pool;
  readonly preparedFiles: PreparedFiles;
  /** It is absent where the runner or the machine's limits leave no room for servers. */
  readonly servers?: ToolServers;
  readonly inherited: InheritedLimits;
  readonly toolchainOf: (language: string) => Promise<LocalToolchain>;
  /** Programs may not write to the machine's /tmp and /dev/shm, and cannot be given their own. */
  readonly lacksTmp: boolean;
  /** The runner cannot keep programs from other files, so a runtime such as Node should do that itself. */
  readonly runtimesConfine: boolean;
}
