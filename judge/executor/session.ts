import { word } from '../messages/words.ts';
import { InputError } from '../model/diagnostic.ts';
import { adviseOnConfinement, describeExposure } from '../model/isolation.ts';
import type { Settings } from '../model/settings.ts';
import type { OpenedWorkspace } from '../workspace/workspace.ts';
import { withCache } from './cache/cached-executor.ts';
import { CacheStore } from './cache/store.ts';
import type { Executor } from './executor.ts';
import { type LocalOptions, openLocalExecutor } from './local/local-executor.ts';

export interface SessionOptions extends LocalOptions {
  readonly timeScale?: number;
  /** Refuse to start where programs cannot be confined. */
  readonly requireIsolation?: boolean;
  /** The programs are other people's. This also requires isolation. */
  readonly untrusted?: boolean;
  /** False leaves the workspace's cache unread and unwritten. */
  readonly cache?: boolean;
  /** Runs programs elsewhere. The cache is left out, since its keys name a machine that is not known beforehand. */
  readonly remote?: (settings: Settings, options: SessionOptions) => Promise<Executor>;
}

export interface Session {
  readonly executor: Executor;
  /** The workspace's settings, with the options applied. */
  readonly settings: Settings;
}

/** Sets up what runs a workspace's programs, and takes it down again however `work` ends. */
export async function withSession<Outcome>(
  workspace: OpenedWorkspace,
  options: SessionOptions,
  work: (session: Session) => Promise<Outcome>,
): Promise<Outcome> {
  const settings = { ...workspace.settings, timeScale: options.timeScale ?? workspace.settings.timeScale };
  const hidden = [workspace.root, ...(options.hidden ?? [])];
  const inner = await (options.remote ?? openLocalExecutor)(settings, { ...options, hidden });
  const store = new CacheStore(workspace.root, undefined, workspace.problemIds.length);
  const executor = options.cache === false || options.remote ? inner : withCache(inner, store);
  try {
    const exposure = (options.requireIsolation || options.untrusted) && describeExposure(executor.machine.isolation);
    if (exposure) {
      const consent = options.untrusted ? ' If you trust this code, add --allow-unconfined.' : '';
      const advice = adviseOnConfinement(executor.machine);
      throw new InputError(
        `${word(exposure)} Nothing was run. ${advice} \`judge doctor\` shows what works here.${consent}`,
      );
    }
    return await work({ executor, settings });
  } finally {
    await executor.close();
  }
}
