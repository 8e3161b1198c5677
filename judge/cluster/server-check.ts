import type { Redis } from 'ioredis';
import { InputError, messageOf } from '../model/diagnostic.ts';
import { NAMES } from './protocol.ts';

/** What a server's error means, and the fix. */
const REFUSALS: readonly (readonly [RegExp, string])[] = [
  [
    /CROSSSLOT|CLUSTERDOWN|MOVED|in cluster mode/,
    'is a cluster, which the judge cannot use, so give --queue a single server (`cluster-enabled no`)',
  ],
  [/READONLY|MASTERDOWN/, 'is a read-only replica, so give --queue the address of its primary server'],
  [/^OOM/, 'has no free memory, so raise its `maxmemory`'],
  [/MISCONF/, 'refuses to write because it cannot save to its disk, so fix the fault that its log names'],
  [/NOPERM/, `limits this user, so allow the user all commands on the keys and channels \`${NAMES.prefix}:*\``],
  [/DB index is out of range/, 'has no database with that number, so remove the number from the --queue address'],
];

/** Throws an `InputError` if the queue cannot work on this server. It stores nothing. */
export async function checkServer(redis: Redis, name: string): Promise<void> {
  try {
    // These two keys have different slots, so a cluster refuses the command, even behind a proxy that hides it.
    await redis.del(NAMES.probe(1), NAMES.probe(2));
    await redis.set(NAMES.probe(1), 1, 'XX');
  } catch (error) {
    const unknown = `Redis at ${name} takes no data (${messageOf(error)}), so give --queue an ordinary Redis server.`;
    throw explainRefusal(name, error) ?? new InputError(unknown);
  }
}

export function explainRefusal(name: string, error: unknown): InputError | undefined {
  const refusal = REFUSALS.find(([pattern]) => pattern.test(messageOf(error)));
  return refusal && new InputError(`Redis at ${name} ${refusal[1]}.`);
}
