import { KINDS } from '../../model/messages/calls.ts';
/** A number as it was written, so that no digit of a large integer is lost. */
export class Numeral {
  constructor(readonly text: string) {}

  get isInteger(): boolean {
    return /^-?\d+$/.test(this.text);
  }
}

/** An argument or a result of a call: a JSON value, or one of the extra words of model/calls.ts. */
export type Value = null | undefined | boolean | string | Numeral | Value[] | Map<string, Value>;

/** The indexes and keys that lead to a value inside another. */
export type ValuePath = readonly (number | string)[];

/** Writes a value on one line. Without `space` it is the text of model/calls.ts, and with it the text for people. */
export function writeValue(value: Value, space = ''): string {
  // One list of parts is joined once. Joining at each level would copy a deep and large value again and again.
  const parts: string[] = [];
  const comma = `,${space}`;
  const write = (part: Value): void => {
    if (!Array.isArray(part) && !(part instanceof Map)) {
      parts.push(writeScalar(part));
      return;
    }
    parts.push(Array.isArray(part) ? '[' : '{');
    let separator = '';
    for (const [key, item] of part.entries()) {
      parts.push(typeof key === 'string' ? `${separator}${JSON.stringify(key)}:${space}` : separator);
      write(item);
      separator = comma;
    }
    parts.push(Array.isArray(part) ? ']' : '}');
  };
  write(value);
  return parts.join('');
}

function writeScalar(value: Value): string {
  if (value instanceof Numeral) return value.text;
  return typeof value === 'string' ? JSON.stringify(value) : String(value);
}

export function showValue(value: Value): string {
  return writeValue(value, ' ');
}

export function countValues(value: Value): number {
  let count = 1;
  if (Array.isArray(value) || value instanceof Map) for (const item of value.values()) count += countValues(item);
  return count;
}

export function nameKind(value: Value): string {
  if (Array.isArray(value)) return KINDS.list();
  if (value instanceof Map) return KINDS.map();
  if (value instanceof Numeral) return KINDS.number();
  if (typeof value === 'string') return KINDS.string();
  return typeof value === 'boolean' ? KINDS.boolean() : String(value);
}

/** Cuts a text for a message. */
export function shorten(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).replace(/[\ud800-\udbff]$/, '')}…` : text;
}
