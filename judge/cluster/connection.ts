import { isIP } from 'node:net';
import type { Queue, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { QUEUE } from '../messages/cluster.ts';
import { MessageError } from '../messages/error.ts';
import { InputError, messageOf } from '../model/diagnostic.ts';
import { DataLostError } from './blob-store.ts';
import { checkServer, explainRefusal } from './server-check.ts';

/** One connection to a Redis server. It never reconnects, since messages sent in between would be missed. */
export interface Connection {
  /** The server's host and port, without the password. */
  readonly name: string;
  readonly redis: Redis;
  readonly bull: { readonly Queue: typeof Queue; readonly Worker: typeof Worker };
  /** Aborts when the server is lost, or the connection closed. */
  readonly lost: AbortSignal;
  /** Opens another Redis client, which closes together with this connection. */
  link(): Promise<Redis>;
  listen(channel: string, hear: (message: string) => void): Promise<void>;
  close(cause?: unknown): void;
}

interface Address {
  readonly host: string;
  readonly port: number;
  readonly db: number;
  readonly username?: string;
  readonly password?: string;
  readonly tls?: object;
}

const PASSWORD_VARIABLE = 'JUDGE_QUEUE_PASSWORD';
const REDIS_PORT = 6379;
const CONNECT_MS = 5000;
const COMMAND_MS = 20_000;

export async function connect(url: string): Promise<Connection> {
  const address = addressOf(url);
  const name = `${address.host}:${address.port}`;
  const [bull, { Redis }] = await loadPackages();
  const ending = new AbortController();
  const links: Redis[] = [];
  const close = (cause?: unknown): void => {
    const detail = cause === undefined ? '' : ` (${messageOf(cause)})`;
    const loss = new MessageError(QUEUE.connectionLost({ name, detail }));
    ending.abort(cause instanceof DataLostError ? cause : loss);
    for (const one of links.splice(0)) if (one.status !== 'end') one.disconnect();
  };
  const open = async (commandTimeout?: number): Promise<Redis> => {
    const timeouts = { commandTimeout, maxRetriesPerRequest: null, retryStrategy: null, disconnectTimeout: 100 };
    const one = new Redis({ ...address, ...timeouts, lazyConnect: true });
    links.push(one);
    await new Promise((resolve, reject) => {
      setTimeout(reject, CONNECT_MS, new Error('no answer')).unref();
      one.on('error', reject).connect().then(resolve, reject);
    }).catch((error: unknown) => {
      close();
      throw connectionError(name, error);
    });
    return one.on('end', () => close());
  };
  const redis = await open(COMMAND_MS);
  await checkServer(redis, name).catch((error: unknown) => {
    close();
    throw error;
  });
  return {
    name,
    bull,
    close,
    lost: ending.signal,
    link: () => open(),
    redis,
    async listen(channel, hear) {
      const subscriber = await open(COMMAND_MS);
      await subscriber.on('message', (_channel, message) => hear(message)).subscribe(channel);
    },
  };
}

/** Parses a Redis URL. Errors never quote the URL, because it may hold a password. */
function addressOf(text: string): Address {
  try {
    const { protocol, hostname, port, pathname, username, password, search, hash } = new URL(text);
    if (!/^rediss?:$/.test(protocol) || !hostname || !/^\/?\d*$/.test(pathname) || search || hash) throw new Error();
    const host = hostname.replace(/^\[|\]$/g, '');
    return {
      host,
      port: Number(port || REDIS_PORT),
      db: Number(pathname.slice(1)),
      username: decodeURIComponent(username) || undefined,
      password: decodeURIComponent(password) || process.env[PASSWORD_VARIABLE] || undefined,
      // Node sends the TLS server name only when it is given, and a hosted Redis may route by that name.
      ...(protocol === 'rediss:' && { tls: isIP(host) ? {} : { servername: host } }),
    };
  } catch {
    throw new InputError(
      `--queue takes redis://HOST[:PORT][/DATABASE], or rediss:// for TLS. Put a password in ${PASSWORD_VARIABLE}.`,
    );
  }
}

async function loadPackages(): Promise<[Connection['bull'], { Redis: typeof Redis }]> {
  try {
    return await Promise.all([import('bullmq'), import('ioredis')]);
  } catch (error) {
    if (!/MODULE_NOT_FOUND/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
    throw new InputError(
      'A queue needs two more packages. Where the judge is installed: npm install bullmq@6 ioredis@6',
    );
  }
}

/** Describes a failed connection without the server's message, which may repeat the refused command. */
function connectionError(name: string, error: unknown): InputError {
  if (/WRONGPASS|NOAUTH/.test(messageOf(error))) {
    return new InputError(`Redis at ${name} wants another password. Put it in ${PASSWORD_VARIABLE}.`);
  }
  const refusal = explainRefusal(name, error);
  if (refusal) return refusal;
  const cause = (error as NodeJS.ErrnoException).code ?? 'no usable answer';
  return new InputError(`Redis at ${name} cannot be reached (${cause}). Check that it runs, and the --queue address.`);
}
