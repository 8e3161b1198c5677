// What a file of tests imports from 'vitest' or '@jest/globals', and finds as globals.
import * as runner from '@vitest/runner';
import { chai, expect } from './expect.ts';
import { createVi } from './vi.ts';

type Callable = (...args: unknown[]) => unknown;
type Adapter = (body: Callable, hasRow: boolean) => Callable;

const DESTRUCTURES = /^[^(=]*\(\s*\{/;
const { describe, test } = runner;

/** Jest gives a function with a spare parameter `done`, where vitest gives its context. Jest ignores what it returns. */
const asInJest: Adapter = (body, hasRow) => {
  if (!hasRow && DESTRUCTURES.test(String(body))) return body;
  const adapted: Callable = async (...given) => {
    const row = hasRow ? given : [];
    if (body.length <= row.length) return void (await body.apply({}, row));
    await new Promise<void>((resolve, reject) => {
      const done = (error?: unknown): void => (error ? reject(error) : resolve());
      Promise.resolve(body.apply({}, [...row, Object.assign(done, { fail: reject })])).catch(reject);
    });
  };
  // The runner reads a function's text to see which fixtures it asks for.
  return Object.assign(adapted, { toString: () => '() => {}' });
};

/** Wraps a chain such as `it.skip.each(rows)(name, body)`. It drops each timeout, since only the judge's limit counts. */
function adapt(chain: Callable, adapter: Adapter, owner?: unknown, hasRow = false): Callable {
  return new Proxy(chain, {
    get(target, key) {
      const link: unknown = Reflect.get(target, key === 'failing' ? 'fails' : key);
      if (typeof link !== 'function' || key in Function.prototype) return link;
      return adapt(link as Callable, adapter, target, key === 'each');
    },
    apply(target, _, args: unknown[]) {
      const at = args.findLastIndex((one) => typeof one === 'function');
      const declares = at >= 0 && !Array.isArray(args[0]);
      const adapted = args.map((one, index) => {
        if (index === at) return adapter(one as Callable, hasRow);
        if (index === 0) return hasRow && typeof one === 'string' ? one.replaceAll('%p', '%o') : one;
        if (typeof one === 'number') return 0;
        return typeof one === 'object' ? { ...one, timeout: 0 } : one;
      });
      const result = target.apply(owner, declares ? adapted : args);
      return typeof result === 'function' ? adapt(result as Callable, adapter, undefined, hasRow) : result;
    },
  });
}

export function createApi(isJest: boolean): object {
  const plain = (chain: unknown): Callable => adapt(chain as Callable, (body) => body);
  const running = isJest ? (chain: unknown): Callable => adapt(chain as Callable, asInJest) : plain;
  const vi = createVi();
  return Object.freeze({
    ...{ describe: plain(describe), suite: plain(describe), it: running(test), test: running(test) },
    ...{ xdescribe: plain(describe.skip), xit: running(test.skip), xtest: running(test.skip) },
    ...{ fdescribe: plain(describe.only), fit: running(test.only) },
    ...{ beforeAll: running(runner.beforeAll), afterAll: running(runner.afterAll) },
    ...{ beforeEach: running(runner.beforeEach), afterEach: running(runner.afterEach) },
    ...{ aroundAll: plain(runner.aroundAll), aroundEach: plain(runner.aroundEach) },
    ...{ onTestFailed: plain(runner.onTestFailed), onTestFinished: plain(runner.onTestFinished) },
    ...{ expect, chai, assert: chai.assert, vi, vitest: vi, jest: vi, expectTypeOf: () => anything, assertType() {} },
  });
}

/** An assertion about types does nothing when the tests run. */
const anything: unknown = new Proxy(() => anything, { get: (_, key) => (key === 'then' ? undefined : anything) });
