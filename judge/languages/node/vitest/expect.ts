import {
  ASYMMETRIC_MATCHERS_OBJECT,
  addCustomEqualityTesters,
  ChaiStyleAssertions,
  chai,
  customMatchers,
  GLOBAL_EXPECT,
  getState,
  JestAsymmetricMatchers,
  JestChaiExpect,
  JestExtend,
  setState,
} from '@vitest/expect';
import { getCurrentTest } from '@vitest/runner';
import { escapePattern } from '../../../model/escape-pattern.ts';
import { refusing } from './vi.ts';

export { chai };

type Expect = Parameters<typeof getState>[0];
type Assertion = Chai.Assertion & Record<'withTest' | 'withContext', (given: unknown) => Assertion>;

const SNAPSHOTS = ['toMatch', 'toThrowErrorMatching'].flatMap((start) =>
  ['', 'Inline', 'File'].map((kind) => `${start}${kind}Snapshot`),
);

for (const plugin of [JestExtend, JestChaiExpect, ChaiStyleAssertions, JestAsymmetricMatchers]) chai.use(plugin);
for (const name of SNAPSHOTS) chai.Assertion.addMethod(name, refusing(name));

let calls = 0;
let wanted: number | 'some' | undefined;

function assertOn(value: unknown, message?: string): Assertion {
  calls += 1;
  const assertion = chai.expect(value, message) as Assertion;
  const test = getCurrentTest();
  return test ? assertion.withTest(test) : assertion;
}

const extend = (matchers: object): void => Reflect.get(chai.expect, 'extend')(expect, matchers);

export const expect = Object.assign(assertOn, chai.expect, Reflect.get(globalThis, ASYMMETRIC_MATCHERS_OBJECT), {
  extend,
  assert: chai.assert,
  addEqualityTesters: addCustomEqualityTesters,
  getState: () => getState(expect),
  setState: (state: object) => setState(state, expect),
  soft: (value: unknown, message?: string) => assertOn(value, message).withContext({ soft: true }),
  unreachable: (message = 'this line') => chai.assert.fail(`expected ${message} not to be reached`),
  poll: refusing('expect.poll'),
  addSnapshotSerializer: refusing('expect.addSnapshotSerializer'),
  assertions(count: number) {
    wanted = count;
  },
  hasAssertions() {
    wanted = 'some';
  },
}) as Expect;

Object.defineProperty(globalThis, GLOBAL_EXPECT, { value: expect });
setState({ assertionCalls: 0 }, expect);
extend(customMatchers);

export function startCounting(currentTestName: string): void {
  calls = 0;
  wanted = undefined;
  setState({ currentTestName }, expect);
}

/** Enforces `expect.assertions` and `expect.hasAssertions`. */
export function checkCount(): void {
  if (wanted === undefined || (wanted === 'some' ? calls > 0 : calls === wanted)) return;
  throw new chai.AssertionError(`expected ${wanted} assertions, but got ${calls}`);
}

/** Jest compares only the message of a thrown error with an expected error's, and finds '' in every message. */
export function matchThrownAsJest(): void {
  const loosen = (expected: unknown): unknown => {
    if (!(expected instanceof Error)) return expected === '' ? undefined : expected;
    return new RegExp(`^${escapePattern(expected.message)}$`);
  };
  for (const name of ['toThrow', 'toThrowError']) {
    const strict = Reflect.get(chai.Assertion.prototype, name);
    chai.Assertion.addMethod(name, function (this: unknown, expected: unknown) {
      return strict.call(this, loosen(expected));
    });
  }
}

/** Whether each of the usual matchers still refuses a wrong value. */
export function matchersFail(): boolean {
  const wrong = { toBe: 2, toEqual: 2, toStrictEqual: 2, toBeCloseTo: 2, toBeGreaterThan: 2, toBeFalsy: undefined };
  return Object.entries(wrong).every(([matcher, expected]) => {
    try {
      const assertion = assertOn(1);
      Reflect.get(assertion, matcher).call(assertion, expected);
      return false;
    } catch {
      return true;
    }
  });
}
