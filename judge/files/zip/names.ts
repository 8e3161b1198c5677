import { isUtf8 } from 'node:buffer';
import type { Entry } from 'yauzl';
import { decodeText } from '../text.ts';

export const CLIMBS_OUT = 'has a path that climbs out of the archive';

const UNICODE_PATH_FIELD = 0x7075;

/** Decodes an entry's path. `declared` is CP437 unless it is marked as Unicode, but many programs omit that mark. */
export function pathOfEntry({ fileNameRaw, extraFields }: Entry, declared: string): string {
  const isSpelledOut = extraFields.some(({ id }) => id === UNICODE_PATH_FIELD);
  const name = isSpelledOut ? declared : (evidentName(fileNameRaw) ?? declared);
  return name.replace(/[\\/]+/g, '/').replace(/(?<=^|\/)\.(\/|$)/g, '');
}

export function climbsOut(path: string): boolean {
  return /^\/|^[a-z]:\/|(^|\/)\.\.(\/|$)/i.test(path);
}

function evidentName(raw: Buffer): string | undefined {
  if (isUtf8(raw)) return raw.toString();
  const text = decodeText(raw);
  return /[ㄱ-ㅣ가-힣]/.test(text) ? text : undefined;
}
