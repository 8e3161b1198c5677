import { readFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { bytesOf } from '../files/content.ts';
import { isWithin, realPathOf, statOf } from '../files/paths.ts';
import { decodeText } from '../files/text.ts';
import { StatementError } from '../grading/statement/budget.ts';
import { toMarkdown } from '../grading/statement/to-markdown.ts';
import { InputError } from '../model/diagnostic.ts';
import type { Statement } from '../model/problem.ts';
import { formatBytes, MB } from '../model/units.ts';
import type { ShownStatement } from '../reporters/html/handout/page.ts';
import type { StatementImages } from '../reporters/html/statement/statement.ts';
import { findPath } from '../workspace/paths.ts';

const MAX_TEXT_BYTES = MB;
const MAX_IMAGE_BYTES = 4 * MB;
/** This is the limit for all the images of a page, and for a statement that is no text. */
const MAX_EMBEDDED_BYTES = 16 * MB;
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

/** `warn` is told of each image that is left out, when the page is rendered. */
export async function readStatement(
  root: string,
  id: string,
  { path, folder, content }: Statement,
  warn: (text: string) => void,
): Promise<ShownStatement> {
  const refuse = (most: number): InputError =>
    new InputError({ file: path, message: `This statement is larger than ${formatBytes(most)}. Make it smaller.` });
  if (content.sizeBytes > MAX_EMBEDDED_BYTES) throw refuse(MAX_EMBEDDED_BYTES);
  const bytes = bytesOf(content);
  const isPdf = bytes.toString('latin1', 0, 5) === '%PDF-';
  const text = isPdf || /\.(pdf|rtf)$/i.test(path) ? undefined : decodeText(bytes);
  if (text === undefined || text.includes('\0')) {
    const uri = `data:application/${isPdf ? 'pdf' : 'octet-stream'};base64,${bytes.toString('base64')}`;
    return { fileName: `${id}${extname(path)}`, uri };
  }
  if (bytes.length > MAX_TEXT_BYTES) throw refuse(MAX_TEXT_BYTES);
  try {
    return { markdown: await toMarkdown(text, path, folder), images: createImageReader(root, path, warn) };
  } catch (error) {
    if (!(error instanceof StatementError)) throw error;
    throw new InputError({ file: path, message: `This statement cannot be read. ${error.message}` });
  }
}

function createImageReader(root: string, statement: string, warn: (text: string) => void): StatementImages {
  let usedBytes = 0;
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
    if (usedBytes + stats.size > MAX_EMBEDDED_BYTES)
      return leaveOut(`A page holds at most ${formatBytes(MAX_EMBEDDED_BYTES)} of images.`);
    const bytes = readFileSync(path);
    const type = IMAGE_TYPES.find(([start]) => start.test(bytes.toString('latin1', 0, 2000)))?.[1];
    if (!type) return leaveOut('Save it as PNG, JPEG, GIF, WebP or SVG.');
    usedBytes += bytes.length;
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
