// Turns a page's examples, and the solutions beside it, into a draft.
import { type Expectation, writeAnswer } from '../../../checkers/calls/answer.ts';
import { writeCalls } from '../../../checkers/calls/input.ts';
import { Numeral, type Value } from '../../../checkers/calls/values.ts';
import { contentOf } from '../../../files/content.ts';
import type { Callee } from '../../../model/problem.ts';
import { MB } from '../../../model/units.ts';
import { type Draft, type ImportOptions, limitsOf } from '../draft.ts';
import { statementOf } from '../page/paste.ts';
import type { Example } from './examples.ts';
import { type CallPage, PROGRAMMERS } from './pages.ts';
import { definesFunction, findSignature, type Kind, returnsText, type Signature, type Source } from './signature.ts';
import { chooseChecker, findObstacle, SEVERAL_ANSWERS } from './wording.ts';

export const NO_TYPES = 'no solution shows the types';
const NO_EXAMPLES = 'no example can be read for certain';
const OTHER_TYPES = 'a type that cases cannot hold';
/** The sites state no limits. These are wide, so that a solution that they accept passes its examples. */
const TIME_MS = 10_000;
const MEMORY_BYTES = 1024 * MB;

export interface Converted {
  readonly draft: Draft;
  readonly callee: Callee;
  /** The function's parameters, as the page names them. */
  readonly parameters: readonly string[];
  /** The numbers of the examples that were left out. */
  readonly unread: readonly number[];
}

interface Sample {
  readonly calls: { name: string; args: Value[] }[];
  readonly expectations: Expectation[];
}

interface Reading {
  readonly callee: Callee;
  readonly samples: readonly (Sample | undefined)[];
  readonly signature?: Signature;
  readonly keys?: object;
}

/** Gives the draft, or the reason why there is none. */
export function convert(
  id: string,
  page: CallPage,
  sources: readonly Source[],
  options: ImportOptions & { readonly callee?: Callee } = {},
): Converted | string {
  const obstacle = findObstacle(page);
  if (obstacle) return obstacle;
  const reading = readDesign(page) ?? readFunction(page, sources, options.callee?.name);
  if (typeof reading === 'string') return reading;
  const { callee, samples, signature } = reading;
  const cases = samples.flatMap((one, index) => {
    if (!one) return [];
    const [input, answer] = [writeCalls(callee, one.calls), writeAnswer(one.expectations)];
    return { name: `sample-${index + 1}`, sample: true, callee, input, answer };
  });
  if (cases.length === 0) return NO_EXAMPLES;
  const results = samples
    .flatMap((one) => one?.expectations ?? [])
    .flatMap((one) => (one.kind === 'value' ? [one.value] : []));
  const isFloat = signature?.returns === 'float' || results.some(hasFraction);
  const judging = chooseChecker(page, results, { isFloat, isNode: isNode(signature?.returns) });
  if (!judging) return SEVERAL_ANSWERS;
  const title = page.title ?? id;
  const spec = {
    title,
    url: page.url,
    statement: `${id}/statement.md`,
    [callee.kind]: callee.name,
    ...reading.keys,
    limits: limitsOf(options.time ?? TIME_MS, options.memory ?? MEMORY_BYTES, options),
    ...judging,
  };
  const files = new Map([[`problems/${id}/statement.md`, contentOf(statementOf(title, `${page.statement}\n`))]]);
  const parameters = page.examples.find(Boolean)?.names ?? [];
  return {
    parameters,
    draft: { id, spec, cases, files },
    callee,
    unread: samples.flatMap((one, index) => (one ? [] : index + 1)),
  };
}

