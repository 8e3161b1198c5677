import { isUtf8 } from 'node:buffer';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { bytesOf, contentOf } from '../../files/content.ts';
import type { Content } from '../../model/content.ts';
import type { Problem } from '../../model/problem.ts';
import type { CaseResult } from '../../model/report/report.ts';
import { MB } from '../../model/units.ts';
import { callPasses, type InputPass } from './call-edits.ts';
import { PASSES } from './edits.ts';
import { type GeneratorArgs, smallerArgs } from './generator-args.ts';
import { type Concurrency, inOrder } from './in-order.ts';
import type { Failure, InputTester } from './input-tester.ts';
import { joinTokens, splitTokens } from './token-lines.ts';

type CandidateInput = (signal: AbortSignal) => Content | Promise<Content>;

/** A larger input is not edited, because its tokens would take too much memory. */
const MAX_EDITED_BYTES = 16 * MB;
const NEARLY = 0.95;
/** How many more seeds are tried at each smaller size. Without a validator, this is the only way to shrink. */
const OTHER_SEEDS = { withValidator: 1, alone: 9 };

const TOKEN_PASSES: readonly InputPass[] = PASSES.map(
  (pass) =>
    function* (input) {
      for (const edit of pass(splitTokens(bytesOf(input).toString()))) yield () => contentOf(joinTokens(edit()));
    },
);

/** Returns the edits that suit the problem's inputs. */
export function passesFor({ callee }: Problem): readonly InputPass[] {
  return callee ? callPasses(callee) : TOKEN_PASSES;
}

/** Shrinks by the generator's size, if the input has `args`, and then by edits, if a validator can check them. */
export async function shrinkFailure(
  tester: InputTester,
  { failure, args }: { readonly failure: Failure; readonly args?: GeneratorArgs },
  concurrency: Concurrency,
  onStep: (best: Failure) => void = () => {},
): Promise<Failure> {
  const { hasValidator, problem } = tester.shared;
  const shrinker = new Shrinker(tester, failure, concurrency, onStep);
  if (args) await shrinker.bySize(args, hasValidator ? OTHER_SEEDS.withValidator : OTHER_SEEDS.alone);
  if (hasValidator) await shrinker.byEdits(passesFor(problem));
  return shrinker.best;
}

/** Makes a failing input smaller. It stops when the signal aborts, and `best` is then the smallest failure so far. */
export class Shrinker {
  best: Failure;

  constructor(
    private readonly tester: Pick<InputTester, 'generate' | 'test'>,
    private readonly original: Failure,
    private readonly concurrency: Concurrency,
    private readonly onStep: (best: Failure) => void,
  ) {
    this.best = original;
  }

  async bySize(first: GeneratorArgs, otherSeeds: number): Promise<void> {
    for (let args: GeneratorArgs | undefined = first; args; ) {
      const argsList = smallerArgs(args, otherSeeds);
      const index = await this.#adoptFirst(argsList.map((one) => (signal) => this.tester.generate(one, signal)));
      args = index === undefined ? undefined : argsList[index];
    }
  }

  async byEdits(passes = TOKEN_PASSES): Promise<void> {
    if (this.best.input.sizeBytes > MAX_EDITED_BYTES || !isUtf8(bytesOf(this.best.input))) return;
    for (let before: Failure | undefined; before !== this.best; ) {
      before = this.best;
      for (const pass of passes) {
        // After a successful edit, the pass continues at the same position, since the earlier edits have just failed.
        for (let skipped = 0; !this.concurrency.signal.aborted; ) {
          const index = await this.#adoptFirst(candidatesOf(pass, this.best.input, skipped));
          if (index === undefined) break;
          skipped += index;
        }
      }
    }
  }

  /** Keeps the first candidate that is simpler and fails in the same way, and returns its index. */
  async #adoptFirst(candidates: Iterable<CandidateInput>): Promise<number | undefined> {
    const bestBytes = bytesOf(this.best.input);
    const test = async (candidate: CandidateInput, signal: AbortSignal): Promise<Failure | undefined> => {
      // Many candidates in a row may need no run, so let the event loop handle timers and Ctrl-C.
      await nextTurn();
      const input = await candidate(signal);
      const isSimpler = (input.sizeBytes - bestBytes.length || bytesOf(input).compare(bestBytes)) < 0;
      return isSimpler ? this.tester.test(input, signal) : undefined;
    };
    let index = 0;
    // A candidate that the problem's own programs refuse, or fail on, proves nothing about the solution.
    for await (const failure of inOrder(candidates, this.concurrency, (one, signal) =>
      test(one, signal).catch(() => undefined),
    )) {
      if (failure && failsAlike(failure.result, this.original.result)) {
        this.best = failure;
        this.onStep(failure);
        return index;
      }
      index++;
    }
    return undefined;
  }
}

function* candidatesOf(pass: InputPass, input: Content, skipped: number): Generator<CandidateInput> {
  let index = 0;
  for (const edit of pass(input)) if (index++ >= skipped) yield edit;
}

/** A smaller TLE must be nearly as slow as the original. Otherwise it would end up at the limit, and pass at times. */
function failsAlike(result: CaseResult, original: CaseResult): boolean {
  if (result.verdict !== original.verdict) return false;
  const isAsSlow = result.cpuMs >= original.cpuMs * NEARLY || result.wallMs >= original.wallMs * NEARLY;
  return result.verdict !== 'TLE' || isAsSlow;
}
