import { bytesOf, contentOf } from '../../files/content.ts';
import { MessageError } from '../../messages/error.ts';
import { MACHINE_WARNINGS, TOOLCHAINS } from '../../messages/machine.ts';
import type { Message } from '../../messages/message.ts';
import { joinParts, trimMessage } from '../../messages/message.ts';
import { discardExecution, type Execution } from '../../model/execution.ts';
import { judgeRun, type RunFacts } from '../../model/judge-run.ts';
import type { Limits, Program } from '../../model/problem.ts';
import type { Settings } from '../../model/settings.ts';
import { KB } from '../../model/units.ts';
import type { Invocation, RunJob } from '../executor.ts';
import { buildLocally } from './build.ts';
import type { LocalContext } from './context.ts';
import { executeLocally } from './execute.ts';

const LINE = 'echo 1 2 3';
/** Many runs may wait for one check, so it must outlive any of them. */
const NEVER = new AbortController().signal;

/**
 * Runs programs, and lets a failure stand only with evidence that the machine can run a correct program in that language
 * under those limits. The evidence is any run that ended well, or else a run of the language's echo program.
 */
export class EchoCheck {
  readonly #evidence = new Map<string, Promise<void>>();
  readonly #unproven = new Set<string>();

  constructor(
    private readonly context: LocalContext,
    private readonly settings: Settings,
  ) {}

  get warnings(): Message[] {
    return [...this.#unproven].map((language) => MACHINE_WARNINGS.unproven({ language }));
  }

  async execute(job: RunJob, signal: AbortSignal): Promise<Execution> {
    const execution = await executeLocally(this.context, job, signal);
    try {
      await this.#confirm(job, execution);
      if (job.interactor && execution.interactor) await this.#confirm(job.interactor, execution.interactor);
      return execution;
    } catch (error) {
      discardExecution(execution);
      throw error;
    }
  }

  async #confirm({ program: { language }, limits }: Invocation, run: RunFacts): Promise<void> {
    const key = JSON.stringify([language, limits]);
    const endedWell = judgeRun(limits, run) === undefined;
    const { echo } = await this.context.toolchainOf(language);
    if (!echo) {
      if (endedWell) this.#evidence.set(language, Promise.resolve());
      if (this.#evidence.has(language)) this.#unproven.delete(language);
      else this.#unproven.add(language);
      return;
    }
    // A setting such as `env` can also spoil what a program prints, which only the echo program shows.
    const { env, flags, command, run: customRun } = this.settings.languages[language] ?? {};
    if (endedWell && !env && !flags && !command && !customRun) {
      this.#evidence.set(key, Promise.resolve());
      return;
    }
    const evidence = this.#evidence.get(key) ?? this.#tryEcho(language, limits);
    this.#evidence.set(key, evidence);
    await evidence;
  }

  async #tryEcho(language: string, limits: Limits): Promise<void> {
    const { echo: source } = await this.context.toolchainOf(language);
    const build = source && (await buildLocally(this.context, { source, typecheck: false }, NEVER));
    if (!build || 'compileError' in build) throw new MessageError(TOOLCHAINS.echoNotBuilt({ language }));
    try {
      const failure = (await this.#run(build.program, limits, false)) && (await this.#run(build.program, limits, true));
      if (!failure) return;

      throw new MessageError(TOOLCHAINS.echoFails({ language, failure }));
    } finally {
      this.context.workDir.release(build.program);
    }
  }

  /** Says how the echo program failed, if it did. */
  async #run(program: Program, own: Limits, alone: boolean): Promise<Message | undefined> {
    // The problem's output limit may be shorter than the line.
    const limits = { ...own, outputBytes: Math.max(own.outputBytes, 64 * KB) };
    const run = await executeLocally(this.context, { program, limits, input: contentOf(`${LINE}\n`), alone }, NEVER);
    const printed = bytesOf(run.stdout, 0, KB).toString().trim();
    discardExecution(run);
    const failure = judgeRun(limits, run);
    if (failure)
      return trimMessage(joinParts([`${failure.verdict}: `, failure.message, '\n', run.stderr.trim() || printed], ''));
    return printed === LINE ? undefined : TOOLCHAINS.echoDiffers({ line: LINE, printed: JSON.stringify(printed) });
  }
}