/** A design problem's example lists the class and its methods, then their arguments, then their results. */
function readDesign({ examples, text, site }: CallPage): Reading | string | undefined {
  const samples = examples.map((example): Sample | undefined => {
    const [methods, lists, more] = example?.args ?? [];
    const results = example?.result;
    if (!Array.isArray(methods) || !Array.isArray(lists) || !Array.isArray(results) || more !== undefined)
      return undefined;
    const calls = methods.flatMap((name, index) => {
      const args = lists[index];
      return typeof name === 'string' && /^\w+$/.test(name) && Array.isArray(args) ? { name, args } : [];
    });
    const isWhole = [methods, lists, results].every(({ length }) => length === calls.length) && calls.length > 1;
    if (!isWhole || results[0] !== null) return undefined;
    // The site prints null for a method that returns nothing, whatever it does return.
    return {
      calls,
      expectations: results.map((value) => (value === null ? { kind: 'any' } : { kind: 'value', value })),
    };
  });
  const name = samples.find(Boolean)?.calls[0]?.name;
  if (!name || site === PROGRAMMERS) return undefined;
  if (/\w\([^()\n]*\b(?:\w*Node|NestedInteger|Iterator)\b|\bFunction\b/.test(text)) return OTHER_TYPES;
  return {
    callee: { kind: 'class', name },
    samples: samples.map((one) => (one?.calls[0]?.name === name ? one : undefined)),
  };
}

function readFunction(page: CallPage, sources: readonly Source[], given?: string): Reading | string {
  const first = page.examples.find(Boolean);
  if (!first) return NO_EXAMPLES;
  const name = given ?? (page.site === PROGRAMMERS ? 'solution' : undefined);
  const count = first.args.length;
  const found = findSignature(sources, { count, names: first.names, name });
  const isOpen = name !== undefined && !definesFunction(sources, name);
  const signature: Signature | undefined =
    found ?? (isOpen ? { name, args: first.args.map(() => undefined) } : undefined);
  if (!signature)
    return sources.length > 0 ? 'no solution has a function that fits the examples' : 'no solution names the function';
  const { args } = signature;
  // Older tables of Programmers print a string without its quotes, so "41" looks like a number.
  const isText =
    page.site === PROGRAMMERS &&
    (/문자열(?:을|로) (?:바꾸어 )?(?:return|리턴|반환)/.test(page.text) || sources.some(returnsText));
  const returns = signature.returns ?? (isText && first.result instanceof Numeral ? 'text' : undefined);
  // On Programmers every value is plain, whichever collection a solution declares.
  if (page.site !== PROGRAMMERS) {
    if ([...args, returns].includes('other')) return OTHER_TYPES;
    const needsTypes = /\blinked[- ]lists?\b|\bbinary (?:search )?trees?\b|\broot of\b|\bin[- ]place\b/i.test(
      page.text,
    );
    if (needsTypes && [...args, returns].includes(undefined)) return NO_TYPES;
  }
  const inPlace = returns === 'void' ? findChanged(first, page.text) : undefined;
  if (returns === 'void' && inPlace === undefined) return 'it is not certain which argument holds the answer';
  const fits = (example: Example): boolean =>
    example.args.length === count &&
    example.args.every((value, index) => holds(args[index], value)) &&
    holds(inPlace === undefined ? returns : args[inPlace], example.result);
  const samples = page.examples.map((example): Sample | undefined => {
    if (!example || !fits(example)) return undefined;
    return {
      calls: [{ name: signature.name, args: example.args }],
      expectations: [{ kind: 'value', value: example.result }],
    };
  });
  const types = {
    ...(args.some(isNode) && { args: args.map((kind) => (isNode(kind) ? kind : null)) }),
    ...(isNode(returns) && { returns }),
  };
  const keys = { types: Object.keys(types).length > 0 ? types : undefined, inPlace };
  return { callee: { kind: 'function', name: signature.name }, samples, signature, keys };
}

/** The argument that a function without a result changes: the only list, or the one that the statement names. */
function findChanged({ args, names }: Example, text: string): number | undefined {
  const lists = [...args.keys()].filter((index) => Array.isArray(args[index]));
  const named = /\b(?:stored inside|modify) (?:the array )?(\w+)/i.exec(text)?.[1];
  return lists.length === 1 ? lists[0] : lists.find((index) => named !== undefined && names[index] === named);
}

/** An example may name a node by its value, or leave out a string's quotes. Neither can be passed as it stands. */
function holds(kind: Kind | undefined, value: Value): boolean {
  if (kind === 'text') return typeof value === 'string';
  if (!isNode(kind)) return true;
  if (!Array.isArray(value)) return false;
  if (kind === 'ListNode[]') return value.every((list) => holds('ListNode', list));
  return value.every((item) => item instanceof Numeral || (kind === 'TreeNode' && item === null));
}

function isNode(kind: Kind | undefined): boolean {
  return kind?.includes('Node') ?? false;
}

function hasFraction(value: Value): boolean {
  return Array.isArray(value) ? value.some(hasFraction) : value instanceof Numeral && !value.isInteger;
}
