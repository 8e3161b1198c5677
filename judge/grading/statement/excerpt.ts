import { bytesOf } from '../../files/content.ts';
import { decodeText } from '../../files/text.ts';
import type { Statement } from '../../model/problem.ts';
import type { ReportStatement } from '../../model/report/report.ts';
import { KB, MB } from '../../model/units.ts';
import { createImageReader, type ImageRoom } from './images.ts';
import { toMarkdown } from './to-markdown.ts';

const MAX_FILE_BYTES = MB;
const MAX_LENGTH = 64 * KB;

/** An image that is written into the text would fill the excerpt, so it is set aside under a short address. */
const INLINE_IMAGE = /(?<=\]\(<?)data:image\/[\w+.-]+;base64,[\w+/=%]{1000,}/g;

/** A statement as a report holds it: as Markdown of a bounded length, without what its author hid. */
export async function excerptStatement(statement: Statement, room: ImageRoom): Promise<ReportStatement> {
  const { path, root } = statement;
  const inline = new Map<string, string>();
  const setAside = (uri: string): string => {
    const address = `inline-image:${inline.size + 1}`;
    inline.set(address, uri);
    return address;
  };
  const whole = (await readMarkdown(statement))?.replace(INLINE_IMAGE, setAside);
  if (whole === undefined) return { path, text: '', cut: true };
  const cut = whole.length > MAX_LENGTH;
  const text = cut ? Buffer.from(whole.slice(0, MAX_LENGTH)).toString() : whole;
  const read = (address: string): string | undefined => {
    const uri = inline.get(address);
    if (uri === undefined) return root && createImageReader(root, path, room)(address);
    if (uri.length > room.leftBytes) return undefined;
    room.leftBytes -= uri.length;
    return uri;
  };
  const images = (await listImages(text)).flatMap((address) => {
    try {
      const uri = read(address);
      return uri ? { address, uri } : [];
    } catch {
      // An image that cannot be read must not cost the verdicts.
      return [];
    }
  });
  return { path, text, cut, ...(images.length > 0 && { images }) };
}

/** The parser is slow to load, and most statements have no image. */
async function listImages(markdown: string): Promise<string[]> {
  if (!markdown.includes('![')) return [];
  const { parseStatement } = await import('../../reporters/html/statement/statement.ts');
  const images = parseStatement(markdown).flatMap(
    ({ children }) => children?.filter(({ type }) => type === 'image') ?? [],
  );
  return [...new Set(images.map((image) => String(image.attrGet('src') ?? '')))];
}

async function readMarkdown({ path, folder, content }: Statement): Promise<string | undefined> {
  if (content.sizeBytes > MAX_FILE_BYTES || /\.(pdf|rtf)$/i.test(path)) return undefined;
  try {
    const text = decodeText(bytesOf(content));
    return text.startsWith('%PDF-') || text.includes('\0') ? undefined : await toMarkdown(text, path, folder);
  } catch {
    // The file may be past a limit, or have been edited during the run. Neither must cost the verdicts.
    return undefined;
  }
}
