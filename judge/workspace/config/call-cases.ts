import { type Expectation, readAnswer, writeAnswer } from '../../checkers/calls/answer.ts';
import { type Call, readCalls, writeCalls } from '../../checkers/calls/input.ts';
import { EXAMPLES, findMisfit, fitsType } from '../../checkers/calls/nodes.ts';
import { parseValue } from '../../checkers/calls/parse.ts';
import { Numeral, Tuple, type Value, writeValue } from '../../checkers/calls/values.ts';
import { word } from '../../messages/words.ts';
import { resultTypeOf } from '../../model/calls.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { type Callee, isGenerated, type ListedCase } from '../../model/problem.ts';
import type { YamlFile } from '../yaml/file.ts';
import type { KeyPath } from '../yaml/schema-errors.ts';
import type { CaseSpec, StepSpec } from './cases-schema.ts';

const CALL_KEYS = ['args', 'returns', 'throws', 'steps'] as const;
const INPUT_KEYS = ['input', 'inputFile', 'generate'];
const OUTPUT_KEYS = ['output', 'outputFile'];

type File = YamlFile<unknown>;

/** The parts of the problem's file that are needed to check its calls. */
interface CallDeclarations {
  readonly callee?: Callee['kind'];
  readonly hasReference: boolean;
  readonly hasCheckerOrInteractor: boolean;
}

/** Whether the case is written as a call, and not only with `input`, `generate` or `output`. */
export function hasCallKeys(file: File, item: KeyPath): boolean {
  return findKey(file, item, CALL_KEYS) !== undefined;
}

/** Checks a case for which `hasCallKeys` is true. */
export function checkCallCase(file: File, item: KeyPath, declared: CallDeclarations): Diagnostic[] {
  const misuse = findMisuse(file, item, declared);
  if (misuse) return [file.diagnosticAt([...item, misuse.key], misuse.message)];
  return [item, ...file.itemsAt([...item, 'steps'])].flatMap((call) => checkCall(file, call));
}

/** Gives the cases of a function or a class their inputs and answers, in the format of model/calls.ts. */
export function withCalls(
  cases: readonly ListedCase[],
  file: File,
  specs: readonly CaseSpec[],
  callee: Callee,
  { hasReference, hasCheckerOrInteractor }: CallDeclarations,
): ListedCase[] {
  const open = hasReference && !hasCheckerOrInteractor ? findOpenSteps(file, specs) : [];
  return cases.map((listed, index) => {
    const spec = specs[index] as CaseSpec;
    const made = withCall(listed, file, ['cases', index], spec, callee);
    const calls = open[index] ?? [];
    return calls.length > 0 ? { ...made, needsAnswer: { raw: false, calls } } : made;
  });
}

/**
 * Finds, for each case, the numbers of the steps that the reference answers. A method that stands only beside steps
 * with answers, as `push` does before a `pop`, is there to set the object up, and may return anything.
 */
function findOpenSteps(file: File, specs: readonly CaseSpec[]): number[][] {
  const cases = specs.map(({ steps = [], writes }, index) =>
    (writes ? [] : steps).map(({ call, throws }, step) => {
      const returns = file.keysAt(['cases', index, 'steps', step]).includes('returns');
      return { call, returns, isOpen: !returns && !throws, number: step + 1 };
    }),
  );
  const asked = cases.flatMap((steps) =>
    steps.every(({ isOpen }) => isOpen) ? steps : steps.filter(({ returns }) => returns),
  );
  const checked = new Set(asked.map(({ call }) => call));
  return cases.map((steps) =>
    steps.filter(({ call, isOpen }) => isOpen && checked.has(call)).map(({ number }) => number),
  );
}

function withCall(listed: ListedCase, file: File, item: KeyPath, spec: CaseSpec, callee: Callee): ListedCase {
  const steps = (spec.steps ?? []).map((step, index) => ({ step, path: [...item, 'steps', index] }));
  const toCall = (name: string, path: KeyPath): Call => {
    const args = file.typedAt([...path, 'args'])?.value;
    return { name, args: Array.isArray(args) ? [...args] : [] };
  };
  const calls = [toCall(callee.name, item), ...steps.map(({ step, path }) => toCall(step.call, path))];
  const expectations = [{ step: spec, path: item }, ...steps].map(({ step, path }) => expectationOf(file, path, step));
  // With `writes` alone the returned value is not checked, but an exception still fails the case.
  const hasAnswer = findKey(file, item, ['returns', 'throws', 'steps']) !== undefined || listed.ignoresStdout;
  const answered = hasAnswer && { answer: writeAnswer(expectations), ignoresStdout: undefined };
  if (isGenerated(listed)) return { ...listed, ...answered };
  const given = findKey(file, item, INPUT_KEYS) ? readCalls(callee, listed.input) : { calls };
  const input = 'calls' in given ? writeCalls(callee, given.calls) : listed.input;
  return { ...listed, input, ...(answered && { ...answered, needsAnswer: undefined }) };
}

