import { fence } from './fence.ts';
import { mayHide } from './may-hide.ts';

/**
 * Converts a statement to Markdown that holds only what a browser or LaTeX would show. An unknown extension counts as
 * Markdown. `folder` is where its style sheets are looked for. Throws a `StatementError` past a limit.
 */
export async function toMarkdown(source: string, path: string, folder?: string): Promise<string> {
  const text = source.replace(/\r\n?/g, '\n');
  if (/\.txt$/i.test(path)) return fence(text);
  if (/\.(tex|latex|ltx)$/i.test(path)) return (await import('./tex.ts')).texToMarkdown(text);
  const isHtml = /\.x?html?$/i.test(path);
  if (!isHtml && !mayHide(text)) return text;
  const { htmlToMarkdown, markdownToHtml } = await import('./html/html.ts');
  return htmlToMarkdown(isHtml ? text : markdownToHtml(text), { folder, keepsLoneTags: !isHtml });
}
