import type { Writable } from 'node:stream';

/** A living supervisor: bytes go in, and lines of JSON come out. */
export interface SupervisorProcess {
  /** The layers that it could set up. */
  readonly layers: readonly string[];
  readonly alive: boolean;
  ask(message: Buffer): Promise<unknown>;
  tell(message: Buffer): void;
  close(): Promise<void>;
}

export async function startSupervisor(binary: string, args: readonly string[]): Promise<SupervisorProcess> {
  const { execa } = await import('execa');
  // Detached, so that Ctrl-C reaches the judge alone; it needs no clean-up, since it ends when its stdin does.
  const child = execa(binary, args, { detached: true, extendEnv: false, buffer: { stdout: false }, reject: false });
  const stdin: Writable = child.stdin;
  let waiting: { resolve(line: unknown): void; reject(error: Error): void } | undefined;
  let death: Error | undefined;
  let unread = '';

  child.stdout.setEncoding('utf8').on('data', (text: string) => {
    unread += text;
    if (!unread.endsWith('\n')) return;
    waiting?.resolve(JSON.parse(unread));
    unread = '';
  });
  stdin.on('error', () => {});
  const ended = child.then(({ stderr, signal, exitCode, code }) => {
    death = new Error(`The supervisor ended unexpectedly (${stderr || signal || code || `exit code ${exitCode}`}).`);
    waiting?.reject(death);
  });
  const nextLine = (): Promise<unknown> =>
    new Promise((resolve, reject) => {
      if (death) reject(death);
      else waiting = { resolve, reject };
    });

  const greeting = (await nextLine()) as Record<string, number>;
  return {
    layers: Object.keys(greeting).filter((layer) => greeting[layer]),
    get alive() {
      return death === undefined;
    },
    ask(message) {
      stdin.write(message);
      return nextLine();
    },
    tell(message) {
      stdin.write(message);
    },
    close() {
      stdin.end();
      return ended;
    },
  };
}
