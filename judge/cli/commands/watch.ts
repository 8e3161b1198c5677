import { identityOf } from '../../model/result.ts';
import { type Watching, watchAndJudge } from '../../regression/watch/watch.ts';
import { proseLines } from '../../reporters/plain-text.ts';
import { renderRound } from '../../reporters/terminal/round.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import { type Output, publish } from '../output.ts';

const WAITING = 'Watching for saves. Ctrl-C ends it.';

/** `judge run --watch`. */
export async function watch(
  watching: Pick<Watching, 'paths' | 'signal' | 'select' | 'judge'>,
  output: Output,
): Promise<ExitCode> {
  const tell = (...lines: readonly string[]): void => void process.stderr.write(`${lines.join('\n')}\n\n`);
  await watchAndJudge({
    ...watching,
    async onReport(report, judged) {
      const shown = new Set(judged.map(identityOf));
      await publish(report, output, { terminal: (style, published) => renderRound(published, shown, style) });
      tell(WAITING);
    },
    onFault: (message) => tell(...proseLines(message), WAITING),
  });
  return EXIT.interrupted;
}
