import { reportMessages } from '../../../messages/pages/report.ts';
import type { Section } from '../../shared/outline.ts';
import { proseLines } from '../../shared/plain-text.ts';
import type { View } from '../../shared/view.ts';
import { type HtmlContent, html, Markup } from '../markup.ts';

const LINE_BREAK = new Markup('\n');

/** A report's statement, folded. It is plain Markdown until browser/statements.ts renders it. */
export function statementFold({ id, title, statement }: Section['problem'], view: View): HtmlContent {
  if (!statement) return undefined;
  const messages = reportMessages(view);
  const { path, text, cut, images } = statement;
  const lines = proseLines(withoutTitle(text, [id, title])).map((line) => [line, LINE_BREAK]);
  return html`<details class="statement-fold">
    <summary>${messages.statement}</summary>
    ${text !== '' && html`<div class="markdown"${images && html` data-images="${JSON.stringify(images)}"`}>${lines}</div>`}
    ${text.includes('![') && html`<p class="note images-missing" hidden>${messages.imagesMissing(path)}</p>`}
    ${cut && html`<p class="note">${text === '' ? messages.statementElsewhere(path) : messages.statementCut(path)}</p>`}
  </details>`;
}

/** The page has its own heading, so the statement need not repeat it. */
function withoutTitle(markdown: string, names: readonly string[]): string {
  return markdown.replace(/^\s*# (.*)/, (line, heading: string) =>
    names.some((name) => name.toLowerCase() === heading.trim().toLowerCase()) ? '' : line,
  );
}
