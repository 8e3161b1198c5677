import { detailsMessages } from '../../../messages/pages/details.ts';
import type { TranscriptPart } from '../../../model/report/report.ts';
import { type TranscriptSpan, transcriptLines } from '../../shared/transcript.ts';
import type { View } from '../../shared/view.ts';
import { type HtmlContent, html, type Markup } from '../markup.ts';
import { listing, midLine, part } from './rows.ts';

/** Shows a run as a terminal would, with the typed lines set apart and the first difference marked. */
export function transcriptPart(parts: readonly TranscriptPart[], view: View): Markup {
  const words = detailsMessages(view);
  const lines = transcriptLines(parts);
  const show = ({ text, typed, differs }: TranscriptSpan): HtmlContent => {
    const content = typed ? html`<kbd>${midLine(text)}</kbd>` : midLine(text);
    return differs ? html`<mark>${text === '' ? html`<i>${words.missingHere}</i>` : content}</mark>` : content;
  };
  const marked = lines.findIndex((line) => line.some(({ differs }) => differs)) + 1;
  const rows = lines.map((line) => line.map(show));
  const key = html`<small><kbd>${words.typed}</kbd>${marked > 0 && html` <mark>${words.firstDifference}</mark>`}</small>`;
  return part(words.transcript, html`<div class="transcript">${listing(rows, { marked, view })}${key}</div>`);
}
