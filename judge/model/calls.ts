// How a call becomes an input, and its result an output, so that the rest of the judge treats both as text.
//
// The input is one line of JSON. For a function it is the array of arguments. For a class it is a `ClassInput`.
//
// The output has one line for each call: for a function one line, and for a class one for the constructor (`null` if
// it returned) and then one for each step. A line is one of these:
//   <JSON>               the returned value. Integers are exact at any size. Nothing (void, None) is `null`.
//                        NaN, Infinity, -Infinity and undefined are written as these words, also inside a value.
//   throws <Thrown>      the call threw. A class goes on with its next step, unless its constructor threw.
//   invalid <Message>    the returned value is no JSON value. The message is of messages/harnesses.ts, or is a string.
//   error <Thrown>       the call could not be made: a missing function or method, or an argument that does not fit.
//
// An answer has the same lines, where `throws {"names":[]}` accepts any exception but a slip, and `any` accepts any
// returned value.
//
// Three additions to JSON keep the types that it lacks. A problem's own programs and drivers get plain JSON instead.
//   (1,2)                a tuple.
//   {1:2}                a key that is a number, a boolean or null.
//   {'1':2}              a key that is text, though it looks like one of those. In a result, "1" may be either.

import type { Message } from '../messages/message.ts';
import type { Callee, NodeType } from './problem.ts';

export interface ClassInput {
  readonly args: readonly unknown[];
  readonly steps: readonly { readonly call: string; readonly args: readonly unknown[] }[];
}

/** Whether a solution may use `ListNode` and `TreeNode` without declaring them. */
export function providesNodes(callee: Callee | undefined): boolean {
  return Boolean(callee?.types ?? callee?.siteNames);
}

export function resultTypeOf({ types, inPlace }: Callee): NodeType | undefined {
  return (inPlace === undefined ? types?.returns : types?.args?.[inPlace]) ?? undefined;
}

export interface Thrown {
  /** The exception's class and then its base classes, without packages. It is empty for an `error` line. */
  readonly names: readonly string[];
  readonly message?: string;
  /** True if it came from using a member of `this` that the JavaScript code never sets. */
  readonly unsetMember?: boolean;
  /** In an `error` line, the harness's own message, from messages/harnesses.ts. */
  readonly refusal?: Message;
  /** The innermost line of the solution's own files on the stack. */
  readonly file?: string;
  readonly line?: number;
}

/**
 * A built-in language writes this before each line of the output, directly to the real stdout. The executor keeps the
 * marked lines as the output, and shows all else with stderr, so that a solution's own prints do no harm.
 */
export const RESULT_MARK = '\n\u001ejudge-result\u001e';
