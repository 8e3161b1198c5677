import { once } from 'node:events';
import { basename, dirname } from 'node:path';
import { watch } from 'chokidar';
import { messageOf } from '../../model/diagnostic.ts';

interface Saves {
  /** Adds the paths that are not watched yet. */
  add(paths: readonly string[]): void;
  /** Resolves with the files saved since the last call resolved, once there are some, or on `wake` or an abort. */
  next(): Promise<string[]>;
  wake(): void;
  /** Whether the system has refused to watch some path. */
  mayMissSome(): boolean;
  close(): Promise<void>;
}

/** Editors save in several steps, and chokidar drops a file's second change within 50 ms of its first. */
const SETTLE_MS = 80;

export async function watchSaves(
  paths: readonly string[],
  signal: AbortSignal,
  onTrouble: (message: string) => void,
  isOutput: (path: string) => boolean,
): Promise<Saves> {
  const tops = new Set(paths);
  const ignored = (path: string): boolean => !tops.has(path) && /^(\..*|node_modules)$/.test(basename(path));
  const isWatched = (path: string): boolean =>
    tops.has(path) || (path !== dirname(path) && !ignored(path) && isWatched(dirname(path)));
  const watcher = watch([...tops], { ignored, ignoreInitial: true, ignorePermissionErrors: true });
  const saved = new Set<string>();
  const added = new Set<string>();
  let isPending = false;
  let wake = (): void => {};
  let timer: NodeJS.Timeout | undefined;
  const announce = (): void => {
    isPending = true;
    wake();
  };
  watcher.on('all', (event, path) => {
    if (isOutput(path)) return;
    // An editor's temporary file comes and goes within one save. A file that went first was there before.
    if (event === 'add' && !saved.has(path)) added.add(path);
    if (event === 'unlink' && added.has(path)) saved.delete(path);
    else if (!event.endsWith('Dir')) saved.add(path);
    clearTimeout(timer);
    timer = setTimeout(announce, SETTLE_MS);
  });
  let hasComplained = false;
  watcher.on('error', (error) => {
    if (!hasComplained) onTrouble(`Some saves may go unseen: ${messageOf(error)}`);
    hasComplained = true;
  });
  signal.addEventListener('abort', announce);
  await once(watcher, 'ready').catch(() => {});
  return {
    add(more) {
      for (const path of more.filter((one) => !isWatched(one))) {
        tops.add(path);
        watcher.add(path);
      }
    },
    async next() {
      if (!isPending && !signal.aborted) await new Promise<void>((resolve) => (wake = resolve));
      isPending = false;
      const paths = [...saved];
      saved.clear();
      added.clear();
      return paths;
    },
    wake: announce,
    mayMissSome: () => hasComplained,
    close() {
      clearTimeout(timer);
      return watcher.close();
    },
  };
}
