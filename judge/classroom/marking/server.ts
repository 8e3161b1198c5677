// Serves the marking page to the teacher alone. Other sites in their browser and other users can reach loopback too.

import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { messageOf } from '../../model/diagnostic.ts';
import { MB } from '../../model/units.ts';
import { parseChange } from './change-schema.ts';
import type { Desk } from './desk.ts';

export interface MarkingServer {
  readonly address: string;
  /** Leads to the address, but only once. Other users can read a browser's command line, so that gets the ticket. */
  readonly ticket: string;
  /** Waits for the changes that are being saved. */
  close(): Promise<void>;
}

interface Answer {
  readonly status: number;
  readonly body?: string;
  readonly headers?: Readonly<Record<string, string>>;
}

const MOST_BYTES = 1 * MB;
const HEADERS = {
  'content-type': 'text/plain; charset=utf-8',
  'cache-control': 'no-store',
  // The page itself has the rest of the policy.
  'content-security-policy': "frame-ancestors 'none'",
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};
const REFUSED: Answer = { status: 403, body: 'Open the address that `judge mark` printed.\n' };

export async function serveMarking(desk: Desk): Promise<MarkingServer> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const origin = `http://${host}`;
  const secret = newSecret();
  const ticket = newSecret();
  let isTicketUsed = false;

  const admit = async (request: IncomingMessage): Promise<Answer> => {
    const { headers, url = '' } = request;
    if (headers.host !== host || (headers.origin ?? origin) !== origin) return REFUSED;
    const { pathname, searchParams } = new URL(url, origin);
    const [, key = '', path] = pathname.split('/');
    const toPage = { status: 303, headers: { location: `/${secret}/` } };
    if (isSame(key, secret)) return path === undefined ? toPage : answer(desk, request, path, searchParams);
    if (isTicketUsed || !isSame(key, ticket)) return REFUSED;
    isTicketUsed = true;
    return toPage;
  };
  server.on('request', async (request, response) => {
    const failed = (error: unknown): Answer => ({ status: 500, body: messageOf(error) });
    const { status, headers, body } = await admit(request).catch(failed);
    response.writeHead(status, { ...HEADERS, ...headers }).end(body);
  });
  return {
    address: `${origin}/${secret}/`,
    ticket: `${origin}/${ticket}`,
    async close() {
      server.close();
      await desk.close();
      server.closeAllConnections();
    },
  };
}

async function answer(desk: Desk, request: IncomingMessage, path: string, query: URLSearchParams): Promise<Answer> {
  switch (`${request.method} /${path}`) {
    case 'GET /':
      return { status: 200, body: await desk.page(), headers: { 'content-type': 'text/html; charset=utf-8' } };
    case 'GET /state':
      return json({ state: await desk.state() });
    case 'GET /work':
      return json(desk.work(query.get('student') ?? ''));
    case 'POST /change': {
      if (!(Number(request.headers['content-length']) <= MOST_BYTES)) return { status: 413, body: 'It is too long.' };
      const change = parseChange(await text(request));
      return change ? json(await desk.change(change)) : { status: 400, body: 'This is no change that can be saved.' };
    }
    default:
      return { status: 404 };
  }
}

function json(value: unknown): Answer {
  return { status: 200, body: JSON.stringify(value), headers: { 'content-type': 'application/json' } };
}

function newSecret(): string {
  return randomBytes(16).toString('hex');
}

function isSame(given: string, secret: string): boolean {
  return Buffer.byteLength(given) === secret.length && timingSafeEqual(Buffer.from(given), Buffer.from(secret));
}
