import { answerFromReference, type PartialAnswer } from '../../checkers/calls/answer.ts';
import { readCalls, writeCalls } from '../../checkers/calls/input.ts';
import { asJson, inputFor } from '../../checkers/calls/json.ts';
import { findMisfit } from '../../checkers/calls/nodes.ts';
import { oneLine } from '../../checkers/protocols/protocol.ts';
import { normaliseCaseData } from '../../files/case-data.ts';
import { bytesOf, contentOf } from '../../files/content.ts';
import { MessageError } from '../../messages/error.ts';
import type { Message } from '../../messages/message.ts';
import { CALL_FAULTS, PROBLEM_FAULTS } from '../../messages/problems.ts';
import type { Content } from '../../model/content.ts';
import { judgeRun } from '../../model/judge-run.ts';
import {
  type CaseExtras,
  type GeneratorCall,
  isGenerated,
  type ListedCase,
  type Problem,
  type ProblemProgram,
} from '../../model/problem.ts';
import { countsFor } from '../../model/score.ts';
import { KB } from '../../model/units.ts';
import { invocationExtras } from '../full-source.ts';
import {
  describePassedLimit,
  describeThreadCrash,
  type ProblemPrograms,
  type ProgramRole,
  programError,
  type RunOptions,
} from './programs.ts';
import { mayHoldPrompts, withoutPrompts } from './wording.ts';

export interface PrintOptions extends RunOptions {
  /** Keep the bytes as they were printed. */
  readonly raw?: boolean;
  /** The arguments and files of the case that the reference answers. */
  readonly extras?: CaseExtras;
  readonly partial?: PartialAnswer;
}

export interface ValidateOptions extends RunOptions {
  /** The input's group. The validators of the groups that it counts for check it too. */
  readonly group?: string | null;
}

export const NOTHING = contentOf('');
const NO_STDERR = { stderr: '' };
const VALID = [0, 42];
const HELD_BYTES = 64 * KB;

/** Runs the generator. The caller discards the input that it gives. */
export async function generate(
  programs: ProblemPrograms,
  { generate: args, generator: position = 0 }: GeneratorCall,
  call: PrintOptions = {},
): Promise<Content> {
  const { generators, callee, id } = programs.problem;
  const generator = generators?.[position];
  if (!generator) throw new MessageError(PROBLEM_FAULTS.noGenerator({ id }));
  const printed = await print(programs, { role: 'generator', program: generator, args, input: NOTHING }, call);
  if (!callee) return printed;
  const read = readCalls(callee, printed);
  printed.discard();
  if ('error' in read) throw programError('generator', generator, CALL_FAULTS.noCall({ error: read.error }), NO_STDERR);
  const error = findMisfit(callee, read.calls[0]?.args ?? []);
  if (error) throw programError('generator', generator, CALL_FAULTS.noCall({ error }), NO_STDERR);
  return writeCalls(callee, read.calls);
}

/** Runs the reference on an input. A problem that needs no answers gets an empty one. The caller discards it. */
export async function answer(programs: ProblemPrograms, input: Content, call: PrintOptions = {}): Promise<Content> {
  const { referenceProgram: program, interactor, checker, callee, id } = programs.problem;
  if (interactor || (!program && checker.kind === 'program')) return NOTHING;
  if (!program) throw new MessageError(PROBLEM_FAULTS.noReference({ id }));
  const printed = await print(programs, { role: 'reference', program, input }, call);
  if (!callee) {
    if (!mayHoldPrompts(programs.problem)) return printed;
    const wanted = await withoutPrompts(programs, { ...call.extras, input }, printed, {
      isTyped: false,
      inputOf: (one) => inputOf(programs, one),
    });
    if (wanted !== printed) printed.discard();
    return wanted;
  }
  const made = answerFromReference(callee, input, printed, call.partial);
  printed.discard();
  if ('error' in made) throw programError('reference', program, made.error, NO_STDERR);
  return made;
}

/** Gives the reason of the first validator that rejects the input. A failed assertion counts as a rejection. */
export async function validate(
  programs: ProblemPrograms,
  input: Content,
  call: ValidateOptions = {},
): Promise<Message | undefined> {
  for (const validator of validatorsFor(programs.problem, call.group ?? null)) {
    const job = {
      ...(await programs.invoke('validator', validator)),
      input: asJson(programs.problem, input),
      fresh: call.fresh,
    };
    const run = await programs.executor.execute(job, call.signal ?? programs.signal);
    const printed = bytesOf(run.stdout, 0, KB).toString();
    run.stdout.discard();
    const breach = describePassedLimit(job.limits, run);
    if (breach) throw programError('validator', validator, breach, run);
    if (run.exitCode !== null && VALID.includes(run.exitCode) && !describeThreadCrash(run)) continue;
    const said = run.crash?.exception ? '' : oneLine(run.stderr || printed);
    return PROBLEM_FAULTS.refused({ file: validator.path, cause: said || judgeRun(job.limits, run)?.message || '' });
  }
  return undefined;
}

/** Returns the validators that an input of this group must pass. */
export function validatorsFor({ validators = [], groups }: Problem, name: string | null): ProblemProgram[] {
  return [...validators, ...groups.flatMap((group) => (countsFor(group, name) && group.validators) || [])];
}

/** Gives undefined if the generator fails, which is reported where the case is made. */
export async function inputOf(programs: ProblemPrograms, listed: ListedCase): Promise<Content | undefined> {
  if (!isGenerated(listed)) return listed.input;
  return generate(programs, listed, { raw: listed.raw }).then(
    (input) => programs.hold(input),
    () => undefined,
  );
}

export async function print(
  programs: ProblemPrograms,
  {
    role,
    program,
    args,
    input,
  }: { role: ProgramRole; program: ProblemProgram; args?: readonly string[]; input: Content },
  { fresh, raw, extras = {}, signal = programs.signal }: PrintOptions,
): Promise<Content> {
  const given = role === 'reference' && invocationExtras(programs.problem, extras, programs.settings);
  const invocation = await programs.invoke(role, program, args);
  const job = { ...invocation, ...given, input: inputFor(programs.problem, invocation.program, input), fresh };
  const run = await programs.executor.execute(job, signal);
  const failure = judgeRun(job.limits, run, extras.exit)?.message ?? describeThreadCrash(run);
  if (failure) {
    run.stdout.discard();
    throw programError(role, program, failure, run);
  }
  const printed = detached(run.stdout);
  return raw ? printed : normaliseCaseData(printed);
}

/** Thousands of small cases must not each keep a file of the cache open. */
function detached(content: Content): Content {
  if (content.sizeBytes > HELD_BYTES) return content;
  const copy = contentOf(bytesOf(content));
  content.discard();
  return copy;
}
