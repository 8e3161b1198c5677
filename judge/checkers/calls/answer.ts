import { contentOf } from '../../files/content.ts';
import { OUTCOMES, RESULTS } from '../../messages/calls.ts';
import { FAILURES } from '../../messages/cases.ts';
import { UNUSABLE_VALUES } from '../../messages/harnesses.ts';
import type { Message } from '../../messages/message.ts';
import { CALL_FAULTS } from '../../messages/problems.ts';
import type { Content } from '../../model/content.ts';
import type { Callee } from '../../model/problem.ts';
import { type Call, readCalls, showCall } from './input.ts';
import { ANY_VALUE, describeThrown, readLine, splitLines, writeThrows } from './lines.ts';
import { MAX_DEPTH, parseValue } from './parse.ts';
import { shorten, type Value, writeValue } from './values.ts';
import { SHOWN_CHARACTERS } from './wrong-value.ts';

/** What a case wants from one call. With no `names`, any exception will do. */
export type Expectation =
  | { readonly kind: 'value'; readonly value: Value }
  | { readonly kind: 'throws'; readonly names: readonly string[] }
  | { readonly kind: 'any' };

/** An answer in which the reference is to fill only the lines at the indexes `calls`. */
export interface PartialAnswer {
  readonly answer: Content;
  readonly calls: readonly number[];
}

type Failure = { readonly error: Message };

/** Reads an answer in the format of model/calls.ts. An error is a clause that starts with "it". */
export function readAnswer(callee: Callee, calls: readonly Call[], answer: Content): Expectation[] | Failure {
  const expectations: Expectation[] = [];
  for (const text of splitLines(answer, calls.length + 1)) {
    const expected = readExpectation(text);
    if (!expected) return { error: CALL_FAULTS.badLine({ line: JSON.stringify(shorten(text, 30)) }) };
    expectations.push(expected);
  }
  const wanted = callee.kind === 'class' && expectations[0]?.kind === 'throws' ? 1 : calls.length;
  return expectations.length === wanted ? expectations : { error: CALL_FAULTS.lineCount({ count: wanted }) };
}

export function writeAnswer(expectations: readonly Expectation[]): Content {
  const lines = expectations.map((expected) => {
    if (expected.kind === 'value') return writeValue(expected.value);
    return expected.kind === 'any' ? ANY_VALUE : writeThrows(expected.names);
  });
  return contentOf(`${lines.join('\n')}\n`);
}

/** Makes an answer of the reference's output. An exception is never taken for the answer, since it may be a bug. */
export function answerFromReference(
  callee: Callee,
  input: Content,
  output: Content,
  partial?: PartialAnswer,
): Content | Failure {
  const read = readCalls(callee, input);
  if ('error' in read) return { error: CALL_FAULTS.ownInput({ error: read.error }) };
  const { calls } = read;
  const lines = splitLines(output, calls.length + 1);
  const expectations = partial ? readAnswer(callee, calls, partial.answer) : [];
  if ('error' in expectations) return expectations;
  for (const index of partial?.calls ?? calls.keys()) {
    const expected = readReferenceLine(callee, lines[index]);
    if ('error' in expected)
      return {
        error: FAILURES.call({ call: showCall(callee, calls, index, SHOWN_CHARACTERS), outcome: expected.error }),
      };
    expectations[index] = expected;
  }
  return lines.length > calls.length ? { error: CALL_FAULTS.printedMore() } : writeAnswer(expectations);
}

function readExpectation(text: string): Expectation | undefined {
  if (text === ANY_VALUE) return { kind: 'any' };
  const line = readLine(text);
  if (line.kind === 'throws') return { kind: 'throws', names: line.thrown.names };
  const parsed = parseValue(text);
  return 'value' in parsed ? { kind: 'value', value: parsed.value } : undefined;
}

function readReferenceLine({ kind, name }: Callee, text: string | undefined): Expectation | Failure {
  if (text === undefined) return { error: OUTCOMES.noReturn() };
  const line = readLine(text);
  if (line.kind === 'invalid') {
    // A method may return its object, so that calls can be chained.
    const { id, values } = line.reason;
    const isOwn = id === UNUSABLE_VALUES.itself.id || (id === UNUSABLE_VALUES.object.id && values?.name === name);
    const isChained = kind === 'class' && isOwn;
    return isChained ? { kind: 'any' } : { error: RESULTS.returned({ what: line.reason }) };
  }
  if (line.kind === 'error') return { error: OUTCOMES.notCalled({ thrown: describeThrown(line.thrown) }) };
  if (line.kind === 'throws') {
    return { error: CALL_FAULTS.threw({ thrown: describeThrown(line.thrown) }) };
  }
  const parsed = parseValue(text);
  if ('fault' in parsed) {
    if (parsed.fault === 'depth') return { error: RESULTS.tooDeep({ depth: MAX_DEPTH }) };
    return { error: RESULTS.notJson({ text: JSON.stringify(shorten(text, SHOWN_CHARACTERS)) }) };
  }
  if (kind === 'class' && parsed.value === undefined) return { kind: 'any' };
  if (holdsUndefined(parsed.value)) return { error: CALL_FAULTS.undefinedValue() };
  return { kind: 'value', value: parsed.value };
}

function holdsUndefined(value: Value): boolean {
  return Array.isArray(value) || value instanceof Map ? [...value.values()].some(holdsUndefined) : value === undefined;
}
