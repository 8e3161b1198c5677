import type { ProblemPrograms } from '../../grading/problem-programs/programs.ts';
import { messageOf } from '../../model/diagnostic.ts';
import type { Case } from '../../model/problem.ts';
import { type BuiltMutant, buildMutant, shortLimitMs } from './builder.ts';
import type { Mutant } from './mutate.ts';

export interface TimedCase {
  readonly testCase: Case;
  /** The reference's processor time on the case. */
  readonly referenceMs: number;
}

/** Cases that are quicker than this cost about the same, because starting a program takes most of the time. */
const QUICK_MS = 100;

/** Runs mutants on the cases, and counts those that do not pass. It stops when the programs' signal aborts. */
export class CaseFilter {
  readonly counts = { caught: 0, tooSlow: 0, notBuilt: 0, notJudged: 0 };
  /** The message of the first judge error. */
  judgeError?: string;
  readonly #waiting: Mutant[];
  readonly #catches = new Map<TimedCase, number>();

  constructor(
    private readonly programs: ProblemPrograms,
    private readonly cases: readonly TimedCase[],
    mutants: readonly Mutant[],
  ) {
    this.#waiting = mutants.toReversed();
  }

  get isDone(): boolean {
    return this.#waiting.length === 0;
  }

  /** Returns the next mutants that pass every case. Once it has one, it starts no more mutants after `pauseAt`. */
  async nextSurvivors(pauseAt: number): Promise<BuiltMutant[]> {
    const { executor, signal } = this.programs;
    const started: Promise<BuiltMutant | undefined>[] = [];
    let hasSurvivor = false;
    const work = async (): Promise<void> => {
      while (!signal.aborted && !(hasSurvivor && performance.now() >= pauseAt)) {
        const mutant = this.#waiting.pop();
        if (!mutant) return;
        const attempt = this.#try(mutant);
        started.push(attempt);
        if (await attempt) hasSurvivor = true;
      }
    };
    await Promise.all(Array.from({ length: executor.slots }, work));
    return (await Promise.all(started)).filter((built) => built !== undefined);
  }

  async #try(mutant: Mutant): Promise<BuiltMutant | undefined> {
    let built: BuiltMutant | undefined;
    try {
      built = await buildMutant(this.programs, mutant);
      if (!built) this.counts.notBuilt++;
      else if (await this.#passes(built)) return built;
    } catch (error) {
      if (!this.programs.signal.aborted) {
        this.counts.notJudged++;
        this.judgeError ??= messageOf(error);
      }
    }
    built?.release();
    return undefined;
  }

  async #passes(built: BuiltMutant): Promise<boolean> {
    for (const timed of this.#cheapestFirst()) {
      const { verdict, message } = await built.within(shortLimitMs(timed.referenceMs)).judge(timed.testCase);
      if (verdict === 'AC') continue;
      if (verdict === 'JE' || verdict === 'SKIP') throw new Error(message);
      this.counts[verdict === 'TLE' ? 'tooSlow' : 'caught']++;
      this.#catches.set(timed, (this.#catches.get(timed) ?? 0) + 1);
      return false;
    }
    return true;
  }

  /** Among cases of about the same cost, those that have caught the most mutants come first. */
  #cheapestFirst(): TimedCase[] {
    const costOf = ({ referenceMs }: TimedCase): number => Math.ceil(Math.log2(Math.max(1, referenceMs / QUICK_MS)));
    const catchesOf = (timed: TimedCase): number => this.#catches.get(timed) ?? 0;
    return this.cases.toSorted((a, b) => costOf(a) - costOf(b) || catchesOf(b) - catchesOf(a));
  }
}
