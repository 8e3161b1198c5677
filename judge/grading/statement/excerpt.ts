import { bytesOf } from '../../files/content.ts';
import { decodeText } from '../../files/text.ts';
import type { Statement } from '../../model/problem.ts';
import type { ReportStatement } from '../../model/report/report.ts';
import { KB, MB } from '../../model/units.ts';
import { toMarkdown } from '../../reporters/html/statement/to-markdown.ts';

const MAX_FILE_BYTES = MB;
const MAX_LENGTH = 64 * KB;
/** Code is matched too, because a comment inside code is part of the statement. */
const CODE_OR_COMMENT = /^(`{3,}|~{3,})[\s\S]*?^\1|`[^`\n]+`|<!--[\s\S]*?(?:-->|(?![\s\S]))/gm;

/** A statement as a report holds it: as Markdown of a bounded length, without its author's comments. */
export function excerptStatement(statement: Statement): ReportStatement {
  const { path } = statement;
  const source = readText(statement);
  if (source === undefined) return { path, text: '', cut: true };
  const markdown = toMarkdown(source.replace(/\r\n?/g, '\n'), path);
  const text = markdown.replace(CODE_OR_COMMENT, (match) => (match.startsWith('<!--') ? '' : match));
  const cut = text.length > MAX_LENGTH;
  return { path, text: cut ? Buffer.from(text.slice(0, MAX_LENGTH)).toString() : text, cut };
}

function readText({ path, content }: Statement): string | undefined {
  if (content.sizeBytes > MAX_FILE_BYTES || /\.(pdf|rtf)$/i.test(path)) return undefined;
  try {
    const text = decodeText(bytesOf(content));
    return text.startsWith('%PDF-') || text.includes('\0') ? undefined : text;
  } catch {
    // The file may have been edited or removed during the run, which must not cost the verdicts.
    return undefined;
  }
}
