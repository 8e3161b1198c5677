import type { RunOptions } from '../../grading/problem-programs/programs.ts';
import type { BuiltSolution } from '../../grading/problem-programs/tools.ts';
import { word } from '../../messages/words.ts';
import type { Content } from '../../model/content.ts';
import { isProgram } from '../../model/problem.ts';
import type { CaseResult } from '../../model/report/report.ts';
import type { GeneratorArgs } from './generator-args.ts';
import type { SharedInputs } from './shared-inputs.ts';

export interface Failure {
  readonly input: Content;
  readonly answer: Content;
  readonly exit?: number;
  readonly result: CaseResult;
}

/** Tests one solution once on each input, without the cache. */
export class InputTester {
  readonly #results = new Map<string, Promise<Failure | undefined>>();

  constructor(
    readonly shared: SharedInputs,
    private readonly built: BuiltSolution,
  ) {}

  generate(args: GeneratorArgs, signal: AbortSignal): Promise<Content> {
    return this.shared.generate(args, signal);
  }

  /** Returns undefined if the solution passes. Rejects if the input is invalid or a program of the problem fails. */
  test(input: Content, signal: AbortSignal): Promise<Failure | undefined> {
    const { hash } = input;
    const known = this.#results.get(hash);
    if (known) return known;
    const pending = this.#test(input, signal).catch((error: unknown) => {
      if (signal.aborted) this.#results.delete(hash);
      throw error;
    });
    this.#results.set(hash, pending);
    return pending;
  }

  async #test(input: Content, signal: AbortSignal): Promise<Failure | undefined> {
    const call = { fresh: true, signal };
    const answer = await this.shared.answer(input, signal);
    const exit = this.shared.exitCodeOf(input);
    const result = await this.built.judge({ input, answer, exit }, call);
    signal.throwIfAborted();
    if (result.verdict === 'JE') throw new Error(result.message);
    if (result.verdict === 'AC') return undefined;
    const failure = { input, answer, exit, result };
    await this.#assertCheckerAcceptsReference(failure, call);
    return failure;
  }

  /** Throws if the checker also rejects the reference's output, since its verdict then means nothing. */
  async #assertCheckerAcceptsReference({ input, answer, result }: Failure, call: RunOptions): Promise<void> {
    const { checker, interactor, referenceProgram } = this.shared.problem;
    if (!isProgram(checker) || interactor || !referenceProgram) return;
    if (result.verdict !== 'WA' && result.verdict !== 'PE') return;
    const testCase = { name: 'input', group: null, sample: true, input, answer };
    const { verdict, credit, message } = await this.shared.tools.check(checker, testCase, answer, call);
    if (verdict === 'AC' || credit) return;
    throw new Error(`The checker ${checker.path} rejects the output of ${referenceProgram.path} too: ${word(message)}`);
  }
}
