import { KINDS } from '../../messages/calls.ts';
import type { Message } from '../../messages/message.ts';
import { verbatim } from '../../messages/message.ts';
/** A number as it was written, so that no digit of a large integer is lost. */
export class Numeral {
  constructor(readonly text: string) {}

  get isInteger(): boolean {
    return /^-?\d+$/.test(this.text);
  }
}

/** A list that reaches Python as a tuple. */
export class Tuple extends Array<Value> {}

/** A `literal` key is a number, a boolean or null. A `text` key only looks like one. */
export type KeyType = 'literal' | 'text';

/** A map that knows the types of some keys. Any other key is as in JSON, where "1" may stand for 1. */
export class TypedMap extends Map<string, Value> {
  constructor(
    entries: Iterable<readonly [string, Value]> = [],
    readonly keyTypes = new Map<string, KeyType>(),
  ) {
    super(entries);
  }
}

/** An argument or a result of a call: a JSON value, or one of the additions of model/calls.ts. */
export type Value = null | undefined | boolean | string | Numeral | Value[] | Map<string, Value>;

/** The indexes and keys that lead to a value inside another. */
export type ValuePath = readonly (number | string)[];

/** `call` is the text of model/calls.ts, and `shown` is for people. */
type Notation = 'call' | 'json' | 'yaml' | 'shown';

const TUPLE_BRACKETS = { call: ['(', ')'], json: ['[', ']'], yaml: ['!tuple [', ']'], shown: ['(', ')'] } as const;

/** Writes a value on one line. */
export function writeValue(value: Value, notation: Notation = 'call'): string {
  // One list of parts is joined once. Joining at each level would copy a deep and large value again and again.
  const parts: string[] = [];
  const space = notation === 'call' || notation === 'json' ? '' : ' ';
  const comma = `,${space}`;
  const write = (part: Value): void => {
    if (!Array.isArray(part) && !(part instanceof Map)) {
      parts.push(writeScalar(part));
      return;
    }
    const brackets = part instanceof Tuple ? TUPLE_BRACKETS[notation] : Array.isArray(part) ? '[]' : '{}';
    parts.push(brackets[0]);
    let separator = '';
    for (const [key, item] of part.entries()) {
      parts.push(typeof key === 'string' ? `${separator}${writeKey(part, key, notation)}:${space}` : separator);
      write(item);
      separator = comma;
    }
    if (notation === 'shown' && part instanceof Tuple && part.length === 1) parts.push(',');
    parts.push(brackets[1] as string);
  };
  write(value);
  return parts.join('');
}

export function writeKey(map: Value, key: string, notation: Notation): string {
  const type = notation === 'json' ? undefined : keyTypeOf(map, key);
  if (type === 'literal') return key;
  return type === 'text' && notation !== 'shown' ? `'${key}'` : JSON.stringify(key);
}

export function keyTypeOf(map: unknown, key: string): KeyType | undefined {
  return map instanceof TypedMap ? map.keyTypes.get(key) : undefined;
}

/** Makes a map of these entries, whose keys have the types that they have in `model`. */
export function mapLike(model: Value, entries: Iterable<readonly [string, Value]>): Map<string, Value> {
  return model instanceof TypedMap ? new TypedMap(entries, model.keyTypes) : new Map(entries);
}

function writeScalar(value: Value): string {
  if (value instanceof Numeral) return value.text;
  return typeof value === 'string' ? JSON.stringify(value) : String(value);
}

export function showValue(value: Value): string {
  return writeValue(value, 'shown');
}

export function countValues(value: Value): number {
  let count = 1;
  if (Array.isArray(value) || value instanceof Map) for (const item of value.values()) count += countValues(item);
  return count;
}

export function nameKind(value: Value): Message {
  if (Array.isArray(value)) return KINDS.list();
  if (value instanceof Map) return KINDS.map();
  if (value instanceof Numeral) return KINDS.number();
  if (typeof value === 'string') return KINDS.string();
  return typeof value === 'boolean' ? KINDS.boolean() : verbatim(String(value));
}

/** Cuts a text for a message. */
export function shorten(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).replace(/[\ud800-\udbff]$/, '')}…` : text;
}
