// Makes the calls of one case. This file and those that it imports use nothing of Node, so a browser can run them.
import { type ClassInput, resultTypeOf } from '../../../model/calls.ts';
import type { Callee } from '../../../model/problem.ts';
import { encodeInvalid, encodeValue } from './encode.ts';
import { type Found, findCallee, findStep, type LoadedSolution } from './find.ts';
import { isHolder, readOrSkip } from './names.ts';
import { buildArguments, flattenNodes } from './nodes.ts';
import { encodeError, encodeFailedSetup, encodeThrown, type Locate } from './thrown.ts';
import { isFromUnsetMember } from './unset-member.ts';

/** What `Host.settle` gives for a promise that nothing is left to settle. */
export const NEVER = Symbol('never');

export interface Host {
  /** Takes one line of the output, without its line end. */
  write(line: string): void;
  readonly locate: Locate;
  /** Waits for a promise. A host that can tell when it will never settle gives `NEVER`. */
  settle(promise: unknown): Promise<unknown>;
}

/** `input` comes from `decodeInput`, which must run before the solution loads. */
export async function runCalls(callee: Callee, input: unknown, solution: LoadedSolution, host: Host): Promise<void> {
  let found: Found;
  try {
    found = findCallee(callee, solution, callee.kind === 'function' ? (input as unknown[]).length : 0);
    buildArguments(
      callee,
      (callee.kind === 'function' ? input : (input as ClassInput).args) as unknown[],
      solution.topLevel,
    );
  } catch (thrown) {
    return host.write(encodeFailedSetup(thrown, host.locate));
  }
  if (typeof found === 'string' || callee.kind === 'function') {
    const args = input as unknown[];
    const type = resultTypeOf(callee);
    const resultOf = (returned: unknown): unknown => {
      const result = callee.inPlace === undefined ? returned : args[callee.inPlace];
      return type ? flattenNodes(result, type) : result;
    };
    return host.write(await makeCall(found, args, solution, host, undefined, resultOf));
  }

  const { args, steps } = input as ClassInput;
  let instance: unknown;
  try {
    instance = found(args);
  } catch (thrown) {
    return host.write(describeFailure(thrown, solution, host));
  }
  host.write('null');
  for (let index = 0; index < steps.length; index += 1) {
    const step = steps[index] as ClassInput['steps'][number];
    host.write(await makeCall(findStep(instance, step.call, step.args), step.args, solution, host, instance));
  }
}

async function makeCall(
  found: Found,
  args: readonly unknown[],
  solution: LoadedSolution,
  host: Host,
  instance?: unknown,
  resultOf?: (returned: unknown) => unknown,
): Promise<string> {
  if (typeof found === 'string') return encodeError(found);
  try {
    const returned = found(args);
    const value = isHolder(returned) && typeof returned.then === 'function' ? await host.settle(returned) : returned;
    if (value === NEVER) return encodeInvalid('unusable.pending');
    // A method that returns `this` for chaining would otherwise print the whole object at every step.
    return isHolder(value) && value === instance ? encodeInvalid('unusable.itself') : encodeValue(value, resultOf);
  } catch (thrown) {
    return describeFailure(thrown, solution, host, instance);
  }
}

export function isOutOfMemory(thrown: unknown): boolean {
  return thrown instanceof RangeError && thrown.message === 'Array buffer allocation failed';
}

function describeFailure(thrown: unknown, solution: LoadedSolution, host: Host, instance?: unknown): string {
  // A lack of memory ends the program, so that it is an MLE and never passes for an expected exception.
  if (isOutOfMemory(thrown)) throw thrown;
  return encodeThrown(thrown, host.locate, readOrSkip(() => isFromUnsetMember(thrown, solution, instance)) === true);
}
