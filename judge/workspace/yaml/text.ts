import { readFileSync, statSync } from 'node:fs';
import { readSmallFile } from '../../files/small-file.ts';
import { decodeText } from '../../files/text.ts';
import { messageOf } from '../../model/diagnostic.ts';
import { formatBytes, MB } from '../../model/units.ts';

const MAX_FILE_BYTES = 8 * MB;

export function readYamlText(path: string): { text?: string; readError?: string } {
  try {
    const bytes = readSmallFile(path) ?? readWithinLimit(path);
    if (typeof bytes === 'string') return { readError: bytes };
    const text = decodeText(bytes);
    if (text.includes('\0')) return { readError: 'This is not a text file. Save it as plain text, in UTF-8.' };
    return { text: text.replace(/\r\n?/g, '\n') };
  } catch (error) {
    return { readError: `Cannot read the file: ${messageOf(error)}` };
  }
}

/** Returns the bytes, or else the reason why they are not read. */
function readWithinLimit(path: string): Buffer | string {
  const stats = statSync(path);
  if (!stats.isFile()) return 'This is not a regular file. Put a YAML file in its place.';
  if (stats.size <= MAX_FILE_BYTES) return readFileSync(path);
  const fix = 'Keep large cases in files of their own, named by inputFile and outputFile.';
  return `The file is larger than the limit of ${formatBytes(MAX_FILE_BYTES)}. ${fix}`;
}
