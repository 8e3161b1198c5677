import type { Callee } from '../../../model/problem.ts';
import { encodeMessage, quote } from './encode.ts';
import { findMember, findNamed, type Holder, isHolder, readOrSkip, type TopLevel } from './names.ts';

const { apply, construct } = Reflect;
const { create, getOwnPropertyDescriptor } = Object;
const { toString: sourceOf } = Function.prototype;
const LISTED_NAMES = 20;

export interface LoadedSolution {
  /** The entry's `module.exports`, or its namespace. */
  readonly exported: unknown;
  readonly topLevel: TopLevel;
}

type Call = (args: readonly unknown[]) => unknown;
/** A call that can be made, or the reason why it cannot. */
export type Found = Call | string;

type Callable = (...args: unknown[]) => unknown;

/** Finds the function or class for `count` arguments. It throws if the constructor of a class `Solution` does. */
export function findCallee({ kind, name }: Callee, { exported, topLevel }: LoadedSolution, count: number): Found {
  const byDefault = isHolder(exported) ? (readOrSkip(() => exported.default) ?? exported) : undefined;
  const scopes = [exported, byDefault, valuesOf(topLevel)];
  const fits = (value: unknown): value is Callable =>
    typeof value === 'function' && (kind === 'class' || !isClass(value));
  const callOf = (value: Callable, self: unknown): Call =>
    kind === 'class' && value.prototype ? (args) => construct(value, args) : (args) => apply(value, self, args);
  const namedIn = (holder: unknown): Callable | undefined => {
    const key = findNamed(holder, name, (member) => fits(memberOf(holder, member)));
    return key === undefined ? undefined : (memberOf(holder, key) as Callable);
  };
  const findIn = (holder: unknown): Call | undefined => {
    const value = namedIn(holder);
    return value && callOf(value, holder);
  };

  let wrapper: unknown;
  for (let index = 0; index < scopes.length; index += 1) wrapper ??= memberOf(scopes[index], 'Solution');
  if (isClass(byDefault) && kind === 'function') wrapper ??= byDefault;
  const declared = kind === 'function' ? (namedIn(wrapper) ?? namedIn(memberOf(wrapper, 'prototype'))) : undefined;
  for (let index = 0; index < scopes.length; index += 1) {
    const plain = namedIn(scopes[index]);
    // Beside a method of `Solution`, a function of the same name is its helper, unless only that takes the arguments.
    if (plain && (!declared || (declared.length !== count && plain.length === count)))
      return callOf(plain, scopes[index]);
  }
  const isConstructor = typeof wrapper === 'function' && wrapper.prototype !== undefined;
  const method = findIn(wrapper) ?? (isConstructor ? findIn(construct(wrapper as Callable, [])) : undefined);
  if (method) return method;
  if (fits(byDefault)) return callOf(byDefault, undefined);

  const holders = [scopes[0], scopes[1], scopes[2], wrapper, memberOf(wrapper, 'prototype')];
  const found = listMembers(holders, (holder, member) => typeof memberOf(holder, member) === 'function');
  const others = found
    ? encodeMessage('refusal.solutionHas', `"names":${quote(found)}`)
    : encodeMessage('refusal.hasNothing');
  return encodeMessage(
    kind === 'class' ? 'refusal.noClass' : 'refusal.noFunction',
    `"name":${quote(name)},"found":${others}`,
  );
}

/** Finds a method, or else a getter or a property, which answers a step that has no arguments. */
export function findStep(instance: unknown, name: string, args: readonly unknown[]): Found {
  const owner = memberOf(instance, 'constructor');
  const findIn = (holder: unknown): string | undefined => findNamed(holder, name, () => true);
  // The test with `in` spares most steps a search through all members.
  const isExact = isHolder(instance) && name in instance && !(name in {});
  const own = isExact ? name : findIn(instance);
  const key = own ?? (isClass(owner) ? findIn(owner) : undefined);
  if (key === undefined) {
    const found = listMembers([instance], (_, member) => !/^\d/.test(member));
    const others = found
      ? encodeMessage('refusal.has', `"names":${quote(found)}`)
      : encodeMessage('refusal.hasNoMethods');
    return encodeMessage('refusal.noMethod', `"name":${quote(name)},"found":${others}`);
  }
  const holder = (own === undefined ? owner : instance) as Holder;
  if (args.length > 0 && typeof memberOf(holder, key) !== 'function') {
    return encodeMessage('refusal.property', `"name":${quote(key)}`);
  }
  return () => {
    const member = holder[key];
    return typeof member === 'function' ? apply(member, holder, args) : member;
  };
}

function isClass(value: unknown): boolean {
  return typeof value === 'function' && /^class\b/.test(apply(sourceOf, value, []));
}

function memberOf(holder: unknown, name: string): unknown {
  return isHolder(holder) ? readOrSkip(() => holder[name]) : undefined;
}

function valuesOf(topLevel: TopLevel): Holder {
  const values: Holder = create(null);
  for (const name in topLevel) {
    if (getOwnPropertyDescriptor(topLevel, name)) values[name] = readOrSkip(topLevel[name] as () => unknown);
  }
  return values;
}

function listMembers(holders: readonly unknown[], test: (holder: unknown, name: string) => boolean): string {
  const seen: Record<string, boolean> = create(null);
  let list = '';
  let count = 0;
  for (let index = 0; index < holders.length; index += 1) {
    findMember(holders[index], (name) => {
      if (seen[name] || count > LISTED_NAMES || !test(holders[index], name)) return false;
      seen[name] = true;
      list += `${count > 0 ? ', ' : ''}${count < LISTED_NAMES ? name : '…'}`;
      count += 1;
      return false;
    });
  }
  return list;
}
