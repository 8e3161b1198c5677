import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

type ByteOrder = 'utf-16le' | 'utf-16be';
/** The code pages to choose from, each with its weight. The first is the default. */
type CodePages = Readonly<Record<string, number>>;

const SAMPLE_BYTES = 4096;
const SAMPLE_WORDS = 500;
/** The code pages that Windows saves text in. A rare one has a low weight, so a word or two do not decide for it. */
const TEXT_CODE_PAGES: CodePages = {
  ...{ 'windows-1252': 1, cp949: 1, gb18030: 1, cp932: 1, 'windows-1251': 1, big5: 0.5 },
  ...{ 'windows-1250': 0.4, 'windows-1253': 0.5, 'windows-1254': 0.4, 'windows-1255': 0.5, 'windows-1256': 0.5 },
};
/** The code pages of Cyrillic, Greek, Hebrew and Arabic. */
const ALPHABETS = /125[1356]|866/;
/** Bytes that read as common Hangul alone. Chinese text seldom does, but the detector's figures for the two are close. */
const COMMON_HANGUL = /^(?:[ -~]|[\xa1-\xc8][\xa1-\xfe])*$/;
/** The syllables of Korean names and plain words, in NFD. A Chinese word that is read as Korean seldom has only these. */
const PLAIN_HANGUL =
  /^(?:[ -~]|[\u1100\u1102\u1103\u1105-\u1107\u1109\u110b\u110c\u110e-\u1112](?:[\u1166\u1168]|[\u1161-\u1163\u1165\u1167\u1169\u116a\u116c-\u116f\u1171-\u1175][\u11a8\u11ab\u11af\u11b7\u11b8\u11bc]?)|\u1101\u1173\u11c0)+$/;
const ONE_SYLLABLE = /^[ -~]*([가-힣])(?![a-z])(?:[ -~]|\1)*$/;
const HANGUL_WEIGHTS: CodePages = { cp949: 2, big5: 0 };

// The two libraries are loaded on use, because their tables would slow every start.
const load = (name: string) => createRequire(import.meta.url)(name);
const decode: typeof import('iconv-lite').decode = (bytes, codePage) => load('iconv-lite').decode(bytes, codePage);

/** Decodes UTF-8, UTF-16, or else the likeliest code page. It removes a BOM and keeps the line ends. */
export function decodeText(bytes: Buffer): string {
  const order = byteOrderOf(bytes);
  if (order) return new TextDecoder(order).decode(bytes);
  if (hasUtf8Mark(bytes)) return bytes.toString('utf8', 3);
  return isUtf8(bytes) ? bytes.toString('utf8') : decodeCodePage(bytes);
}

/** Encodes a file's new text as its `old` bytes are. Where that would not read back, it gives UTF-8 with a BOM. */
export function encodeLike(old: Buffer, text: string): Buffer {
  const order = byteOrderOf(old);
  const encoding = order ?? (hasUtf8Mark(old) || isUtf8(old) ? 'utf8' : codePageOf(old));
  const addBOM = hasUtf8Mark(old) || markedByteOrder(old) !== undefined;
  const bytes: Buffer = load('iconv-lite').encode(text, encoding, { addBOM });
  return decodeText(bytes) === text ? bytes : Buffer.from(`\ufeff${text}`);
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

export function decodeCodePage(bytes: Buffer, codePages = TEXT_CODE_PAGES): string {
  return decode(bytes, codePageOf(bytes, codePages));
}

/** The likeliest code page of bytes that are not Unicode. */
export function codePageOf(bytes: Buffer, codePages = TEXT_CODE_PAGES): string {
  // Only the words with other letters are shown to the detector. It would take the ASCII around them for English.
  const words: string[] = [];
  for (const [word] of bytes.toString('latin1').matchAll(/[0-9@-~\x80-\xff]+/g)) {
    if (/[\x80-\xff]/.test(word) && words.push(word) >= SAMPLE_WORDS) break;
  }
  const sample = words.join(' ').slice(0, 2 * SAMPLE_BYTES);
  const korean = decode(Buffer.from(sample, 'latin1'), 'cp949');
  const mayBeHangul = COMMON_HANGUL.test(sample);
  const { locale } = new Intl.DateTimeFormat().resolvedOptions();
  // A word or two are too few for the detector. Their syllables decide, and the machine's language breaks a tie.
  const isPlain = ONE_SYLLABLE.test(korean) || PLAIN_HANGUL.test(korean.normalize('NFD')) || locale.startsWith('ko');
  if (mayBeHangul && isPlain && /[가-힣]/.test(korean) && !locale.startsWith('zh')) return 'cp949';
  const weights = { ...codePages, ...(mayBeHangul ? HANGUL_WEIGHTS : { cp949: 0.5 }) };
  // One accented letter among ASCII ones is never a letter of another alphabet.
  const names = Object.keys(codePages).filter((name) => !ALPHABETS.test(name) || /[\x80-\xff]{3}/.test(sample));
  const { detectAll }: typeof import('jschardet') = load('jschardet');
  // The detector prints a warning if it may not fall back on windows-1252.
  const detectEncodings = [...names, 'windows-1252'];
  const guesses = detectAll(Buffer.from(sample, 'latin1'), { detectEncodings, minimumThreshold: 0 });
  const scoreOf = (name: string): number =>
    (guesses.find(({ encoding }) => encoding?.toLowerCase() === name)?.confidence ?? 0) * (weights[name] ?? 0);
  return names.reduce((best, name) => (scoreOf(name) > scoreOf(best) ? name : best));
}

/** Returns the UTF-8 text of a file, or undefined if the file cannot be read. */
export function readOptional(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return undefined;
  }
}
