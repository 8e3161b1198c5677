// Makes the worker's globals like those of the judge's Node.
import type { BuiltIns } from '../../data.ts';
import { inspectCaught, refuse, withhold } from '../node/refuse.ts';
import { isJavaScript } from './dialect.ts';
import { evaluate } from './translate.ts';

/** These are alike in Node and in a browser, and reach nothing outside the worker. */
const SHARED = ['TextDecoder', 'TextEncoder', 'structuredClone', 'queueMicrotask', 'performance', 'atob', 'btoa'];

const MOST_ITEMS = 2 ** 26;
const MOST_BYTES = 2 ** 30;

type Holder = Record<string, unknown>;
type Compare = (a: unknown, b: unknown) => number;

export function replaceGlobals(node: BuiltIns, standIns: Readonly<Holder>): void {
  const { languageGlobals, nodeGlobals, members } = node;
  const holders = Object.entries(members).map(([path, names]) => ({ path, names, holder: findHolder(path) }));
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

  for (const { path, names, holder } of holders) {
    if (!holder) continue;
    // Firefox keeps an error's stack on the prototype.
    for (const name of Object.getOwnPropertyNames(holder))
      if (!names.includes(name) && name !== 'stack') Reflect.deleteProperty(holder, name);
    for (const name of names) if (!(name in holder)) withhold(holder, name, `${path}.${name}`);
  }
  watchRejections();
  watchPatterns(node);
  watchAllocations();
  if (!isV8) watchSorting();
}

function findHolder(path: string): Holder | undefined {
  try {
    const found = evaluate(path);
    return Object(found) === found ? found : undefined;
  } catch {
    return undefined;
  }
}

/** A pattern that is made from a string may be too new as well. */
function watchPatterns({ edition, version }: BuiltIns): void {
  // The parser makes patterns too.
  let isParsing = false;
  const check = (made: RegExp): RegExp => {
    if (isParsing || !(/\(\?[-ims<]/.test(made.source) || made.flags.includes('v'))) return made;
    isParsing = true;
    const isKnown = isJavaScript(`(${made})`, edition);
    isParsing = false;
    return isKnown ? made : refuse('newer', version);
  };
  globalThis.RegExp = new Proxy(RegExp, {
    construct: (native, args, target) => check(Reflect.construct(native, args, target)),
    apply: (native, self, args) => check(Reflect.apply(native, self, args)),
  });
}

/** Refuses one huge array before it takes the computer's memory. */
function watchAllocations(): void {
  const watch = (holder: object, method: string, isHuge: (self: Holder, first?: Holder) => boolean): void => {
    const native = Reflect.get(holder, method);
    Reflect.set(holder, method, function (this: Holder, ...args: Holder[]): unknown {
      return isHuge(this, args[0]) ? refuse('memory') : native.apply(this, args);
    });
  };
  watch(Array.prototype, 'fill', ({ length }) => Number(length) > MOST_ITEMS);
  watch(Array, 'from', (_, items) => Number(items?.length) > MOST_ITEMS);
  watch(Object.getPrototypeOf(Int8Array.prototype), 'fill', ({ byteLength }) => Number(byteLength) > MOST_BYTES);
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
