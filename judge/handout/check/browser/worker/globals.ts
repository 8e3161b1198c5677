// Makes the worker's globals like those of the judge's Node.
import type { BuiltIns } from '../../data.ts';
import { inspectCaught, refuse, withhold } from '../node/refuse.ts';

/** These are alike in Node and in a browser, and reach nothing outside the worker. */
const SHARED = ['TextDecoder', 'TextEncoder', 'structuredClone', 'queueMicrotask', 'performance', 'atob', 'btoa'];

type Holder = Record<string, unknown>;
type Compare = (a: unknown, b: unknown) => number;

export function replaceGlobals({ languageGlobals, nodeGlobals, members }: BuiltIns, standIns: Readonly<Holder>): void {
  const scope = globalThis as Holder;
  const isV8 = /^Error\n {4}at /.test(new Error().stack ?? '');
  const shared = SHARED.map((name) => [name, typeof scope[name] === 'function' ? scope[name] : performance] as const);
  // This removes every way out of the worker, such as fetch, importScripts, indexedDB and postMessage.
  for (let holder = scope; holder !== Object.prototype; holder = Object.getPrototypeOf(holder)) {
    for (const name of Object.getOwnPropertyNames(holder)) {
      if (!languageGlobals.includes(name)) Reflect.deleteProperty(holder, name);
    }
  }
  Object.assign(scope, Object.fromEntries(shared), standIns);
  // Outside an async function, `await (x)` is read as the call of a global.
  for (const name of [...nodeGlobals, 'await']) if (!(name in scope)) withhold(scope, name, name);

  for (const [path, names] of Object.entries(members)) {
    const holder = path.split('.').reduce((outer, key) => outer[key] as Holder, scope);
    if (!holder) continue;
    for (const name of Object.getOwnPropertyNames(holder))
      if (!names.includes(name)) Reflect.deleteProperty(holder, name);
    for (const name of names) if (!(name in holder)) withhold(holder, name, `${path}.${name}`);
  }
  watchRejections();
  if (!isV8) watchSorting();
}

function watchRejections(): void {
  const native = Promise.prototype.catch;
  Promise.prototype.catch = function (this: Promise<unknown>, handle) {
    if (typeof handle !== 'function') return native.call(this, handle);
    return native.call(this, (thrown) => {
      inspectCaught(thrown);
      return handle(thrown);
    });
  } as typeof native;
}

/** Each engine sorts in its own way with a function such as `(a, b) => a > b`. Firefox hides that mistake. */
function watchSorting(): void {
  for (const method of ['sort', 'toSorted']) {
    const native = Reflect.get(Array.prototype, method);
    if (!native) continue;
    Reflect.set(Array.prototype, method, function (this: unknown[], compare?: Compare): unknown[] {
      const sorted: unknown[] = native.call(this, compare);
      for (let index = 1; compare && index < sorted.length && sorted[index] !== undefined; index++) {
        const earlier = sorted[index - 1];
        const later = sorted[index];
        const signOf = (a: unknown, b: unknown): number => Math.sign(Number(compare(a, b))) || 0;
        if (earlier !== later && signOf(earlier, later) !== -signOf(later, earlier)) refuse('sort');
      }
      return sorted;
    });
  }
}
