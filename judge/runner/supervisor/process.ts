import { execFile } from 'node:child_process';
import type { Writable } from 'node:stream';
import { ENDINGS } from '../../messages/cases.ts';
import { MessageError } from '../../messages/error.ts';
import { MACHINE_FAULTS, MACHINE_WARNINGS } from '../../messages/machine.ts';

/** A running supervisor. It reads requests as bytes, and writes lines of JSON. */
export interface SupervisorProcess {
  /** The isolation layers that the supervisor could set up. */
  readonly layers: readonly string[];
  readonly alive: boolean;
  ask(message: Buffer): Promise<unknown>;
  tell(message: Buffer): void;
  close(): Promise<void>;
}

const PROBE_TIMEOUT_MS = 30_000;

/** Returns the layers that a supervisor can set up. It avoids execa, whose loading would slow a fully cached run. */
export async function probeSupervisor(binary: string, args: readonly string[]): Promise<string[]> {
  const greeting = await new Promise<string>((resolve, reject) => {
    const options = { env: {}, timeout: PROBE_TIMEOUT_MS, killSignal: 'SIGKILL' } as const;
    const child = execFile(binary, args, options, (error, stdout, stderr) => {
      if (error)
        reject(
          new MessageError(
            MACHINE_WARNINGS.supervisorBroken({ cause: stderr.trim() || error.signal || String(error.code) }),
          ),
        );
      else resolve(stdout);
    });
    child.stdin?.end();
  });
  return layersIn(JSON.parse(greeting));
}

export async function startSupervisor(binary: string, args: readonly string[]): Promise<SupervisorProcess> {
  const { execa } = await import('execa');
  // The child is detached, so that Ctrl-C reaches only the judge. It needs no clean-up: it ends with its stdin.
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
    death = new MessageError(
      MACHINE_FAULTS.supervisorEnded({
        cause: stderr || signal || code || ENDINGS.exitCode({ code: String(exitCode) }),
      }),
    );
    waiting?.reject(death);
  });
  const nextLine = (): Promise<unknown> =>
    new Promise((resolve, reject) => {
      if (death) reject(death);
      else waiting = { resolve, reject };
    });

  const greeting = await nextLine();
  return {
    layers: layersIn(greeting),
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

function layersIn(greeting: unknown): string[] {
  return Object.entries(greeting as Record<string, number>).flatMap(([layer, isActive]) => (isActive ? [layer] : []));
}
