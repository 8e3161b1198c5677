import { isUtf8 } from 'node:buffer';
import type { Entry } from 'yauzl';
import { decodeText } from '../text.ts';

export const CLIMBS_OUT = 'has a path that climbs out of the archive';

const UNICODE_PATH_FIELD = 0x7075;
const LONGEST_PATH = 1024;

/** Decodes an entry's path. `declared` is CP437 unless it is marked as Unicode, but many programs omit that mark. */
export function pathOfEntry({ fileNameRaw, extraFields }: Entry, declared: string): string {
  const isSpelledOut = extraFields.some(({ id }) => id === UNICODE_PATH_FIELD);
  return normalizePath(isSpelledOut ? declared : (evidentName(fileNameRaw) ?? declared));
}

export function normalizePath(name: string): string {
  return name.replace(/[\\/]+/g, '/').replace(/(?<=^|\/)\.(\/|$)/g, '');
}

export function climbsOut(path: string): boolean {
  return /^\/|^[a-z]:\/|(^|\/)\.\.(\/|$)/i.test(path);
}

export function findPathFault(path: string): string | undefined {
  if (climbsOut(path)) return CLIMBS_OUT;
  return path.includes('\0') || path.length > LONGEST_PATH ? 'has a name that no file can have' : undefined;
}

/** A name may be 64 KB long. It is cut, because it would slow every pattern that reads names. */
export function shortened(path: string): string {
  return path.length > LONGEST_PATH ? `${path.slice(0, LONGEST_PATH)}…` : path;
}

function evidentName(raw: Buffer): string | undefined {
  if (isUtf8(raw)) return raw.toString();
  const text = decodeText(raw);
  return /[ㄱ-ㅣ가-힣]/.test(text) ? text : undefined;
}
