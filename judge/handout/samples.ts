import { type Expectation, readAnswer } from '../checkers/calls/answer.ts';
import { readCalls, showCall } from '../checkers/calls/input.ts';
import { shorten, showValue } from '../checkers/calls/values.ts';
import { type SessionOptions, withSession } from '../executor/session.ts';
import { bytesOf, contentOf } from '../files/content.ts';
import { withProblemTools } from '../grading/problem-programs/tools.ts';
import { listTests } from '../grading/suites/list-tests.ts';
import { word } from '../messages/words.ts';
import type { Content } from '../model/content.ts';
import { InputError } from '../model/diagnostic.ts';
import {
  type Case,
  demandsOf,
  type Files,
  isGenerated,
  isProgram,
  type ListedCase,
  type Problem,
} from '../model/problem.ts';
import { KB } from '../model/units.ts';
import type { NamedText, ShownCall, ShownSample, ShownText } from '../reporters/html/handout/samples.ts';
import type { OpenedWorkspace } from '../workspace/workspace.ts';
import { suitePath } from './suites.ts';

/** A problem whose only cases are its samples, each with its data. */
export type SampledProblem = Omit<Problem, 'cases'> & { readonly cases: readonly Case[] };

const SHOWN_BYTES = 64 * KB;
const SHOWN_CALL_CHARACTERS = 4000;

/** Drops the hidden cases. It runs a generator or a reference only if a sample needs it. */
export async function resolveSamples(
  workspace: OpenedWorkspace,
  problems: readonly Problem[],
  options: SessionOptions,
  signal: AbortSignal,
): Promise<SampledProblem[]> {
  const generate = (problem: Problem, listed: readonly ListedCase[]): Promise<Case[]> =>
    withSession(workspace, options, (session) =>
      withProblemTools(problem, { ...session, signal }, async (tools) => (await tools.cases({}, listed)).map(copyData)),
    );
  const sampled: SampledProblem[] = [];
  for (const written of problems) {
    const suites = written.suites?.filter(({ sample }) => sample);
    const problem = suites?.length
      ? await withSession(workspace, options, (session) => listTests({ ...written, suites }, { ...session, signal }))
      : { ...written, suites: undefined };
    const listed = problem.cases.filter(({ sample }) => sample);
    const cases = listed.every(hasData) ? listed : await generate(problem, listed);
    if (signal.aborted) break;
    const failed = cases.find(({ fault }) => fault !== undefined);
    if (failed) {
      throw new InputError(
        `The sample "${failed.name}" of ${problem.id} could not be made, so nothing was written. ${word(failed.fault ?? '')}`,
      );
    }
    sampled.push({ ...problem, cases });
  }
  return sampled;
}

function hasData(listed: ListedCase): listed is Case {
  return !isGenerated(listed) && !listed.needsAnswer;
}

/** Generated data lasts only as long as the problem's tools. */
function copyData(sample: Case): Case {
  return { ...sample, input: contentOf(bytesOf(sample.input)), answer: contentOf(bytesOf(sample.answer)) };
}

/** The files of the handout that hold a sample's data. */
export function samplePaths(id: string, index: number): { input: string; answer: string; cases: string } {
  const stem = `testcases/${id}/${index + 1}`;
  return { input: `${stem}.in`, answer: `${stem}.out`, cases: `testcases/${id}.yaml` };
}

/** A file of unit tests is shown once, whole. */
export function showSamples(problem: SampledProblem): ShownSample[] {
  return problem.cases.flatMap((sample, index): ShownSample[] => {
    const suite = sample.test?.suite;
    if (!suite) return [showSample(problem, sample, index)];
    const text = suite.files[suite.entry];
    if (!text || problem.cases.find(({ test }) => test?.suite === suite) !== sample) return [];
    const tests = { name: suite.entry, ...showText(text, suitePath(problem.id, suite)) };
    return [{ name: '', files: [], writes: [], tests }];
  });
}

function showSample(problem: Problem, sample: Case, index: number): ShownSample {
  const { name, argv, input, answer } = sample;
  const paths = samplePaths(problem.id, index);
  const showFiles = (files: Files = {}): NamedText[] =>
    Object.entries(files).map(([file, content]) => ({ name: file, ...showText(content, paths.cases) }));
  const extras = { name, argv, files: showFiles(sample.files), writes: showFiles(sample.writes), ...demandsOf(sample) };
  const calls = showCalls(problem, sample, paths);
  if (calls) return { ...extras, calls };
  const hasInput = input.sizeBytes > 0 || !(argv || sample.files);
  const hasOutput =
    !sample.ignoresStdout && !problem.interactor && (answer.sizeBytes > 0 || !isProgram(problem.checker));
  return {
    ...extras,
    ...(hasInput && { input: showText(input, paths.input) }),
    ...(hasOutput && { output: showText(answer, paths.answer) }),
  };
}

/** `path` is the file of the handout that holds the content. */
export function showText(content: Content, path: string): ShownText {
  const bytes = bytesOf(content, 0, SHOWN_BYTES);
  const text = bytes.toString();
  const isWhole = content.sizeBytes <= SHOWN_BYTES && bytes.equals(Buffer.from(text));
  return isWhole ? { text } : { text: shorten(text, KB), wholeIn: path };
}

function showCalls({ callee }: Problem, sample: Case, paths: ReturnType<typeof samplePaths>): ShownCall[] | undefined {
  const read = callee && readCalls(callee, sample.input);
  if (!callee || !read || 'error' in read) return undefined;
  const answer = readAnswer(callee, read.calls, sample.answer);
  // The answer for a checker program may be any text.
  if ('error' in answer && sample.answer.sizeBytes > 0) return undefined;
  const expectations: readonly Expectation[] = 'error' in answer ? [] : answer;
  const cut = (text: string, wholeIn: string): ShownText =>
    text.length > SHOWN_CALL_CHARACTERS ? { text: shorten(text, KB), wholeIn } : { text };
  return read.calls.map((_call, index) => {
    const expected = expectations[index];
    const isConstructor = callee.kind === 'class' && index === 0;
    return {
      call: cut(showCall(callee, read.calls, index, Number.POSITIVE_INFINITY), paths.input),
      ...(expected?.kind === 'value' && !isConstructor && { returns: cut(showValue(expected.value), paths.answer) }),
      ...(expected?.kind === 'throws' && { throws: expected.names }),
    };
  });
}
