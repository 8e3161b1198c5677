import { EXCEPTION_NAMES, OUTCOMES, RESULTS } from '../../messages/calls.ts';
import { FAILURES } from '../../messages/cases.ts';
import { MessageError } from '../../messages/error.ts';
import type { Message, Part } from '../../messages/message.ts';
import { NO_MESSAGE } from '../../messages/message.ts';
import { CALL_FAULTS } from '../../messages/problems.ts';
import { resultTypeOf, type Thrown } from '../../model/calls.ts';
import type { Content } from '../../model/content.ts';
import type { BuiltInChecker, Callee, Case } from '../../model/problem.ts';
import type { CaseResult, CaseVerdict } from '../../model/report/report.ts';
import { type Expectation, readAnswer } from './answer.ts';
import { describeUnmatched, isSameInAnyOrder } from './any-order.ts';
import { compareValues } from './equality.ts';
import { type Call, readCalls, showCall } from './input.ts';
import { describeThrown, type ResultLine, readLine, splitLines } from './lines.ts';
import { normalizeNodes } from './nodes.ts';
import { MAX_DEPTH, parseValue } from './parse.ts';
import { isSlip } from './slips.ts';
import { countValues, shorten, showValue, type Value } from './values.ts';
import { wordingFor } from './wording.ts';
import { describeWrongValue, markDifference, SHOWN_CHARACTERS } from './wrong-value.ts';

export type CallVerdict = CaseVerdict & Pick<CaseResult, 'location'>;

/** A returned value is read up to this many parts more than the expected one has. */
const SPARE_VALUES = 100_000;
const SHOWN_EARLIER_CALLS = 4;

/** Checks the results of a case's calls. It throws only if the case's own input or answer cannot be read. */
export function checkCalls(
  callee: Callee,
  checker: BuiltInChecker,
  testCase: Pick<Case, 'input' | 'answer'>,
  output: Content,
): CallVerdict {
  const read = readCalls(callee, testCase.input);
  if ('error' in read) throw new MessageError(CALL_FAULTS.input({ error: read.error }));
  const { calls } = read;
  const expectations = readAnswer(callee, calls, testCase.answer);
  if ('error' in expectations) throw new MessageError(CALL_FAULTS.answer({ error: expectations.error }));
  const lines = splitLines(output, expectations.length + 1);
  for (const [index, written] of expectations.entries()) {
    const expected =
      written.kind === 'value' ? { ...written, value: normalizeNodes(written.value, resultTypeOf(callee)) } : written;
    const line = lines[index];
    // A method that returns nothing gives undefined in JavaScript, and null in the other languages.
    const text = callee.kind === 'class' && line === 'undefined' && isNull(expected) ? 'null' : line;
    const failure: CallVerdict | undefined =
      text === undefined
        ? { verdict: 'RE', message: OUTCOMES.noReturn() }
        : checkResult(readLine(text), expected, checker, callee);
    if (failure) return { ...failure, message: describeCall(callee, calls, index, failure.message) };
  }
  const extra = lines[expectations.length];
  if (extra === undefined) return { verdict: 'AC', message: NO_MESSAGE };
  return { verdict: 'WA', message: FAILURES.extraResult({ actual: quote(extra) }) };
}

function isNull(expected: Expectation): boolean {
  return expected.kind === 'value' && expected.value === null;
}

/** A message here goes on from the call, as in "returned 1, expected 2". */
function checkResult(
  result: ResultLine,
  expected: Expectation,
  checker: BuiltInChecker,
  callee: Callee,
): CallVerdict | undefined {
  if ('thrown' in result) {
    if (result.kind === 'throws') return checkThrown(result.thrown, expected);
    const message = OUTCOMES.notCalled({ thrown: describeThrown(result.thrown) });
    return { verdict: 'RE', message, ...locate(result.thrown) };
  }
  if (expected.kind === 'any') return undefined;
  const say = wordingFor(callee);
  if (result.kind === 'invalid') return wrongAnswer(say.returned({ what: result.reason }), expected);
  if (expected.kind === 'value') return checkValue(result.text, expected.value, checker, callee);
  const parsed = parseValue(result.text, { maxValues: SPARE_VALUES });
  const shown = shorten('value' in parsed ? showValue(parsed.value) : result.text, SHOWN_CHARACTERS);
  return wrongAnswer(say.returned({ what: shown }), expected);
}

