// With `ignorePrompts`, no solution could guess the reference's prompts, so they are left out of the answers.
import { contentOfLatin1, latin1Of } from '../../checkers/pieces.ts';
import { dropLabels, dropPrompts, learnWording, type Talk, type Wording } from '../../checkers/reference-prompts.ts';
import { checkOutput } from '../../checkers/registry.ts';
import type { Content } from '../../model/content.ts';
import { discardExecution } from '../../model/execution.ts';
import { type CaseExtras, isProgram, type ListedCase, type Problem } from '../../model/problem.ts';
import { MB } from '../../model/units.ts';
import { invocationExtras } from '../full-source.ts';
import { typedJob } from '../typed-run.ts';
import type { ProblemPrograms } from './programs.ts';

type Given = CaseExtras & { readonly input: Content };
type InputOf = (listed: ListedCase) => Promise<Content | undefined>;

/** The wording is learnt from the problem's first cases, whichever cases are being judged. */
const MOST_CASES = 50;
const LARGEST_BYTES = 8 * MB;

const wordings = new WeakMap<ProblemPrograms, Promise<Wording>>();

export function mayHoldPrompts({ ignorePrompts, referenceProgram, callee, checker }: Problem): boolean {
  return Boolean(ignorePrompts && referenceProgram && !callee && !isProgram(checker));
}

/** Gives an answer without the reference's prompts. A label that a person typed into an answer stays. */
export async function withoutPrompts(
  programs: ProblemPrograms,
  given: Given,
  answer: Content,
  { isTyped, inputOf }: { readonly isTyped: boolean; readonly inputOf: InputOf },
): Promise<Content> {
  const { checker } = programs.problem;
  if (isProgram(checker) || answer.sizeBytes === 0 || answer.sizeBytes > LARGEST_BYTES) return answer;
  const wording = wordings.get(programs) ?? learn(programs, inputOf);
  wordings.set(programs, wording);
  const { prompts, labels } = await wording;
  const whole = latin1Of(answer);
  let text = whole;
  const talk = [...prompts].some((prompt) => whole.includes(prompt)) && (await listen(programs, given));
  if (talk) {
    const { verdict } = checkOutput(checker, contentOfLatin1(talk.pieces.join('') + talk.ending), answer);
    if (verdict === 'AC' || verdict === 'PE') text = dropPrompts(talk, prompts);
  }
  const bare = isTyped ? text : dropLabels(text, labels);
  if (/[^ \t-\r]/.test(bare)) text = bare;
  return text === whole ? answer : contentOfLatin1(text);
}

async function learn(programs: ProblemPrograms, inputOf: InputOf): Promise<Wording> {
  const hear = async (listed: ListedCase): Promise<Talk[]> => {
    const input = await inputOf(listed);
    const talk = input && (await listen(programs, { argv: listed.argv, files: listed.files, input }));
    return talk ? [talk] : [];
  };
  const cases = programs.problem.cases.slice(0, MOST_CASES);
  const talks: Talk[] = [];
  // A reference that prints neither prompts nor labels on a case in which it reads and answers is not run again.
  for (let listed = cases.shift(); listed; listed = cases.shift()) {
    const [talk] = await hear(listed);
    if (!talk) continue;
    talks.push(talk);
    if (talk.pieces.length === 0) continue;
    if (talk.pieces.join('') === '' && /^[^:=?>]+$/.test(talk.ending)) return learnWording([]);
    break;
  }
  return learnWording([...talks, ...(await Promise.all(cases.map(hear))).flat()]);
}

/** Runs the reference with its input typed. A reference that fails shows nothing, and is reported where it is judged. */
async function listen(programs: ProblemPrograms, { input, ...extras }: Given): Promise<Talk | undefined> {
  const { problem, settings, executor, signal } = programs;
  const reference = problem.referenceProgram;
  const invocation = reference && (await programs.invoke('reference', reference).catch(() => undefined));
  if (!invocation) return undefined;
  const run = await executor.execute(
    typedJob({ ...invocation, ...invocationExtras(problem, extras, settings), input }),
    signal,
  );
  const hasFailed = run.stoppedFor !== null || run.signal !== null || run.crash?.exception !== undefined;
  const printed = hasFailed || run.stdout.sizeBytes > LARGEST_BYTES ? undefined : latin1Of(run.stdout);
  discardExecution(run);
  if (printed === undefined) return undefined;
  const ends = (run.reads ?? []).map(([end]) => end);
  const pieces = ends.map((end, index) => printed.slice(ends[index - 1] ?? 0, end));
  return { input: input.sizeBytes > MB ? '' : latin1Of(input), pieces, ending: printed.slice(ends.at(-1) ?? 0) };
}
