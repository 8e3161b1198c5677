import { extname } from 'node:path';
import { bytesOf } from '../files/content.ts';
import { decodeText } from '../files/text.ts';
import { StatementError } from '../grading/statement/budget.ts';
import { createImageReader } from '../grading/statement/images.ts';
import { toMarkdown } from '../grading/statement/to-markdown.ts';
import { InputError } from '../model/diagnostic.ts';
import type { Statement } from '../model/problem.ts';
import { formatBytes, MB } from '../model/units.ts';
import type { ShownStatement } from '../reporters/html/handout/page.ts';

const MAX_TEXT_BYTES = MB;
/** This is the limit for all the images of a page, and for a statement that is no text. */
const MAX_EMBEDDED_BYTES = 16 * MB;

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
    return {
      markdown: await toMarkdown(text, path, folder),
      images: createImageReader(root, path, { leftBytes: MAX_EMBEDDED_BYTES }, warn),
    };
  } catch (error) {
    if (!(error instanceof StatementError)) throw error;
    throw new InputError({ file: path, message: `This statement cannot be read. ${error.message}` });
  }
}
