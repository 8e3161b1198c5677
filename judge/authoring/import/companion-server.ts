import { EventEmitter, on, once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError } from '../../model/diagnostic.ts';
import { formatBytes, MB } from '../../model/units.ts';
import { type CompanionTask, taskSchema } from './companion.ts';

const MAX_BODY_BYTES = 8 * MB;
const MAX_CONNECTIONS = 32;
const REQUEST_TIMEOUT_MS = 10_000;
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;
const EXTENSION_ORIGIN = /^(chrome|moz|safari-web)-extension:\/\/[\w-]+$/;

export interface ListenOptions {
  readonly port: number;
  readonly signal: AbortSignal;
  onListening(port: number): void;
  onRefusal(reason: string): void;
}

interface HttpRejection {
  readonly status: number;
  readonly reason: string;
}

/** Listens until a whole batch has arrived or `signal` aborts. Returns the received tasks in order. */
export async function receiveBatch({ port, signal, onListening, onRefusal }: ListenOptions): Promise<CompanionTask[]> {
  const arrivals = new EventEmitter();
  const queue = on(arrivals, 'task', { signal });
  const server = createServer({ requestTimeout: REQUEST_TIMEOUT_MS }, async (request, response) => {
    const outcome = checkHeaders(request) ?? (await readTask(request));
    if (!('reason' in outcome)) return answer(response, 200, '', () => arrivals.emit('task', outcome));
    answer(response, outcome.status, outcome.reason, () => onRefusal(outcome.reason));
  });
  server.maxConnections = MAX_CONNECTIONS;
  const tasks: CompanionTask[] = [];
  try {
    onListening(await listen(server, port));
    for await (const [task] of queue as AsyncIterable<[CompanionTask]>) {
      tasks.push(task);
      if (tasks.filter(({ batch }) => batch?.id === task.batch?.id).length >= (task.batch?.size ?? 1)) break;
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    server.close();
    server.closeAllConnections();
  }
  return tasks;
}

async function listen(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === 'EADDRINUSE' ? 'is in use, maybe by an editor' : `cannot be used (${code})`;
    throw new InputError(`Port ${port} ${cause}. Choose another with --port, such as 10043.`);
  }
}

/** Keeps web pages out: a page cannot fake Origin or Host, and needs CORS permission (never given) to send JSON. */
function checkHeaders({ method, headers }: IncomingMessage): HttpRejection | undefined {
  const { host = '', origin, 'content-type': type = '' } = headers;
  if (!LOOPBACK_HOST.test(host)) return { status: 403, reason: 'it was addressed to another host' };
  if (origin !== undefined && !EXTENSION_ORIGIN.test(origin)) return { status: 403, reason: 'it came from a web page' };
  if (method !== 'POST') return { status: 405, reason: 'it was not a POST' };
  if (!/^application\/json\s*(;|$)/i.test(type)) return { status: 415, reason: 'it was not marked as JSON' };
  return Number(headers['content-length']) > MAX_BODY_BYTES ? tooLarge() : undefined;
}

async function readTask(request: IncomingMessage): Promise<CompanionTask | HttpRejection> {
  const chunks: Buffer[] = [];
  let sizeBytes = 0;
  try {
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      sizeBytes += chunk.length;
      if (sizeBytes > MAX_BODY_BYTES) return tooLarge();
      chunks.push(chunk);
    }
    return taskSchema.parse(JSON.parse(Buffer.concat(chunks).toString()));
  } catch {
    return { status: 400, reason: "it was not a problem in Competitive Companion's format" };
  }
}

function tooLarge(): HttpRejection {
  return { status: 413, reason: `it was larger than ${formatBytes(MAX_BODY_BYTES)}` };
}

function answer(response: ServerResponse, status: number, text: string, then: () => void): void {
  if (response.destroyed) then();
  else response.once('close', then);
  response.writeHead(status, { 'content-type': 'text/plain', connection: 'close' }).end(text);
}
