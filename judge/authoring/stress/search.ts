import type { StressProgress, StressReport } from '../../model/commands/stress.ts';
import { messageOf } from '../../model/diagnostic.ts';
import { describeCall, type GeneratorArgs, generatorArgsAt, sizeAskedOf } from './generator-args.ts';
import { type Concurrency, inOrder } from './in-order.ts';
import type { Failure, InputTester } from './input-tester.ts';

export interface SearchPlan {
  readonly seed: number;
  readonly maxSize: number;
  readonly timeMs?: number;
  readonly count?: number;
  readonly onProgress: (progress: StressProgress) => void;
}

interface SearchResult extends Pick<StressReport, 'generated' | 'distinct' | 'largestSize'> {
  readonly found?: { readonly args: GeneratorArgs; readonly failure: Failure };
  /** The error message, if one of the problem's own programs failed. */
  readonly fault?: string;
}

type TestedInput = Readonly<{ args: GeneratorArgs; hash?: string; failure?: Failure; fault?: string }>;

const USUAL_BOUNDS = { timeMs: 20_000, count: 1000, repeatsInARow: 200 };
const NO_BOUNDS = { timeMs: Infinity, count: Infinity, repeatsInARow: Infinity };

/** Looks for the first input of the seed's sequence on which the solution fails. */
export async function search(tester: InputTester, plan: SearchPlan, concurrency: Concurrency): Promise<SearchResult> {
  const bounds = plan.timeMs === undefined && plan.count === undefined ? USUAL_BOUNDS : NO_BOUNDS;
  const deadline = performance.now() + (plan.timeMs ?? bounds.timeMs);
  // The deadline does not stop an input that has started. Otherwise a short search could never find a TLE.
  const inTime = async (args: GeneratorArgs, signal: AbortSignal): Promise<TestedInput | undefined> =>
    performance.now() < deadline ? generateAndTest(tester, args, signal) : undefined;
  const seen = new Set<string>();
  let tally = { generated: 0, distinct: 0, largestSize: 0 };
  let repeatsInARow = 0;
  for await (const made of inOrder(argsSequence(plan, plan.count ?? bounds.count), concurrency, inTime)) {
    if (!made) break;
    const { args, hash = '', failure, fault } = made;
    repeatsInARow = seen.has(hash) ? repeatsInARow + 1 : 0;
    const size = sizeAskedOf(tester.shared.problem, args);
    const largestSize = Math.max(tally.largestSize, size);
    tally = { generated: tally.generated + 1, distinct: seen.add(hash).size, largestSize };
    if (fault) return { ...tally, fault };
    if (failure) return { ...tally, found: { args, failure } };
    if (repeatsInARow >= bounds.repeatsInARow) break;
    plan.onProgress({ stage: 'search', distinct: seen.size, size });
  }
  return tally;
}

function* argsSequence({ seed, maxSize }: SearchPlan, count: number): Generator<GeneratorArgs> {
  for (let index = 0; index < count; index++) yield generatorArgsAt(index, seed, maxSize);
}

async function generateAndTest(tester: InputTester, args: GeneratorArgs, signal: AbortSignal): Promise<TestedInput> {
  try {
    const input = await tester.generate(args, signal);
    return { args, hash: input.hash, failure: await tester.test(input, signal) };
  } catch (error) {
    signal.throwIfAborted();
    return { args, fault: `${messageOf(error)}\n${describeCall(tester.shared.problem, args)}` };
  }
}
