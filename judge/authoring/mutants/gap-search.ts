import pLimit from 'p-limit';
import type { BuiltSolution } from '../../grading/problem-programs/tools.ts';
import type { Mutation } from '../../model/commands/mutants.ts';
import type { Content } from '../../model/content.ts';
import type { Concurrency } from '../stress/in-order.ts';
import { type Failure, InputTester } from '../stress/input-tester.ts';
import type { SharedInputs } from '../stress/shared-inputs.ts';
import { shrinkFailure } from '../stress/shrink.ts';
import type { BuiltMutant } from './builder.ts';
import type { InputSupply, SuppliedInput } from './input-supply.ts';

export interface ProvenGap {
  readonly failure: Failure;
  readonly mutations: Mutation[];
}

/** A mutant that passes every case, and is not yet known to be wrong. */
interface Survivor {
  readonly built: BuiltMutant;
  /** Runs the mutant under the short time limit. */
  readonly tester: InputTester;
  /** The hashes of the inputs that it has passed. */
  readonly passed: Set<string>;
  /** The mutant failed in a way that could not be repeated, so it is tried no further. */
  isUnreliable?: boolean;
}

interface GapSearchOptions extends Concurrency {
  readonly shared: SharedInputs;
  readonly supply: InputSupply;
  /** The reference, under the problem's own limits. */
  readonly reference: BuiltSolution;
  readonly shortLimitMs: number;
  /** When `signal` aborts, on the clock of `performance.now`. */
  readonly deadline: number;
}

/** Shrinking one input may take this share of the time that is left. */
const SHRINKING_SHARE = 1 / 5;

/** Looks for inputs on which the mutants that pass every case are wrong. */
export class GapSearch {
  readonly gaps: ProvenGap[] = [];
  readonly survivors = new Set<Survivor>();

  constructor(private readonly options: GapSearchOptions) {}

  add(built: BuiltMutant): void {
    const { shared, shortLimitMs } = this.options;
    this.survivors.add({ built, tester: new InputTester(shared, built.within(shortLimitMs)), passed: new Set() });
  }

  /** Tries each survivor on the inputs that it has not had yet. No new input is started after `pauseAt`. */
  async run(pauseAt: number): Promise<void> {
    for (const { failure } of [...this.gaps]) await this.#tryInput(failure);
    if (this.#active().length === 0) return;
    for await (const supplied of this.options.supply.inputs(this.options)) {
      await this.#tryInput(supplied);
      if (this.#active().length === 0 || performance.now() >= pauseAt) return;
    }
  }

  #active(): Survivor[] {
    return [...this.survivors].filter(({ isUnreliable }) => !isUnreliable);
  }

  async #tryInput({ input, args }: SuppliedInput): Promise<void> {
    const { slots, signal } = this.options;
    const tried = await pLimit(slots).map(this.#active(), async (survivor) => ({
      survivor,
      failure: await this.#test(survivor, input),
    }));
    for (const { survivor, failure } of tried) {
      if (!failure || signal.aborted) continue;
      if ((await this.#joinGap(survivor)) || (await this.#openGap(survivor, failure, args))) {
        this.survivors.delete(survivor);
        survivor.built.release();
      } else if (failure.result.verdict === 'TLE') survivor.isUnreliable = true;
    }
  }

  /** A judge error, as from a checker that crashes, proves nothing about the mutant. */
  async #test({ tester, passed }: Survivor, input: Content): Promise<Failure | undefined> {
    try {
      const failure = await tester.test(input, this.options.signal);
      if (!failure) passed.add(input.hash);
      return failure;
    } catch {
      return undefined;
    }
  }

  /** Adds the mutant to a known gap if that gap's input shows it to be wrong, so that few cases close all gaps. */
  async #joinGap(survivor: Survivor): Promise<boolean> {
    for (const gap of this.gaps) {
      const failure = await this.#test(survivor, gap.failure.input);
      if (!failure || !(await this.#confirm(survivor, failure))) continue;
      gap.mutations.push(survivor.built.mutation);
      return true;
    }
    return false;
  }

  async #openGap(survivor: Survivor, found: Failure, args: SuppliedInput['args']): Promise<boolean> {
    const { slots, signal, deadline } = this.options;
    const clock = AbortSignal.timeout(Math.ceil(Math.max(0, deadline - performance.now()) * SHRINKING_SHARE));
    const concurrency = { slots, signal: AbortSignal.any([signal, clock]) };
    const shrunk = await shrinkFailure(survivor.tester, { failure: found, args }, concurrency);
    for (const candidate of new Set([shrunk, found])) {
      const failure = await this.#confirm(survivor, candidate);
      if (!failure) continue;
      this.gaps.push({ failure, mutations: [survivor.built.mutation] });
      return true;
    }
    return false;
  }

  /** Under the problem's own limits, the reference must pass the input, and the mutant must fail in the same way. */
  async #confirm({ built }: Survivor, { input, answer, exit, result: first }: Failure): Promise<Failure | undefined> {
    const { reference, shortLimitMs, signal } = this.options;
    const control = await reference.judge({ input, answer, exit }, { fresh: true, signal });
    if (control.verdict !== 'AC') return undefined;
    // If the reference is slow on the input too, then chance may decide which of the two gets a TLE.
    if (first.verdict === 'TLE' && control.cpuMs > shortLimitMs / 2) return undefined;
    const result = await built.within(Infinity).judge({ input, answer, exit }, { signal });
    if (result.verdict !== first.verdict) return undefined;
    return result.verdict === 'TLE' && control.cpuMs > result.cpuMs / 2 ? undefined : { input, answer, exit, result };
  }
}
