import { feedbackMessages } from '../../../messages/pages/feedback.ts';
import type { Note } from '../../../model/class/class.ts';
import { groupBy } from '../../../model/group-by.ts';
import type { Result } from '../../../model/report/report.ts';
import { noteLine, notePoints } from '../../shared/notes.ts';
import { plainText } from '../../shared/plain-text.ts';
import type { View } from '../../shared/view.ts';
import { findGrammar } from '../evidence/grammars.ts';
import { highlightLines } from '../evidence/highlight.ts';
import { listing, part } from '../evidence/rows.ts';
import { type HtmlContent, html, type Markup } from '../markup.ts';

/** This many lines are shown above a note's own. */
const CONTEXT_LINES = 3;

/** Shows each note below its line. Where `result` lacks that line, the note names it. The notes are in order. */
export function notesPart(notes: readonly Note[], result: Result | undefined, view: View): HtmlContent {
  if (notes.length === 0) return undefined;
  const files = [...groupBy(notes, ({ file }) => file)].map(([file, own]) => {
    const text = result?.sources?.find(({ path }) => path === file)?.text;
    if (!result || file === undefined || text === undefined) return own.map(namedNote);
    return part(file, annotated(highlightLines(text, findGrammar(file) ? file : result.language), own));
  });
  return html`<section class="details teachers-notes"><h3>${feedbackMessages(view).notes}</h3>${files}</section>`;
}

function annotated(lines: readonly HtmlContent[], notes: readonly Note[]): Markup {
  const byLine = [...groupBy(notes, ({ line = 0 }) => line)];
  const pieces = byLine.map(([line, here], index) => {
    if (line > lines.length) return here.map(namedNote);
    const first = Math.max(line - CONTEXT_LINES, (byLine[index - 1]?.[0] ?? 0) + 1);
    return [listing(lines.slice(first - 1, line), { first, marked: line }), here.map(placedNote)];
  });
  return html`<div class="folded-source">${pieces}</div>`;
}

function placedNote(note: Note): Markup {
  const points = notePoints(note);
  return html`<p class="line-note"><span>${plainText(note.text)}</span> ${points && html`<b class="points">${points}</b>`}</p>`;
}

function namedNote(note: Note): Markup {
  return html`<p class="line-note">${plainText(noteLine(note))}</p>`;
}
