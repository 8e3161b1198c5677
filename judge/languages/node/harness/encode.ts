import type { Holder } from './names.ts';

const { apply } = Reflect;
const { create, keys } = Object;
const { isArray } = Array;
const { isView } = ArrayBuffer;
const { isInteger, isSafeInteger } = Number;
const { join } = Array.prototype;
const { forEach: forEachEntry } = Map.prototype;
const { toString: tagOf } = Object.prototype;
const toBigInt = BigInt;
const NativeMap = Map;

/** Quotes a string. Unlike an object, a string has no `toJSON` that a solution could change. */
export const quote: (text: string) => string = JSON.stringify;

const MAX_DEPTH = 1000;
/** Joining this many pieces at a time keeps the memory for a large value close to the size of its text. */
const PIECES_PER_CHUNK = 4096;

/** The value is no JSON value. */
export class Invalid {
  readonly reason: string;
  constructor(id: string, name?: string, value?: string | number) {
    this.reason = encodeMessage(id, name === undefined ? '' : `"${name}":${quote(`${value}`)}`);
  }
}

/** Writes a message of messages/harnesses.ts. `values` is the inside of a JSON object. */
export function encodeMessage(id: string, values = ''): string {
  return `{"id":"${id}","values":{${values}}}`;
}

/** Gives the output line for a returned value, as model/calls.ts describes it. */
export function encodeValue(returned: unknown, convert = (value: unknown): unknown => value): string {
  const ancestors: object[] = [];
  const pieces: string[] = [];
  let text = '';

  function add(piece: string): void {
    pieces[pieces.length] = piece;
    if (pieces.length < PIECES_PER_CHUNK) return;
    text += apply(join, pieces, ['']);
    pieces.length = 0;
  }

  function addValue(value: unknown, depth: number): void {
    if (typeof value !== 'object' || value === null) {
      add(encodePrimitive(value));
      return;
    }
    const isList = isArray(value) || (isView(value) && 'length' in value);
    for (let level = 0; level < depth; level += 1) {
      if (ancestors[level] === value)
        throw isList ? new Invalid('unusable.cyclic', 'type', 'list') : new Invalid('unusable.cyclicObject');
    }
    if (depth >= MAX_DEPTH) throw new Invalid('unusable.tooDeep', 'depth', MAX_DEPTH);
    ancestors[depth] = value;
    if (isList) addList(value as ArrayLike<unknown>, depth + 1);
    else addMap(entriesOf(value), depth + 1);
  }

  function addList(list: ArrayLike<unknown>, depth: number): void {
    add('[');
    for (let index = 0; index < list.length; index += 1) {
      if (index > 0) add(',');
      addValue(list[index], depth);
    }
    add(']');
  }

  function addMap(map: Holder, depth: number): void {
    const names = keys(map);
    add('{');
    for (let index = 0; index < names.length; index += 1) {
      const name = names[index] as string;
      add(`${index > 0 ? ',' : ''}${quote(name)}:`);
      addValue(map[name], depth);
    }
    add('}');
  }

  try {
    addValue(convert(returned), 0);
    return text + apply(join, pieces, ['']);
  } catch (error) {
    return error instanceof Invalid ? `invalid ${error.reason}` : encodeInvalid('unusable.unreadable');
  }
}

export function encodeInvalid(id: string): string {
  return `invalid ${encodeMessage(id)}`;
}

function encodePrimitive(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'function' || typeof value === 'symbol') throw new Invalid('unusable.a', 'type', typeof value);
  // JavaScript prints 2 ** 60 with its last digits rounded.
  return isInteger(value) && !isSafeInteger(value) ? `${toBigInt(value as number)}` : `${value}`;
}

function entriesOf(value: object): Holder {
  if (value instanceof NativeMap) return entriesOfMap(value);
  const tag = apply(tagOf, value, []).slice('[object '.length, -1);
  if (tag !== 'Object') throw new Invalid(/^[AEIO]/.test(tag) ? 'unusable.an' : 'unusable.a', 'type', tag);
  return value as Holder;
}

function entriesOfMap(map: Map<unknown, unknown>): Holder {
  // With no prototype, `__proto__` is a key like any other.
  const entries: Holder = create(null);
  const addEntry = (value: unknown, key: unknown): void => {
    if (typeof key !== 'string' && typeof key !== 'number' && typeof key !== 'bigint') {
      throw new Invalid('unusable.mapKey');
    }
    const name = typeof key === 'string' ? key : encodePrimitive(key);
    if (name in entries) throw new Invalid('unusable.mapKeyTwice');
    entries[name] = value;
  };
  apply(forEachEntry, map, [addEntry]);
  return entries;
}
