import type { JudgeEvent } from '../../../model/events.ts';
import { expectationOf } from '../../../model/report/result.ts';
import { remarkOf, titleOf } from '../../shared/outline.ts';
import { plainText } from '../../shared/plain-text.ts';
import { type View, verdictLabel } from '../../shared/view.ts';
import { EXPECTATION_STYLES, isInteractive, styleOf } from '../style.ts';
import { padEnd, widthOf } from '../width.ts';
import { gridLines, statusText, timeLeftText } from './grid.ts';
import { ProgressState } from './state.ts';

interface Progress {
  onEvent(event: JudgeEvent): void;
  /** Erases the live display. Later events and calls do nothing. */
  stop(): void;
}

const FRAME_MS = 100;
const DEFAULT_ROWS = 24;
/** A larger run gets about this many lines in a log, plus one for each result that needs attention. */
const MAX_LINES = 40;
/** A log that has been silent for this long gets a line with the counts. */
const SILENCE_MS = 60_000;

export async function createProgress(stream: NodeJS.WriteStream, view: View = {}): Promise<Progress> {
  return isInteractive(stream) ? liveProgress(stream, view) : plainProgress(stream, view);
}

async function liveProgress(stream: NodeJS.WriteStream, view: View): Promise<Progress> {
  const { createLogUpdate } = await import('log-update');
  // To hide the cursor, log-update would handle signals, and could end the process before a report is saved.
  // A cursor that was never hidden also needs no restoring after Ctrl-Z or kill -9.
  const draw = createLogUpdate(stream, { showCursor: true });
  let state: ProgressState | undefined;
  const timer = setInterval(() => {
    // The cursor needs its own row. Skip a terminal that reports no width: each line would hold one character.
    if (!state || stream.columns === 0) return;
    draw(gridLines(state, nowMs(), (stream.rows || DEFAULT_ROWS) - 1, { ...styleOf(stream), ...view }).join('\n'));
  }, FRAME_MS).unref();
  return {
    onEvent(event: JudgeEvent): void {
      if (event.type === 'planned') state = new ProgressState(event.solutions, nowMs());
      else state?.record(event);
    },
    stop(): void {
      clearInterval(timer);
      draw.clear();
    },
  };
}

function plainProgress(stream: NodeJS.WriteStream, view: View): Progress {
  const style = styleOf(stream);
  let state = new ProgressState([], 0);
  let stopped = false;
  const heartbeat = setInterval(() => {
    if (state.solutionsDone < state.plan.length) stream.write(`${statusText(state, nowMs())}\n`);
  }, SILENCE_MS).unref();
  return {
    onEvent(event: JudgeEvent): void {
      if (event.type === 'planned') state = new ProgressState(event.solutions, nowMs());
      else state.record(event);
      if (event.type !== 'finished' || stopped) return;
      const { result } = event;
      const total = state.plan.length;
      const done = state.solutionsDone;
      const count = String(done).padStart(String(total).length);
      const isClass = result.student !== undefined;
      const needsAttention = result.verdict === 'JE' || (!isClass && expectationOf(result) === 'unexpected');
      if (!needsAttention && done < total && done % Math.ceil(total / MAX_LINES) !== 0) return;
      heartbeat.refresh();
      const verdict = EXPECTATION_STYLES[expectationOf(result)].paint(
        padEnd(verdictLabel(result.verdict, view), widthOf(verdictLabel('AC', view)) + 1),
        style,
      );
      const remark = [remarkOf(result), timeLeftText(state, nowMs())].filter(Boolean).join(', ');
      stream.write(`[${count}/${total}] ${verdict} ${plainText(titleOf(result))}${remark ? ` (${remark})` : ''}\n`);
    },
    stop(): void {
      stopped = true;
      clearInterval(heartbeat);
    },
  };
}

/** The first use of `performance` loads several of Node's modules, which slows a short run. */
function nowMs(): number {
  return process.uptime() * 1000;
}
