import { bytesOf } from '../../files/content.ts';
import { decodeText } from '../../files/text.ts';
import type { Statement } from '../../model/problem.ts';
import type { ReportStatement } from '../../model/report/report.ts';
import { KB, MB } from '../../model/units.ts';
import { toMarkdown } from './to-markdown.ts';

const MAX_FILE_BYTES = MB;
const MAX_LENGTH = 64 * KB;

/** A statement as a report holds it: as Markdown of a bounded length, without what its author hid. */
export async function excerptStatement(statement: Statement): Promise<ReportStatement> {
  const { path } = statement;
  const text = await readMarkdown(statement);
  if (text === undefined) return { path, text: '', cut: true };
  const cut = text.length > MAX_LENGTH;
  return { path, text: cut ? Buffer.from(text.slice(0, MAX_LENGTH)).toString() : text, cut };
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
