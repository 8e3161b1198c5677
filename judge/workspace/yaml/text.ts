import { readFileSync, statSync } from 'node:fs';
import { decodeText } from '../../files/text.ts';
import { messageOf } from '../../model/diagnostic.ts';
import { formatBytes, MB } from '../../model/units.ts';

const MAX_FILE_BYTES = 8 * MB;

export function readYamlText(path: string): { text?: string; readError?: string } {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) return { readError: 'This is not a regular file. Put a YAML file in its place.' };
    if (stats.size > MAX_FILE_BYTES) {
      const fix = 'Keep large cases in files of their own, named by inputFile and outputFile.';
      return { readError: `The file is larger than the limit of ${formatBytes(MAX_FILE_BYTES)}. ${fix}` };
    }
    const text = decodeText(readFileSync(path));
    if (text.includes('\0')) return { readError: 'This is not a text file. Save it as plain text, in UTF-8.' };
    return { text: text.replace(/\r\n?/g, '\n') };
  } catch (error) {
    return { readError: `Cannot read the file: ${messageOf(error)}` };
  }
}