function checkThrown(thrown: Thrown, expected: Expectation): CallVerdict | undefined {
  const what = { thrown: describeThrown(thrown) };
  if (expected.kind !== 'throws') return { verdict: 'RE', message: OUTCOMES.threw(what), ...locate(thrown) };
  if (expected.names.length === 0 || expected.names.some((name) => thrown.names.includes(name))) {
    if (!isSlip(thrown, expected.names)) return undefined;
    return { verdict: 'RE', message: OUTCOMES.slipped(what), ...locate(thrown) };
  }
  return {
    verdict: 'WA',
    message: OUTCOMES.threwOther({ ...what, names: listNames(expected.names) }),
    ...locate(thrown),
  };
}

function checkValue(text: string, value: Value, checker: BuiltInChecker, callee: Callee): CallVerdict | undefined {
  const say = wordingFor(callee);
  const parsed = parseValue(text, { maxValues: countValues(value) + SPARE_VALUES });
  if ('fault' in parsed) {
    const what = {
      syntax: RESULTS.notJson({ text: quote(text) }),
      depth: say.tooDeep({ depth: MAX_DEPTH }),
      size: say.tooLarge({ text: shorten(text, SHOWN_CHARACTERS) }),
    };
    return wrongAnswer(what[parsed.fault], { kind: 'value', value });
  }
  const mismatch = compareValues(parsed.value, value, checker);
  if (!mismatch) return undefined;
  const isDeep = checker.kind === 'unordered-deep';
  if ((isDeep || checker.kind === 'unordered') && Array.isArray(parsed.value) && Array.isArray(value)) {
    const message = describeUnmatched(parsed.value, value, checker, say);
    return message && { verdict: 'WA', message };
  }
  if (isDeep && isSameInAnyOrder(parsed.value, value, checker)) return undefined;
  const message = describeWrongValue(parsed.value, value, mismatch, say);
  const { expected, actual } = markDifference(parsed.value, value, mismatch);
  const side = callee.inPlace === undefined ? actual : { ...actual, isArgument: true };
  return { verdict: 'WA', message, difference: { expected, actual: side } };
}

function wrongAnswer(result: Message, expected: Exclude<Expectation, { kind: 'any' }>): CallVerdict {
  const message =
    expected.kind === 'value'
      ? OUTCOMES.wrongResult({ result, expected: shorten(showValue(expected.value), SHOWN_CHARACTERS) })
      : OUTCOMES.notThrown({ result, names: listNames(expected.names) });
  return { verdict: 'WA', message };
}

function listNames([first, ...others]: readonly string[]): Part {
  if (!first) return EXCEPTION_NAMES.any();
  return others.length === 0 ? first : EXCEPTION_NAMES.either({ first, rest: listNames(others) });
}

function locate({ file, line }: Thrown): Pick<CallVerdict, 'location'> {
  return file && line ? { location: { file, line } } : {};
}

/** Puts the call before what it did. A step also gets its number, and the calls that led to it. */
function describeCall(callee: Callee, calls: readonly Call[], index: number, outcome: Message): Message {
  const call = showCall(callee, calls, index, SHOWN_CHARACTERS);
  if (index === 0) return FAILURES.call({ call, outcome });
  const first = Math.max(0, index - SHOWN_EARLIER_CALLS);
  const earlier = calls.slice(first, index).map((_call, offset) => showCall(callee, calls, first + offset, 20));
  return FAILURES.step({ step: index, call, outcome, earlier: `${first > 0 ? '…, ' : ''}${earlier.join(', ')}` });
}

function quote(text: string): string {
  return JSON.stringify(shorten(text, SHOWN_CHARACTERS));
}
