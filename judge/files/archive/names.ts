import { isUtf8 } from 'node:buffer';
import type { Entry } from 'yauzl';
import { FILE_REASONS } from '../../messages/files.ts';
import type { Message } from '../../messages/message.ts';
import { decodeCodePage } from '../text.ts';

export const CLIMBS_OUT = FILE_REASONS.climbsOut();

const UNICODE_PATH_FIELD = 0x7075;
const LONGEST_PATH = 1024;
/** Windows writes a zip's names in the code page of its console, which differs from that of its text files. */
const ZIP_CODE_PAGES = { cp850: 1, cp949: 1, gb18030: 1, cp932: 0.5, ibm866: 1, big5: 0.5 };

/** Decodes an entry's path. `declared` is CP437 unless it is marked as Unicode, but many programs omit that mark. */
export function pathOfEntry({ fileNameRaw, extraFields }: Entry, declared: string): string {
  const isSpelledOut = extraFields.some(({ id }) => id === UNICODE_PATH_FIELD);
  return normalizePath(isSpelledOut ? declared : decodePath(fileNameRaw));
}

export function normalizePath(name: string): string {
  return name.replace(/[\\/]+/g, '/').replace(/(?<=^|\/)\.(\/|$)/g, '');
}

export function climbsOut(path: string): boolean {
  return /^\/|^[a-z]:\/|(^|\/)\.\.(\/|$)/i.test(path);
}

export function findPathFault(path: string): Message | undefined {
  if (climbsOut(path)) return CLIMBS_OUT;
  return path.includes('\0') || path.length > LONGEST_PATH ? FILE_REASONS.badName() : undefined;
}

/** A name may be 64 KB long. It is cut, because it would slow every pattern that reads names. */
export function shortened(path: string): string {
  return path.length > LONGEST_PATH ? `${path.slice(0, LONGEST_PATH)}…` : path;
}

/** Each part is decoded alone, so that a folder has the same name in the paths of all its files. */
function decodePath(raw: Buffer): string {
  if (isUtf8(raw) || raw.length > 4 * LONGEST_PATH) return raw.toString();
  const parts = raw
    .toString('latin1')
    .split('/')
    .map((part) => Buffer.from(part, 'latin1'));
  return parts
    .map((part) => (/^[ -~]*$/.test(part.toString()) ? part : decodeCodePage(part, ZIP_CODE_PAGES)))
    .join('/');
}
