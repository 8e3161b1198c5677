import { detailsMessages } from '../../../messages/pages/details.ts';
import type { CaseResult, Result } from '../../../model/report/report.ts';
import { findCompileLocation } from '../../shared/compile-error.ts';
import type { View } from '../../shared/view.ts';
import { type HtmlContent, html, type Markup } from '../markup.ts';
import { findGrammar } from './grammars.ts';
import { highlightLines } from './highlight.ts';
import { listing, part } from './rows.ts';

type SourceFile = NonNullable<Result['sources']>[number];

/** This many lines stay in view on each side of a failing line. */
const CONTEXT_LINES = 4;
/** A fold takes a row itself, so fewer lines than this are simply shown. */
const FEWEST_FOLDED = 4;

/** Shows a result's files. The one that crashed at `location`, or did not compile, is apart, for the top of a page. */
export function splitSources(
  result: Result,
  location: CaseResult['location'],
  view: View,
): { failing: HtmlContent; others: HtmlContent } {
  const { sources = [], language } = result;
  const fault = location ?? findCompileLocation(result);
  const failing = sources.find(({ path }) => path === fault?.file);
  return {
    failing: failing && sourcePart(failing, language, fault?.line, view),
    others: sources.map((file) => file !== failing && sourcePart(file, language, undefined, view)),
  };
}

function sourcePart({ path, text, cut }: SourceFile, language: string, line: number | undefined, view: View): Markup {
  const words = detailsMessages(view);
  const lines = highlightLines(text, findGrammar(path) ? path : language);
  // A compiler reports a missing bracket past the last line.
  const marked = line === undefined || (cut && line > lines.length) ? 0 : Math.min(line, lines.length);
  const body = marked > 0 ? foldAround(lines, marked, view) : listing(lines, { cut, view });
  const title = line === undefined ? words.source(path) : words.failingSource(path, marked || line);
  return part(title, html`${body}${cut && html`<small>${words.sourceCut}</small>`}`);
}

/** Folds the lines far from the marked one, so that it is in view and in print with no script to scroll there. */
function foldAround(lines: readonly HtmlContent[], marked: number, view: View): Markup {
  const first = marked - CONTEXT_LINES > FEWEST_FOLDED ? marked - CONTEXT_LINES : 1;
  const last = lines.length - marked - CONTEXT_LINES >= FEWEST_FOLDED ? marked + CONTEXT_LINES : lines.length;
  const range = (from: number, to: number): Markup => listing(lines.slice(from - 1, to), { first: from, marked });
  const fold = (from: number, to: number): HtmlContent =>
    from <= to &&
    html`<details><summary>${detailsMessages(view).foldedLines(from, to)}</summary>${range(from, to)}</details>`;
  return html`<div class="folded-source">${fold(1, first - 1)}${range(first, last)}${fold(last + 1, lines.length)}</div>`;
}
