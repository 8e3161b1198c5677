import { join } from 'node:path';
import type { Report, Result } from '../../../model/report/report.ts';
import { identityOf } from '../../../model/report/result.ts';
import { type WatchOptions, watchAndJudge } from '../../../regression/watch/watch.ts';
import { FORMATS } from '../../../reporters/formats/formats.ts';
import { proseLines } from '../../../reporters/shared/plain-text.ts';
import { isInteractive } from '../../../reporters/terminal/style.ts';
import { renderWatchRun } from '../../../reporters/terminal/watch.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { type Extras, type Output, shownPath } from '../../output.ts';
import { listenForKeys } from './keys.ts';

/** This leaves the terminal's scrollback as it is. */
const CLEAR_SCREEN = '\x1b[2J\x1b[H';

/** Runs `judge run --watch`: it judges again after each save, until the user presses q or Ctrl-C. */
export async function watch(
  watching: Pick<WatchOptions, 'paths' | 'signal' | 'select' | 'judge'>,
  output: Output,
  publish: (report: Report, extras: Extras) => Promise<void>,
  advise: (results: readonly Result[]) => void,
): Promise<ExitCode> {
  const { stdin, stdout, stderr } = process;
  const waiting = `Watching for saves. ${stdin.isTTY ? 'Enter judges again, and q quits.' : 'Ctrl-C ends it.'}`;
  const printStatus = (...lines: readonly string[]): void => void stderr.write(`${lines.join('\n')}\n\n`);
  const reports = new Set(
    [...output.formats.keys()].flatMap((name) => FORMATS[name].fileName ?? []).map((name) => join(output.folder, name)),
  );
  const quit = new AbortController();
  const requests = new EventTarget();
  const enter = (): void => void requests.dispatchEvent(new Event('again'));
  const stopListening = stdin.isTTY ? listenForKeys(stdin, { enter, quit: () => quit.abort() }) : undefined;
  try {
    await watchAndJudge({
      ...watching,
      signal: AbortSignal.any([watching.signal, quit.signal]),
      requests,
      isOutput: (path) => reports.has(path),
      onRound(saved) {
        if (isInteractive(stdout) && isInteractive(stderr)) stderr.write(CLEAR_SCREEN);
        printStatus(`${causeOf(saved)} at ${new Date().toTimeString().slice(0, 8)}`);
      },
      async onReport(report, judged) {
        const shown = new Set(judged.map(identityOf));
        await publish(report, { terminal: (style, published) => renderWatchRun(published, shown, style) });
        advise(report.results.filter((result) => shown.has(identityOf(result))));
        printStatus(waiting);
      },
      onFault: (message) => printStatus(...proseLines(message), waiting),
    });
  } finally {
    stopListening?.();
  }
  return watching.signal.aborted ? EXIT.interrupted : EXIT.ok;
}

function causeOf([first, ...others]: readonly string[]): string {
  if (first === undefined) return 'Started';
  return `${shownPath(first)}${others.length > 0 ? ` and ${others.length} more` : ''} changed`;
}
