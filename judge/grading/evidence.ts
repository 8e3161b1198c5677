import { type Expectation, readAnswer } from '../checkers/calls/answer.ts';
import { readCalls, showCalls } from '../checkers/calls/input.ts';
import { showValue } from '../checkers/calls/values.ts';
import { excerptOf } from '../checkers/excerpt.ts';
import { bytesOf, contentOf } from '../files/content.ts';
import { keyOf } from '../files/hash.ts';
import type { Content } from '../model/content.ts';
import type { Execution } from '../model/execution.ts';
import { type Callee, type Case, hasDemands, isGenerated, type ListedCase, type Problem } from '../model/problem.ts';
import type { CaseResult, CaseVerdict, DifferenceSide, ReportSample } from '../model/report/report.ts';
import { WHOLE_ANSWER_BYTES } from '../model/report/result.ts';
import { KB } from '../model/units.ts';
import { excerptInput, hashInput } from './case-input.ts';

export const EXCERPT_BYTES = KB;
const COMPARED_BYTES = 64 * KB;
/** A page shows an answer of this size whole beside a difference, unless it has many lines. */
const SHORT_ANSWER_BYTES = 72;
const SMALL_OUTPUT_LINES = 12;
const PROBLEM_SAMPLES_LENGTH = 64 * KB;
const HASH_DIGITS = 12;

/** Collects what a reader needs to understand a failed case, besides what the checker said. */
export function collectEvidence(
  { callee, interactor }: Problem,
  testCase: Case,
  { stdout, stderr, crash, files = {} }: Execution,
  { verdict, difference }: CaseVerdict,
): Partial<CaseResult> {
  const input = callee ? showCalls(callee, testCase.input) : testCase.input;
  const wasChecked = verdict === 'WA' || verdict === 'PE';
  const isCutShort = !wasChecked && !interactor && !testCase.ignoresStdout;
  const isCompared = difference && !callee && !interactor && !testCase.ignoresStdout && Object.keys(files).length === 0;
  const showsAnswer = isCutShort || isCompared || (callee && difference);
  const expected = showsAnswer && (callee ? showResults(callee, testCase) : testCase.answer);
  const answer = isCutShort && expected;
  // A hidden answer is often huge, and its start would only swell the report.
  const keepsWhole =
    expected &&
    (answer ? expected.sizeBytes > EXCERPT_BYTES : difference && isPartOf(expected, difference.expected)) &&
    (testCase.sample || expected.sizeBytes <= WHOLE_ANSWER_BYTES);
  return {
    input: excerptInput({ ...testCase, input }, EXCERPT_BYTES),
    inputBytes: Object.values(testCase.files ?? {}).reduce((sum, file) => sum + file.sizeBytes, input.sizeBytes),
    // A call's results are in the judge's own format, which a reader should not have to know.
    ...(((isCutShort && !callee) || (hasDemands(testCase) && !difference)) && {
      output: excerptOf(stdout, EXCERPT_BYTES),
    }),
    ...(isCompared && addsToDifference(stdout, difference.actual) && { output: excerptOf(stdout, EXCERPT_BYTES) }),
    ...(answer && answer.sizeBytes > 0 && { answer: excerptOf(answer, EXCERPT_BYTES) }),
    ...(keepsWhole && { wholeAnswer: excerptOf(expected, WHOLE_ANSWER_BYTES) }),
    ...(wasChecked && !interactor && !callee && { outputHash: hashOutputs([stdout, ...Object.values(files)]) }),
    ...(stderr && { stderr }),
    ...(crash?.location && { location: crash.location }),
  };
}

/** A report holds a sample's data once, however many solutions pass it. */
export function excerptSamples(problem: Problem, cases: readonly ListedCase[]): ReportSample[] {
  let left = PROBLEM_SAMPLES_LENGTH;
  return cases.flatMap((one) => {
    if (!one.sample || left <= 0 || isGenerated(one) || one.needsAnswer || one.test || one.fault) return [];
    try {
      const sample = excerptSample(problem, one);
      left -= sample.input.text.length + (sample.answer?.text.length ?? 0);
      return sample;
    } catch {
      // A case whose file cannot be read is a JE wherever it is run.
      return [];
    }
  });
}

function excerptSample({ callee, interactor }: Problem, sample: Case): ReportSample {
  const input = callee ? showCalls(callee, sample.input) : sample.input;
  const answer = !interactor && !sample.ignoresStdout && (callee ? showResults(callee, sample) : sample.answer);
  return {
    name: sample.name,
    inputHash: hashInput(sample),
    ...(callee && { calls: true }),
    input: excerptInput({ ...sample, input }, EXCERPT_BYTES),
    ...(answer && answer.sizeBytes > 0 && { answer: excerptOf(answer, EXCERPT_BYTES) }),
  };
}

/** Whether a difference leaves out some of the answer. */
function isPartOf(answer: Content, { before, after }: DifferenceSide): boolean {
  return answer.sizeBytes > SHORT_ANSWER_BYTES || bytesOf(answer).toString().trimEnd() !== (before + after).trimEnd();
}

/** Whether an output is small enough to show whole, and has lines that the difference would not show. */
function addsToDifference(output: Content, { line, before }: DifferenceSide): boolean {
  if (output.sizeBytes > EXCERPT_BYTES) return false;
  const lineCount = bytesOf(output).toString('latin1').trimEnd().split('\n').length;
  return lineCount <= SMALL_OUTPUT_LINES && (lineCount > line || before.split('\n').length < line);
}

/** Shows what each call should give, on the line of the same number as the call. */
function showResults(callee: Callee, { input, answer }: Case): Content | undefined {
  const read = readCalls(callee, input);
  const expectations = 'error' in read ? read : readAnswer(callee, read.calls, answer);
  return 'error' in expectations ? undefined : contentOf(`${expectations.map(showExpectation).join('\n')}\n`);
}

function showExpectation(expected: Expectation): string {
  if (expected.kind === 'value') return showValue(expected.value);
  return expected.kind === 'any' ? '–' : `throws ${expected.names.join(' | ')}`.trimEnd();
}

/** Short outputs that differ only in white space get the same hash. */
function hashOutputs(outputs: readonly Content[]): string {
  const words = (output: Content): string[] => bytesOf(output).toString('latin1').split(/\s+/).filter(Boolean);
  return keyOf(outputs.map((one) => (one.sizeBytes > COMPARED_BYTES ? one.hash : words(one)))).slice(0, HASH_DIGITS);
}
