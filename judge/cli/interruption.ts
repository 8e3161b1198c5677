import { EXIT } from './exit-codes.ts';

/** Aborts on Ctrl-C and its kin, so that a command can keep what it has. A second Ctrl-C ends the process at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  let firstAt = 0;
  const interrupt = (): void => {
    // npm passes on the Ctrl-C that the terminal has already sent to the whole group.
    if (controller.signal.aborted && performance.now() - firstAt > 500) process.exit(EXIT.interrupted);
    firstAt ||= performance.now();
    controller.abort();
  };
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, interrupt);
  return controller.signal;
}
