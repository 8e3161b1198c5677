// A solution may replace built-ins such as JSON or the methods of arrays. So the code in this folder that runs after a
// solution has loaded uses only plain loops, and functions that it took beforehand.
const { getOwnPropertyNames, getPrototypeOf } = Object;
const SHARED_PROTOTYPES = [Object.prototype, Function.prototype];

/** Reads each top-level name of the entry. A reader throws if its name has no value, as with a type. */
export type TopLevel = Readonly<Record<string, () => unknown>>;

/** The global in which the entry leaves its `TopLevel`. */
export const TOP_LEVEL = 'judgeTopLevel';

export type Holder = Record<string, unknown>;

/** Gives `keepEven` and `keep_even` one spelling. A leading underscore stays, because it marks a private name. */
export function plainName(name: string): string {
  return name.replace(/(?!^)_/g, '').toLowerCase();
}

export function isHolder(value: unknown): value is Holder {
  return typeof value === 'function' || (typeof value === 'object' && value !== null);
}

export function readOrSkip(read: () => unknown): unknown {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Finds the first own or inherited member that passes the test. What every object inherits does not count. */
export function findMember(holder: unknown, test: (name: string) => boolean): string | undefined {
  for (let owner = holder; isHolder(owner); owner = getPrototypeOf(owner)) {
    if (owner === SHARED_PROTOTYPES[0] || owner === SHARED_PROTOTYPES[1]) break;
    const names = getOwnPropertyNames(owner);
    for (let index = 0; index < names.length; index += 1) {
      const name = names[index] as string;
      const isBuiltIn = typeof owner === 'function' && /^(length|name|prototype|arguments|caller)$/.test(name);
      if (!isBuiltIn && name !== 'constructor' && test(name)) return name;
    }
  }
  return undefined;
}

/** Finds a member in either spelling, and prefers the exact one. */
export function findNamed(holder: unknown, wanted: string, fits: (name: string) => boolean): string | undefined {
  return (
    findMember(holder, (name) => name === wanted && fits(name)) ??
    findMember(holder, (name) => plainName(name) === plainName(wanted) && fits(name))
  );
}
