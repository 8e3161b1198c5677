import { type Expectation, readAnswer } from '../checkers/calls/answer.ts';
import { readCalls } from '../checkers/calls/input.ts';
import { parseValue } from '../checkers/calls/parse.ts';
import { type Value, writeValue } from '../checkers/calls/values.ts';
import type { Content } from '../model/content.ts';
import type { Callee } from '../model/problem.ts';

/** In a `YamlCase`, these keys hold JSON, which is written as it is and not as text. */
export const JSON_KEYS: readonly string[] = ['args', 'returns', 'steps'];

/** This is well within the depth that a YAML file may have. */
const MAX_NESTING = 16;

/** Writes a case as `args` and `returns`, or as `steps`. It gives undefined for a case that JSON cannot hold. */
export function toCallKeys(callee: Callee, input: Content, answer?: Content): Record<string, string> | undefined {
  const read = readCalls(callee, input);
  if ('error' in read) return undefined;
  const expectations = answer ? readAnswer(callee, read.calls, answer) : [];
  if ('error' in expectations || expectations.some(({ kind }) => kind === 'throws')) return undefined;
  const [first, ...steps] = read.calls.map(
    ({ name, args }, index) =>
      new Map<string, Value>([
        ...(index > 0 ? [['call', name] as const] : []),
        ...(args.length > 0 || callee.kind === 'function' ? [['args', args] as const] : []),
        ...(index > 0 || callee.kind === 'function' ? returnsOf(expectations[index]) : []),
      ]),
  );
  if (!first || (callee.kind === 'class' && steps.length === 0)) return undefined;
  if (steps.length > 0) first.set('steps', steps);
  if (depthOf(first) > MAX_NESTING || 'fault' in parseValue(writeValue(first), { isInput: true })) return undefined;
  return Object.fromEntries([...first].map(([key, value]) => [key, writeValue(value, 'yaml')]));
}

function returnsOf(expected: Expectation | undefined): [string, Value][] {
  return expected?.kind === 'value' ? [['returns', expected.value]] : [];
}

function depthOf(value: Value): number {
  return Array.isArray(value) || value instanceof Map ? 1 + Math.max(0, ...[...value.values()].map(depthOf)) : 0;
}
