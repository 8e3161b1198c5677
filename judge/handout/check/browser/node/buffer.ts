// The part of Node's Buffer that the checkers and most solutions use.
import { refuse, withhold } from './refuse.ts';

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const decodeBase64 = atob.bind(globalThis);

export function isUtf8(encoding: unknown): boolean {
  return encoding === undefined || /^utf-?8$/i.test(String(encoding));
}

function encode(text: string, encoding?: string): Uint8Array {
  if (isUtf8(encoding)) return encoder.encode(text);
  if (encoding === 'base64') return encode(decodeBase64(text), 'latin1');
  if (!/^(latin1|binary|ascii)$/.test(`${encoding}`)) refuse('feature', `Buffer (${encoding})`);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

export class Bytes extends Uint8Array {
  override toString(encoding?: string, start = 0, end = this.length): string {
    const bytes = this.subarray(Math.max(0, start), Math.max(0, end));
    if (isUtf8(encoding)) return decoder.decode(bytes);
    if (!/^(latin1|binary|ascii)$/.test(`${encoding}`)) refuse('feature', `Buffer (${encoding})`);
    const mask = encoding === 'ascii' ? 0x7f : 0xff;
    let text = '';
    for (const byte of bytes) text += String.fromCharCode(byte & mask);
    return text;
  }

  /** A buffer's slice shares its memory. */
  override slice(start?: number, end?: number): Bytes {
    return this.subarray(start, end) as Bytes;
  }

  override indexOf(value: number, from?: number): number {
    return super.indexOf(onlyByte(value, 'indexOf'), from);
  }

  override lastIndexOf(value: number, from = this.length): number {
    return super.lastIndexOf(onlyByte(value, 'lastIndexOf'), from);
  }

  override includes(value: number, from?: number): boolean {
    return this.indexOf(value, from) >= 0;
  }

  override fill(value: number, start?: number, end?: number): this {
    return super.fill(onlyByte(value, 'fill'), start, end);
  }

  compare(other: Uint8Array, otherStart = 0, otherEnd = other.length, start = 0, end = this.length): number {
    for (let index = 0; index < Math.min(end - start, otherEnd - otherStart); index++) {
      const difference = (this[start + index] as number) - (other[otherStart + index] as number);
      if (difference !== 0) return Math.sign(difference);
    }
    return Math.sign(end - start - (otherEnd - otherStart));
  }

  equals(other: Uint8Array): boolean {
    return this.compare(other) === 0;
  }

  copy(target: Uint8Array, targetStart = 0, start = 0, end = this.length): number {
    const bytes = this.subarray(start, Math.min(end, start + target.length - targetStart));
    target.set(bytes, targetStart);
    return bytes.length;
  }

  write(text: string, offset = 0, ...rest: unknown[]): number {
    if (typeof offset !== 'number' || rest.length > 0) refuse('feature', 'Buffer.write(text, offset, length)');
    return encoder.encodeInto(text, this.subarray(offset)).written;
  }
}

function onlyByte(value: unknown, method: string): number {
  return typeof value === 'number' ? value : refuse('feature', `Buffer.${method}(${typeof value})`);
}

const sizes = ['8', ...['16', '32', ''].flatMap((bits) => [`${bits}LE`, `${bits}BE`])];
const numberTypes = [
  ...['Int', 'UInt', 'Uint'].flatMap((type) => sizes.map((size) => type + size)),
  ...['Float', 'Double', 'BigInt64', 'BigUInt64', 'BigUint64'].flatMap((type) => [`${type}LE`, `${type}BE`]),
];
const lacking = [
  ...numberTypes.flatMap((type) => [`read${type}`, `write${type}`]),
  ...['utf8', 'latin1', 'ascii'].flatMap((encoding) => [`${encoding}Slice`, `${encoding}Write`]),
  ...['toJSON', 'swap16', 'swap32', 'swap64'],
];
for (const name of lacking) withhold(Bytes.prototype, name, `Buffer.${name}`);

export function toBytes(value: string | ArrayLike<number> | ArrayBuffer, ...rest: unknown[]): Bytes {
  if (typeof value === 'string') return new Bytes(encode(value, rest[0] as string | undefined));
  if (typeof value !== 'object') throw new TypeError('The first argument must be a string, a Buffer or an array.');
  return value instanceof ArrayBuffer ? new Bytes(value, ...(rest as number[])) : new Bytes(value);
}

export function concat(
  parts: readonly Uint8Array[],
  length = parts.reduce((sum, part) => sum + part.length, 0),
): Bytes {
  const whole = new Bytes(length);
  let offset = 0;
  for (const part of parts) {
    if (!(part instanceof Uint8Array)) throw new TypeError('Each item of the list must be a Buffer or a Uint8Array.');
    whole.set(part.subarray(0, length - offset), offset);
    offset = Math.min(length, offset + part.length);
  }
  return whole;
}

function construct(): never {
  return refuse('feature', 'new Buffer()');
}
construct.prototype = Bytes.prototype;

export const PageBuffer = Object.assign(construct, {
  from: toBytes,
  concat,
  alloc: (size: number, value = 0): Bytes => new Bytes(size).fill(value),
  allocUnsafe: (size: number): Bytes => new Bytes(size),
  isBuffer: (value: unknown): boolean => value instanceof Bytes,
  byteLength: (value: string, encoding?: string): number => toBytes(value, encoding).length,
});
