import { execa } from 'execa';

/** A watchdog kills the registered process groups when the judge dies, even by `kill -9`. */
export interface Watchdog {
  guard(group: number): void;
  release(group: number): void;
  close(): Promise<void>;
}

// Each line of stdin lists all the running groups. Stdin ends when the judge does.
const SCRIPT = 'while read -r line; do groups=$line; done; for group in $groups; do kill -9 "-$group"; done';

export function createWatchdog(): Watchdog {
  const groups = new Set<number>();
  const shell = execa('/bin/sh', ['-c', SCRIPT], { detached: true, stdout: 'ignore', stderr: 'ignore', reject: false });
  const announce = (): void => void shell.stdin.write(`${[...groups].join(' ')}\n`);
  return {
    guard(group) {
      groups.add(group);
      announce();
    },
    release(group) {
      groups.delete(group);
      announce();
    },
    async close() {
      shell.stdin.end();
      await shell;
    },
  };
}
