import { bytesOf, contentOf } from '../../files/content.ts';
import type { Message } from '../../messages/message.ts';
import { CALL_FAULTS } from '../../messages/problems.ts';
import type { Content } from '../../model/content.ts';
import type { Callee } from '../../model/problem.ts';
import { MAX_DEPTH, parseValue } from './parse.ts';
import { shorten, showValue, type Value, writeValue } from './values.ts';

/** For a class, the first call is the constructor's, and has the class's name. */
export interface Call {
  readonly name: string;
  readonly args: Value[];
}

export type ReadCalls = { readonly calls: Call[] } | { readonly error: Message };

/** Reads an input in the format of model/calls.ts. An error is a clause that starts with "it". */
export function readCalls(callee: Callee, input: Content): ReadCalls {
  const text = bytesOf(input).toString();
  const parsed = parseValue(text, { isInput: true });
  const wanted = callee.kind === 'function' ? CALL_FAULTS.functionShape() : CALL_FAULTS.classShape();
  if ('fault' in parsed) {
    if (parsed.fault === 'depth') return { error: CALL_FAULTS.tooDeep({ depth: MAX_DEPTH }) };
    const rest = shorten(text.slice(parsed.offset).trim(), 30);
    return {
      error: rest ? CALL_FAULTS.badJson({ rest: JSON.stringify(rest), wanted }) : CALL_FAULTS.cutJson({ wanted }),
    };
  }
  const calls = callee.kind === 'function' ? [toCall(callee.name, parsed.value)] : toClassCalls(callee, parsed.value);
  return calls.every((call) => call !== undefined) ? { calls } : { error: CALL_FAULTS.shape({ wanted }) };
}

export function writeCalls({ kind }: Callee, [first, ...steps]: readonly Call[]): Content {
  const args = writeValue(first?.args ?? []);
  if (kind === 'function') return contentOf(`${args}\n`);
  const written = steps.map((step) => `{"call":${JSON.stringify(step.name)},"args":${writeValue(step.args)}}`);
  return contentOf(`{"args":${args},"steps":[${written.join(',')}]}\n`);
}

/** Shows a call as people write it, with at most `most` characters of its arguments. */
export function showCall({ kind }: Callee, calls: readonly Call[], index: number, most: number): string {
  const { name, args } = calls[index] as Call;
  return `${kind === 'class' && index === 0 ? 'new ' : ''}${name}(${shorten(showValue(args).slice(1, -1), most)})`;
}

/** Shows an input as its calls, one on each line. An input that cannot be read stays as it is. */
export function showCalls(callee: Callee, input: Content): Content {
  const read = readCalls(callee, input);
  if ('error' in read) return input;
  const lines = read.calls.map((_call, index) => showCall(callee, read.calls, index, Number.POSITIVE_INFINITY));
  return contentOf(`${lines.join('\n')}\n`);
}

function toCall(name: Value, args: Value): Call | undefined {
  return typeof name === 'string' && Array.isArray(args) ? { name, args: [...args] } : undefined;
}

function toClassCalls({ name }: Callee, value: Value): (Call | undefined)[] {
  const steps = hasOnly(value, 'steps') && value.get('steps');
  if (!(value instanceof Map) || !Array.isArray(steps)) return [undefined];
  return [
    toCall(name, value.get('args') ?? []),
    ...steps.map((step) => (hasOnly(step, 'call') ? toCall(step.get('call'), step.get('args') ?? []) : undefined)),
  ];
}

/** Whether the value is a map with no key but `key` and "args". */
function hasOnly(value: Value, key: string): value is Map<string, Value> {
  return value instanceof Map && [...value.keys()].every((one) => one === key || one === 'args');
}
