import { spawnSync } from 'node:child_process';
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

/** Returns the layers that a supervisor can set up. It avoids execa and streams, whose loading would slow a cached run. */
export function probeSupervisor(binary: string, args: readonly string[]): string[] {
  const options = { env: {}, encoding: 'utf8', timeout: PROBE_TIMEOUT_MS, killSignal: 'SIGKILL' } as const;
  const { stdout, stderr, status, signal, error } = spawnSync(binary, args, options);
  if (status === 0) return layersIn(JSON.parse(stdout));
  const cause = stderr?.trim() || signal || String((error as NodeJS.ErrnoException | undefined)?.code ?? status);
  throw new MessageError(MACHINE_WARNINGS.supervisorBroken({ cause }));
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
