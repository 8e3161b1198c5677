import { setTimeout as sleep } from 'node:timers/promises';
import { checkOf, type VerifyCheck } from '../../model/commands/verify.ts';
import { type GeneratedCase, isGenerated } from '../../model/problem.ts';
import { counted } from '../../model/units.ts';
import { faultsAmong, type Inspection } from './inspection.ts';

type Order = Pick<GeneratedCase, 'name' | 'generate' | 'raw'>;

/** Where no case uses the generator, it is called as `judge stress` calls it. */
const PROBES: readonly Order[] = [1, 2, 10, 50, 100].map((size, index) => {
  const generate = [String(index + 1), String(size)];
  return { name: `generate: ${generate.join(' ')}`, generate, raw: false };
});
const SECOND_MS = 1000;
/** C's `time()` may lag behind our clock by a tick of the kernel's. */
const TICK_MS = 20;

/** Makes each input twice, past the cache. */
export async function checkGenerator(inspection: Inspection): Promise<VerifyCheck | undefined> {
  const { problem, workshop } = inspection;
  if (!problem.generator) return undefined;
  const { path } = problem.generator;
  const recipes = problem.cases.filter(isGenerated);
  const orders = recipes.length > 0 ? recipes : PROBES;
  const hashes = new Map<Order, string>();

  const faultOf = async (order: Order): Promise<string | undefined> => {
    const input = await workshop.generate(order.generate, { raw: order.raw, fresh: true });
    try {
      const earlier = hashes.get(order);
      if (earlier !== undefined) {
        const mend = 'Take any seed from them';
        return earlier === input.hash
          ? undefined
          : `${path} is not deterministic: the same arguments gave two inputs. ${mend}`;
      }
      hashes.set(order, input.hash);
      return orders === PROBES ? await workshop.validate(input) : undefined;
    } finally {
      input.discard();
    }
  };

  const first = await faultsAmong(inspection, orders, faultOf);
  const made = orders.filter((order) => hashes.has(order));
  // A generator that seeds itself from the clock repeats itself until the next second.
  if (made.length > 0) await sleep(SECOND_MS - (Date.now() % SECOND_MS) + TICK_MS);
  const findings = [...first, ...(await faultsAmong(inspection, made, faultOf))];
  const calls = `${counted(orders.length, 'call')}${orders === PROBES ? ' with SEED SIZE' : ''}`;
  const failed = new Set(findings.flatMap(({ cases = [] }) => cases)).size;
  return checkOf('generator', failed > 0 ? `${failed} of ${calls} failed` : `deterministic in ${calls}`, findings);
}
