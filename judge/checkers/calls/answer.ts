import { contentOf } from '../../files/content.ts';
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

type Failure = { readonly error: string };

/** Reads an answer in the format of model/calls.ts. An error is a clause that starts with "it". */
export function readAnswer(callee: Callee, calls: readonly Call[], answer: Content): Expectation[] | Failure {
  const expectations: Expectation[] = [];
  for (const text of splitLines(answer, calls.length + 1)) {
    const expected = readExpectation(text);
    if (!expected) return { error: `it has the line ${JSON.stringify(shorten(text, 30))}, which is not a JSON value.` };
    expectations.push(expected);
  }
  const wanted = callee.kind === 'class' && expectations[0]?.kind === 'throws' ? 1 : calls.length;
  return expectations.length === wanted ? expectations : { error: `it must have one line for each call: ${wanted}.` };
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
  if ('error' in read) return { error: `its input cannot be used: ${read.error}` };
  const { calls } = read;
  const lines = splitLines(output, calls.length + 1);
  const expectations = partial ? readAnswer(callee, calls, partial.answer) : [];
  if ('error' in expectations) return expectations;
  for (const index of partial?.calls ?? calls.keys()) {
    const expected = readReferenceLine(callee, lines[index]);
    if ('error' in expected) return { error: `${showCall(callee, calls, index, SHOWN_CHARACTERS)} ${expected.error}` };
    expectations[index] = expected;
  }
  return lines.length > calls.length ? { error: 'it printed more than its results' } : writeAnswer(expectations);
}

function readExpectation(text: string): Expectation | undefined {
  if (text === ANY_VALUE) return { kind: 'any' };
  const line = readLine(text);
  if (line.kind === 'throws') return { kind: 'throws', names: line.thrown.names };
  const parsed = parseValue(text);
  return 'value' in parsed ? { kind: 'value', value: parsed.value } : undefined;
}

function readReferenceLine({ kind, name }: Callee, text: string | undefined): Expectation | Failure {
  if (text === undefined) return { error: 'did not return: the program ended first' };
  const line = readLine(text);
  if (line.kind === 'invalid') {
    // A method may return its object, so that calls can be chained.
    const isChained = kind === 'class' && ['the object itself', `an object of the class ${name}`].includes(line.reason);
    return isChained ? { kind: 'any' } : { error: `returned ${line.reason}` };
  }
  if (line.kind === 'error') return { error: `could not be called: ${describeThrown(line.thrown)}` };
  if (line.kind === 'throws') {
    return { error: `threw ${describeThrown(line.thrown)}. If it should, write the case with "throws"` };
  }
  const parsed = parseValue(text);
  if ('fault' in parsed) {
    if (parsed.fault === 'depth')
      return { error: `returned a value that is nested more than ${MAX_DEPTH} levels deep` };
    return { error: `gave ${JSON.stringify(shorten(text, SHOWN_CHARACTERS))}, which is not a JSON value` };
  }
  if (kind === 'class' && parsed.value === undefined) return { kind: 'any' };
  if (holdsUndefined(parsed.value)) return { error: 'returned undefined, which not every language can return' };
  return { kind: 'value', value: parsed.value };
}

function holdsUndefined(value: Value): boolean {
  return Array.isArray(value) || value instanceof Map ? [...value.values()].some(holdsUndefined) : value === undefined;
}
