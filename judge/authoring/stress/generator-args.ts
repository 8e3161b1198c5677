import { createHash } from 'node:crypto';
import { type Generator, type GeneratorCall, type Problem, seededGeneratorsOf } from '../../model/problem.ts';

/** The generator's arguments. */
export interface GeneratorArgs {
  readonly seed: number;
  readonly size: number;
}

const SWEEP_STEPS = 25;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;
/** The largest seed. It is small enough that a generator in any language can multiply it safely. */
const SEEDS = 1_000_000;

/** Returns the arguments at `index`. Sizes sweep from 1 to `maxSize`; every second sweep prefers small ones. */
export function generatorArgsAt(index: number, seed: number, maxSize: number): GeneratorArgs {
  const sweep = Math.floor(index / SWEEP_STEPS);
  const step = index % SWEEP_STEPS;
  // Each sweep is shifted by another part of a step, so that every size gets its turn.
  const share = Math.min(1, (step + ((sweep * GOLDEN_RATIO) % 1)) / (SWEEP_STEPS - 1));
  const size = Math.max(1, Math.ceil(maxSize * share ** (sweep % 2 === 0 ? 2 : 1)));
  return { seed: derivedSeed(seed, index), size };
}

/** Returns arguments with smaller sizes, smallest first. Each size gets the same seed and `others` more seeds. */
export function smallerArgs({ seed, size }: GeneratorArgs, others: number): GeneratorArgs[] {
  const sizes = new Set([0, 1 / 8, 1 / 4, 1 / 2, 3 / 4, 7 / 8].map((share) => Math.max(1, Math.floor(size * share))));
  const seeds = [seed, ...Array.from({ length: others }, (_, index) => derivedSeed(seed, index))];
  return [...sizes.add(size - 1)]
    .filter((smaller) => smaller >= 1 && smaller < size)
    .flatMap((smaller) => seeds.map((one) => ({ seed: one, size: smaller })));
}

/** The seed also chooses among several generators. */
export function callOf(problem: Problem, args: GeneratorArgs): GeneratorCall {
  const seeded = seededGeneratorsOf(problem);
  // A generator may choose its kind of input by the seed's remainder, so the choice here must not fix that.
  const chosen = seeded[derivedSeed(args.seed, -1) % seeded.length];
  return { generator: chosen && problem.generators?.indexOf(chosen), generate: wordsFor(chosen, args) };
}

export function wordsFor(generator: Generator | undefined, { seed, size }: GeneratorArgs): string[] {
  return (generator?.takes === 'seed' ? [seed] : [seed, size]).map(String);
}

/** Returns the size that the chosen generator is given, or 0 if it takes only a seed. */
export function sizeAskedOf(problem: Problem, args: GeneratorArgs): number {
  return Number(callOf(problem, args).generate[1] ?? 0);
}

/** Says how an input was made, as a sentence. */
export function describeCall(problem: Problem, args: GeneratorArgs): string {
  const { generator = 0, generate } = callOf(problem, args);
  const { generators = [] } = problem;
  const whose = generators.length > 1 ? `The arguments of ${generators[generator]?.path}` : "The generator's arguments";
  return `${whose} were ${generate.join(' ')}.`;
}

function derivedSeed(seed: number, index: number): number {
  return 1 + (createHash('sha256').update(`${seed} ${index}`).digest().readUInt32BE() % SEEDS);
}
