import { createHash } from 'node:crypto';

/** A safe id has no capitals, because many file systems treat `Ab` and `ab` as one name. */
const SAFE_ID = /^[a-z0-9][a-z0-9._-]{0,63}$/;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/;
const MAX_STEM_CHARACTERS = 40;
const HASH_DIGITS = 12;

/** The name depends on the id alone, so no classmate can change it. Hashed names have a `~`, and safe ids never do. */
export function feedbackFileName(id: string): string {
  if (SAFE_ID.test(id) && !WINDOWS_DEVICE.test(id)) return `${id}.html`;
  const words = id.normalize().match(/[\p{L}\p{N}]+/gu) ?? ['student'];
  const stem = [...words.join('-')].slice(0, MAX_STEM_CHARACTERS).join('');
  return `${stem}~${createHash('sha256').update(id, 'utf16le').digest('hex').slice(0, HASH_DIGITS)}.html`;
}
