import { identityOf } from '../../../model/report/result.ts';
import { type WatchOptions, watchAndJudge } from '../../../regression/watch/watch.ts';
import { proseLines } from '../../../reporters/shared/plain-text.ts';
import { renderWatchRun } from '../../../reporters/terminal/commands/watch.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { type Output, publish } from '../../output.ts';

const WAITING = 'Watching for saves. Ctrl-C ends it.';

/** Runs `judge run --watch`: it judges again after each save, until the user presses Ctrl-C. */
export async function watch(
  watching: Pick<WatchOptions, 'paths' | 'signal' | 'select' | 'judge'>,
  output: Output,
): Promise<ExitCode> {
  const printStatus = (...lines: readonly string[]): void => void process.stderr.write(`${lines.join('\n')}\n\n`);
  await watchAndJudge({
    ...watching,
    async onReport(report, judged) {
      const shown = new Set(judged.map(identityOf));
      await publish(report, output, { terminal: (style, published) => renderWatchRun(published, shown, style) });
      printStatus(WAITING);
    },
    onFault: (message) => printStatus(...proseLines(message), WAITING),
  });
  return EXIT.interrupted;
}
