import { isUtf8 } from 'node:buffer';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { bytesOf } from '../../files/content.ts';
import type { Content } from '../../model/content.ts';
import { messageOf } from '../../model/diagnostic.ts';
import type { Case, Problem } from '../../model/problem.ts';
import { seededGeneratorsOf } from '../../model/problem.ts';
import { KB } from '../../model/units.ts';
import { describeCall, type GeneratorArgs, generatorArgsAt } from '../stress/generator-args.ts';
import { type Concurrency, inOrder } from '../stress/in-order.ts';
import type { SharedInputs } from '../stress/shared-inputs.ts';
import { passesFor } from '../stress/shrink.ts';
import { interleave } from './mutate.ts';

/** A valid input that the reference answers. It has `args` if the generator printed it. */
export interface SuppliedInput {
  readonly input: Content;
  readonly args?: GeneratorArgs;
}

type Candidate = { readonly args: GeneratorArgs } | { readonly edit: () => Content };

const SEED = 1;
const MAX_SIZE = 100;
const MOST_GENERATED = 1000;
const MOST_REPEATS_IN_A_ROW = 100;
const MOST_EDITS = 200;
const GENERATED_PER_EDIT = 3;
const MAX_EDITED_BYTES = 4 * KB;

/** Gives the inputs for mutants that pass every case: generated ones, and edited cases that a validator accepts. */
export class InputSupply {
  /** Why the first generated input that had to be left out was unusable. */
  generatorError?: string;

  constructor(
    private readonly problem: Problem,
    private readonly cases: readonly Case[],
    private readonly shared: SharedInputs,
  ) {}

  /** Yields the same inputs in the same order each time. None of them is a case. */
  async *inputs(concurrency: Concurrency): AsyncGenerator<SuppliedInput> {
    const known = new Set(this.cases.map(({ input }) => input.hash));
    const generated = new Set<string>();
    let repeatsInARow = 0;
    const candidates = this.#candidates(() => repeatsInARow >= MOST_REPEATS_IN_A_ROW);
    for await (const made of inOrder(candidates, concurrency, (one, signal) => this.#make(one, known, signal))) {
      const { input, args } = made;
      if (args) {
        // An unusable input counts as a repeat, so that a broken generator does not use up the time.
        repeatsInARow = !input || generated.has(input.hash) ? repeatsInARow + 1 : 0;
        if (input) generated.add(input.hash);
      }
      if (!input || known.has(input.hash)) continue;
      known.add(input.hash);
      yield { input, args };
    }
  }

  /** Leaves `input` out if it is invalid, or if the reference fails on it. */
  async #make(candidate: Candidate, known: Set<string>, signal: AbortSignal): Promise<Partial<SuppliedInput>> {
    await nextTurn();
    const args = 'args' in candidate ? candidate.args : undefined;
    try {
      const input = 'args' in candidate ? await this.shared.generate(candidate.args, signal) : candidate.edit();
      // Many validators forget to refuse a blank input, and hardly any problem allows one.
      if (!args && bytesOf(input).toString().trim() === '') return {};
      if (!known.has(input.hash)) await this.shared.answer(input, signal);
      return { input, args };
    } catch (error) {
      signal.throwIfAborted();
      if (args) this.generatorError ??= `${messageOf(error)}\n${describeCall(this.problem, args)}`;
      return { args };
    }
  }

  *#candidates(isExhausted: () => boolean): Generator<Candidate> {
    const edits = this.#edits();
    for (
      let index = 0;
      seededGeneratorsOf(this.problem).length > 0 && index < MOST_GENERATED && !isExhausted();
      index++
    ) {
      yield { args: generatorArgsAt(index, SEED, MAX_SIZE) };
      const edit = index % GENERATED_PER_EDIT === GENERATED_PER_EDIT - 1 ? edits.next().value : undefined;
      if (edit) yield edit;
    }
    yield* edits;
  }

  *#edits(): Generator<Candidate, undefined> {
    if (!this.shared.hasValidator) return;
    const inputs = this.cases
      .map(({ input }) => input)
      .filter((input) => input.sizeBytes <= MAX_EDITED_BYTES && isUtf8(bytesOf(input)));
    const passes = passesFor(this.problem);
    let count = 0;
    for (const edit of interleave(inputs.map((input) => interleave(passes.map((pass) => pass(input)))))) {
      if (count++ === MOST_EDITS) return;
      yield { edit };
    }
  }
}
