import { bytesOf, contentOf } from '../../files/content.ts';
import { validatorsFor } from '../../grading/problem-programs/generation.ts';
import type { RunOptions } from '../../grading/problem-programs/programs.ts';
import type { ProblemTools } from '../../grading/problem-programs/tools.ts';
import type { Content } from '../../model/content.ts';
import type { Problem } from '../../model/problem.ts';
import { MB } from '../../model/units.ts';
import { callOf, type GeneratorArgs } from './generator-args.ts';

const MAX_REMEMBERED_BYTES = 256 * MB;

/**
 * Makes inputs and their answers, without the cache. With `remember`, each is made once for all the programs that are
 * tested on it. Returned contents are in memory and need no `discard`.
 */
export class SharedInputs {
  /** A validator checks every input, so an edited input that it accepts can be trusted. */
  readonly hasValidator: boolean;
  readonly #remembered = new Map<string, Content>();
  readonly #invalidReasons = new Map<string, string>();
  readonly #exitCodes = new Map<string, number>();
  #freeBytes: number;

  constructor(
    readonly problem: Problem,
    readonly tools: ProblemTools,
    { remember }: { readonly remember: boolean },
  ) {
    this.hasValidator = problem.groups.every(({ name }) => validatorsFor(problem, name).length > 0);
    this.#freeBytes = remember ? MAX_REMEMBERED_BYTES : 0;
  }

  generate(args: GeneratorArgs, signal: AbortSignal): Promise<Content> {
    const call = callOf(this.problem, args);
    return this.#once(call.generate.join(' '), () => this.tools.generate(call, { fresh: true, signal }));
  }

  /** Gives the reference's answer. Rejects if the input is invalid or a program of the problem fails. */
  answer(input: Content, signal: AbortSignal): Promise<Content> {
    const call = { fresh: true, signal };
    return this.#once(input.hash, async () => {
      const reason = this.#invalidReasons.get(input.hash) ?? (await this.#validate(input, call));
      if (reason === undefined) return this.#runReference(input, call);
      this.#invalidReasons.set(input.hash, reason);
      throw new Error(`The generated input is invalid. ${reason}`);
    });
  }

  /** The reference's exit code on an input that it has answered, unless that was 0. */
  exitCodeOf(input: Content): number | undefined {
    return this.#exitCodes.get(input.hash);
  }

  /** The reference may also end with an exit code that one of the problem's cases asks for. */
  async #runReference(input: Content, call: RunOptions): Promise<Content> {
    try {
      return await this.tools.answer(input, call);
    } catch (error) {
      for (const exit of new Set(this.problem.cases.flatMap((listed) => listed.exit || []))) {
        const answer = await this.tools.answer(input, { ...call, extras: { exit } }).catch(() => undefined);
        if (!answer) continue;
        this.#exitCodes.set(input.hash, exit);
        return answer;
      }
      throw error;
    }
  }

  /** An input is valid if it could be a case of some group. The last group usually has the widest constraints. */
  async #validate(input: Content, call: RunOptions): Promise<string | undefined> {
    const { problem, tools } = this;
    const shared = validatorsFor(problem, null).length;
    const hasOpenGroup = problem.groups.some(({ name }) => validatorsFor(problem, name).length === shared);
    if (hasOpenGroup) return tools.validate(input, call);
    let firstReason: string | undefined;
    for (const { name } of problem.groups.toReversed()) {
      const reason = await tools.validate(input, { ...call, group: name });
      if (reason === undefined) return undefined;
      firstReason ??= reason;
    }
    return firstReason;
  }

  async #once(key: string, make: () => Promise<Content>): Promise<Content> {
    const known = this.#remembered.get(key);
    if (known) return known;
    const content = inMemory(await make());
    if (content.sizeBytes < this.#freeBytes) {
      this.#freeBytes -= content.sizeBytes;
      this.#remembered.set(key, content);
    }
    return content;
  }
}

function inMemory(content: Content): Content {
  try {
    return contentOf(bytesOf(content));
  } finally {
    content.discard();
  }
}
