/// <reference path="../../../reporters/html/embed.d.ts" />
import { formatTime } from '../../../model/units.ts';
import type { Ending, Job, News, Printed } from '../data.ts';
import frameScript from './frame.ts?embed';
import script from './worker/main.ts?embed';

const ASK_EVERY_MS = 250;
const MOST_UNANSWERED = 20;

/**
 * Each run has a new worker, so that it finds nothing of an earlier one. A worker that fills its heap ends its whole
 * process in Chromium, so it lives in a sandboxed frame, which gets a process of its own.
 */
export function runInWorker(
  job: Job,
  stopAfterMs: number,
  signal: AbortSignal,
): Promise<Ending & { printed: Printed }> {
  return new Promise((resolve) => {
    const printed = { stdout: '', other: '' };
    const { port1: port, port2 } = new MessageChannel();
    const frame = document.createElement('iframe');
    let unanswered = 0;
    const end = (ending: Ending): void => {
      clearTimeout(deadline);
      clearInterval(asking);
      port.close();
      frame.remove();
      resolve({ ...ending, printed });
    };
    const startClock = (): number =>
      window.setTimeout(
        () =>
          end(
            unanswered > MOST_UNANSWERED / 2
              ? { reason: 'memory' }
              : { reason: 'time', detail: formatTime(stopAfterMs) },
          ),
        stopAfterMs,
      );
    let deadline: number | undefined;
    let asking: number | undefined;
    signal.addEventListener('abort', () => end({ reason: 'stopped' }));
    port.onmessage = ({ data }: MessageEvent<News | null>) => {
      unanswered = 0;
      if (data && 'stream' in data) printed[data.stream] += data.text;
      else if (data) end(data);
    };
    frame.hidden = true;
    frame.setAttribute('sandbox', 'allow-scripts');
    // A script's start tag, written out here, could keep the page's own script from ending.
    frame.srcdoc = Object.assign(document.createElement('script'), { text: frameScript }).outerHTML;
    frame.onload = () => {
      frame.onload = null;
      frame.contentWindow?.postMessage({ script, job }, '*', [port2]);
      deadline = startClock();
      // No event tells that a frame's process has ended.
      asking = window.setInterval(
        () => (++unanswered > MOST_UNANSWERED ? end({ reason: 'memory' }) : port.postMessage(null)),
        ASK_EVERY_MS,
      );
    };
    document.body.append(frame);
  });
}
