import type { StressProgress, StressReport } from '../../model/commands/stress.ts';
import { messageOf } from '../../model/diagnostic.ts';
import { drawAt } from './draws.ts';
import type { Draw, Examiner, Failure } from './examiner.ts';
import { inOrder, type Workers } from './in-order.ts';

export interface SearchPlan {
  readonly seed: number;
  readonly maxSize: number;
  readonly timeMs?: number;
  readonly count?: number;
  readonly onProgress: (progress: StressProgress) => void;
}

interface Searched extends Pick<StressReport, 'generated' | 'distinct' | 'largestSize'> {
  readonly found?: { readonly draw: Draw; readonly failure: Failure };
  /** How one of the problem's own programs failed. */
  readonly fault?: string;
}

type Attempt = Pick<Searched, 'fault'> & { readonly draw: Draw; readonly hash?: string; readonly failure?: Failure };

const USUAL_BOUNDS = { timeMs: 20_000, count: 1000, repeatsInARow: 200 };
const NO_BOUNDS = { timeMs: Infinity, count: Infinity, repeatsInARow: Infinity };

/** Looks for the first input of the seed's sequence on which the solution fails. */
export async function search(examiner: Examiner, plan: SearchPlan, workers: Workers): Promise<Searched> {
  const bounds = plan.timeMs === undefined && plan.count === undefined ? USUAL_BOUNDS : NO_BOUNDS;
  const deadline = performance.now() + (plan.timeMs ?? bounds.timeMs);
  // An input that has been started is finished, or a TLE could never be found within a short time.
  const inTime = async (draw: Draw, signal: AbortSignal): Promise<Attempt | undefined> =>
    performance.now() < deadline ? attempt(examiner, draw, signal) : undefined;
  const seen = new Set<string>();
  let tally = { generated: 0, distinct: 0, largestSize: 0 };
  let repeatsInARow = 0;
  for await (const made of inOrder(drawsOf(plan, plan.count ?? bounds.count), workers, inTime)) {
    if (!made) break;
    const { draw, hash = '', failure, fault } = made;
    repeatsInARow = seen.has(hash) ? repeatsInARow + 1 : 0;
    const largestSize = Math.max(tally.largestSize, draw.size);
    tally = { generated: tally.generated + 1, distinct: seen.add(hash).size, largestSize };
    if (fault) return { ...tally, fault };
    if (failure) return { ...tally, found: { draw, failure } };
    if (repeatsInARow >= bounds.repeatsInARow) break;
    plan.onProgress({ stage: 'search', distinct: seen.size, size: draw.size });
  }
  return tally;
}

function* drawsOf({ seed, maxSize }: SearchPlan, count: number): Generator<Draw> {
  for (let index = 0; index < count; index++) yield drawAt(index, seed, maxSize);
}

async function attempt(examiner: Examiner, draw: Draw, signal: AbortSignal): Promise<Attempt> {
  try {
    const input = await examiner.generate(draw, signal);
    return { draw, hash: input.hash, failure: await examiner.examine(input, signal) };
  } catch (error) {
    signal.throwIfAborted();
    return { draw, fault: `${messageOf(error)}\nThe generator's arguments were ${draw.seed} ${draw.size}.` };
  }
}
