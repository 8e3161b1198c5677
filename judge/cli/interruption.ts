import { EXIT } from './exit-codes.ts';

/** The signal aborts on Ctrl-C, SIGTERM or SIGHUP, so that a command can save its work. A second one exits at once. */
export function listenForInterrupt(): AbortSignal {
  const controller = new AbortController();
  let firstAt = 0;
  const interrupt = (): void => {
    // Under npm, one Ctrl-C arrives twice: from the terminal and from npm. So a quick repeat does not count.
    if (controller.signal.aborted && performance.now() - firstAt > 500) process.exit(EXIT.interrupted);
    firstAt ||= performance.now();
    controller.abort();
  };
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, interrupt);
  return controller.signal;
}
