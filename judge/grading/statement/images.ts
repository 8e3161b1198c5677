import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isWithin, realPathOf, statOf } from '../../files/paths.ts';
import { formatBytes, MB } from '../../model/units.ts';
import type { StatementImages } from '../../reporters/html/statement/statement.ts';
import { findPath } from '../../workspace/paths.ts';

/** The room that a page has left for images. All its statements share it. */
export interface ImageRoom {
  leftBytes: number;
}

const MAX_IMAGE_BYTES = 4 * MB;
/** An image is known by its first bytes, so that no other file can enter a page under an image's name. */
const IMAGE_TYPES: readonly (readonly [RegExp, string])[] = [
  [/^\x89PNG\r\n/, 'png'],
  [/^\xff\xd8\xff/, 'jpeg'],
  [/^GIF8[79]a/, 'gif'],
  [/^RIFF.{4}WEBP/s, 'webp'],
  [/^(\xef\xbb\xbf)?\s*(<[?!].*)?<svg[\s>]/s, 'svg+xml'],
];
/** An SVG image is text too, and may hold its author's notes. */
const SVG_NOTES = /<!--.*?(?:-->|$)|<(metadata|script|desc)\b(?:[^<>]*\/>|.*?(?:<\/\1\s*>|$))/gs;

/** Reads the images of the statement at this path in the workspace. `warn` is told of each that is left out. */
export function createImageReader(
  root: string,
  statement: string,
  room: ImageRoom,
  warn: (text: string) => void = () => {},
): StatementImages {
  const mostBytes = room.leftBytes;
  return (address) => {
    const name = decodeAddress(address);
    const leaveOut = (reason: string): undefined =>
      void warn(`${statement}: The image "${name}" is left out. ${reason}`);
    if (/^(https?:)?\/\//i.test(name)) return leaveOut('The page works offline, so save the image below problems/.');
    // TeX names an image without its extension.
    const candidates = ['', '.png', '.jpg', '.jpeg'].map((ending) =>
      findPath(dirname(join(root, statement)), name + ending),
    );
    const path = realPathOf(candidates.find((one) => one !== undefined) ?? '\0');
    const stats = path === undefined ? undefined : statOf(path);
    if (path === undefined || !stats?.isFile())
      return leaveOut("There is no such file. The path starts from the statement's folder.");
    if (!isWithin(path, realPathOf(join(root, 'problems')) ?? root))
      return leaveOut('Put the file itself below problems/.');
    if (stats.size > MAX_IMAGE_BYTES) return leaveOut(`Make it smaller than ${formatBytes(MAX_IMAGE_BYTES)}.`);
    if (stats.size > room.leftBytes) return leaveOut(`A page holds at most ${formatBytes(mostBytes)} of images.`);
    const bytes = readFileSync(path);
    const type = IMAGE_TYPES.find(([start]) => start.test(bytes.toString('latin1', 0, 2000)))?.[1];
    if (!type) return leaveOut('Save it as PNG, JPEG, GIF, WebP or SVG.');
    room.leftBytes -= bytes.length;
    const shown = type === 'svg+xml' ? Buffer.from(bytes.toString('latin1').replace(SVG_NOTES, ''), 'latin1') : bytes;
    return `data:image/${type};base64,${shown.toString('base64')}`;
  };
}

function decodeAddress(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}