/** Checks the data that a case of a function or a class gives as text or in a file. */
export function checkCallData(
  listed: ListedCase,
  file: File,
  item: KeyPath,
  callee: Callee,
  declared: CallDeclarations,
): Diagnostic[] {
  const inputKey = findKey(file, item, INPUT_KEYS);
  const outputKey = declared.hasCheckerOrInteractor ? undefined : findKey(file, item, OUTPUT_KEYS);
  if (isGenerated(listed) || !(inputKey || outputKey)) return [];
  const refuse = (key: string, error: string, keys: string): Diagnostic[] => [
    file.diagnosticAt([...item, key], `A ${callee.kind} cannot have this "${key}": ${error} Or write ${keys}.`),
  ];
  const isClass = callee.kind === 'class';
  const read = readCalls(callee, listed.input);
  if ('error' in read) return refuse(inputKey ?? 'args', word(read.error), isClass ? '"steps"' : '"args"');
  const answer = outputKey && readAnswer(callee, read.calls, listed.answer);
  return answer && 'error' in answer ? refuse(outputKey, word(answer.error), isClass ? '"steps"' : '"returns"') : [];
}

/** Checks a case against the problem's `types` and `inPlace`. */
export function checkNodes(listed: ListedCase, file: File, item: KeyPath, callee: Callee): Diagnostic[] {
  if (isGenerated(listed) || (!callee.types && callee.inPlace === undefined)) return [];
  const read = readCalls(callee, listed.input);
  const misfit = 'calls' in read && findMisfit(callee, read.calls[0]?.args ?? []);
  if (misfit) return [file.diagnosticAt([...item, findKey(file, item, INPUT_KEYS) ?? 'args'], word(misfit))];
  const type = resultTypeOf(callee);
  const returns = type && file.typedAt([...item, 'returns']);
  if (!returns || fitsType(returns.value, type)) return [];
  const message = `The result must be a ${type}, as "types" says. Write one such as ${EXAMPLES[type]}.`;
  return [file.diagnosticAt([...item, 'returns'], message)];
}

/** A key without a value counts too. */
function findKey(file: File, item: KeyPath, keys: readonly string[]): string | undefined {
  return keys.find((key) => file.has([...item, key]) || file.keysAt(item).includes(key));
}

function findMisuse(
  file: File,
  item: KeyPath,
  declared: CallDeclarations,
): { key: string; message: string } | undefined {
  const find = (...keys: string[]): string | undefined => findKey(file, item, keys);
  const { callee, hasReference, hasCheckerOrInteractor } = declared;
  for (const [own, others] of [
    [find('args', 'steps'), INPUT_KEYS],
    [find('returns', 'throws', 'steps'), OUTPUT_KEYS],
  ] as const) {
    const other = find(...others);
    if (own && other) return { key: own, message: `This case has both "${other}" and "${own}". Remove one.` };
  }
  if (find('steps') && callee !== 'class') {
    const fix = callee ? 'For a function, write "args" and "returns".' : 'Add "class: NAME" to the problem\'s file.';
    return { key: 'steps', message: `"steps" calls the methods of a class, and the problem names none. ${fix}` };
  }
  if (!callee) {
    const key = find(...CALL_KEYS) ?? 'args';
    const fix = 'Add "function: NAME" to the problem\'s file, or use "input", "argv" and "output" for a program.';
    return { key, message: `"${key}" is for a call, and the problem names no function. ${fix}` };
  }
  if (callee === 'function') {
    if (find('returns', 'throws', 'writes', ...OUTPUT_KEYS) || hasReference || hasCheckerOrInteractor) return undefined;
    const fix = 'Add "returns" or "throws", or name a solution under "reference" in the problem\'s file.';
    return { key: 'args', message: `This case has no answer. ${fix}` };
  }
  if (find('returns')) return { key: 'returns', message: 'A constructor returns nothing. Put "returns" in a step.' };
  if (find('throws') && find('steps')) {
    const message = 'If the constructor throws, no step can run. Put "throws" in a step, or remove "steps".';
    return { key: 'throws', message };
  }
  if (find('steps', 'throws')) return undefined;
  return { key: 'args', message: 'This case calls no method. Add "steps", such as [{ call: size, returns: 0 }].' };
}

/** Checks the keys that a case and a step share. */
function checkCall(file: File, call: KeyPath): Diagnostic[] {
  const args = file.typedAt([...call, 'args']);
  const returns = file.typedAt([...call, 'returns']);
  const diagnostics = [...(args?.diagnostics ?? []), ...(returns?.diagnostics ?? [])];
  const add = (key: string, message: string): number => diagnostics.push(file.diagnosticAt([...call, key], message));
  const argsError = args?.diagnostics.length === 0 && describeBadArgs(args.value);
  if (argsError) add('args', argsError);
  const keys = file.keysAt(call);
  if (returns && keys.includes('throws')) add('throws', 'A call cannot have both "returns" and "throws". Remove one.');
  for (const key of ['throws', 'steps']) {
    if (keys.includes(key) && !file.has([...call, key])) add(key, `"${key}" has no value. Add one, or remove the key.`);
  }
  return diagnostics;
}

function describeBadArgs(args: Value): string | undefined {
  if (args instanceof Tuple)
    return '"args" must be the list of the arguments. For one tuple, write args: [!tuple [1, 2]].';
  if (!Array.isArray(args)) {
    const example = args instanceof Numeral ? args.text : 'VALUE';
    return `"args" must be the list of the arguments. For one argument, write args: [${example}].`;
  }
  const isJson = 'value' in parseValue(writeValue(args), { isInput: true });
  return isJson ? undefined : 'An argument must be a JSON value, which .inf and .nan are not. Use a finite number.';
}

function expectationOf(file: File, call: KeyPath, { throws }: Pick<StepSpec, 'throws'>): Expectation {
  if (throws) return { kind: 'throws', names: throws.includes(true) ? [] : throws.map(String) };
  const returns = file.typedAt([...call, 'returns']);
  return returns ? { kind: 'value', value: returns.value } : { kind: 'any' };
}
