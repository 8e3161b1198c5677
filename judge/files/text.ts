import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

type ByteOrder = 'utf-16le' | 'utf-16be';

const SAMPLE_BYTES = 4096;
const REPLACEMENT = '\ufffd';

/** Decodes UTF-8, UTF-16, CP949, or else windows-1252. It removes a BOM and keeps the line ends. */
export function decodeText(bytes: Buffer): string {
  const order = byteOrderOf(bytes);
  if (order) return new TextDecoder(order).decode(bytes);
  if (hasUtf8Mark(bytes)) return bytes.toString('utf8', 3);
  return isUtf8(bytes) ? bytes.toString('utf8') : decodeLegacy(bytes);
}

export function hasUtf8Mark(bytes: Buffer): boolean {
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
}

/** The kind of UTF-16 that these bytes are in, with or without a BOM, if any. */
export function byteOrderOf(bytes: Buffer): ByteOrder | undefined {
  return markedByteOrder(bytes) ?? evidentByteOrder(bytes);
}

/** The kind of UTF-16 that a BOM announces, if there is one. */
export function markedByteOrder(bytes: Buffer): ByteOrder | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  return undefined;
}

/** In UTF-16, every ASCII character has a zero byte, always on the same side. */
function evidentByteOrder(bytes: Buffer): ByteOrder | undefined {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  if (bytes.length % 2 !== 0 || !sample.includes(0)) return undefined;
  const units = sample.length / 2;
  const even = sample.filter((byte, index) => byte === 0 && index % 2 === 0).length;
  const odd = sample.filter((byte, index) => byte === 0 && index % 2 === 1).length;
  if (odd > units / 5 && odd > 4 * even) return 'utf-16le';
  if (even > units / 5 && even > 4 * odd) return 'utf-16be';
  return undefined;
}

function decodeLegacy(bytes: Buffer): string {
  // iconv-lite is loaded only here, because its tables would slow every start.
  const iconv: typeof import('iconv-lite') = createRequire(import.meta.url)('iconv-lite');
  const korean = iconv.decode(bytes, 'cp949');
  if (korean.includes(REPLACEMENT)) return iconv.decode(bytes, 'windows-1252');
  // An accent before a letter, as in "Émile", is also valid CP949, but gives a rare syllable, outside KS X 1001.
  const pairs = bytes.toString('latin1').match(/[\x80-\xff][\s\S]/g) ?? [];
  const common = pairs.filter((pair) => /^[\xa1-\xc8][\xa1-\xfe]$/.test(pair)).length;
  return common * 2 >= pairs.length && /[ㄱ-ㅣ가-힣]/.test(korean) ? korean : iconv.decode(bytes, 'windows-1252');
}

/** Returns the UTF-8 text of a file, or undefined if the file cannot be read. */
export function readOptional(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return undefined;
  }
}
