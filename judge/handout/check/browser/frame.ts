// The script of the frame that owns a worker. It passes messages on, and says that it is alive when it is asked.
import type { Job } from '../data.ts';

addEventListener(
  'message',
  ({ data, ports: [port] }: MessageEvent<{ script: string; job: Job }>) => {
    if (!port) return;
    const worker = new Worker(URL.createObjectURL(new Blob([data.script], { type: 'text/javascript' })));
    worker.onmessage = (event) => port.postMessage(event.data);
    worker.onerror = ({ message }) => port.postMessage({ reason: 'failure', detail: message });
    worker.postMessage(data.job);
    port.onmessage = () => port.postMessage(null);
  },
  { once: true },
);
