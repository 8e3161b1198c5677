// This code runs in the browser when a pair is opened, and in Node for the first pair.
import type { Similarity, SimilarPair } from '../../../model/class/similarity.ts';
import { isInPassage } from '../../shared/class-outline.ts';
import { proseLines } from '../../shared/plain-text.ts';
import { listing } from '../listing.ts';
import { html, type Markup } from '../markup.ts';

export function pairListings(pair: SimilarPair, listings: Similarity['listings']): Markup {
  const sides = (['left', 'right'] as const).map((side) => {
    const { student, solution, listing: index } = pair[side];
    const { text = '', cut = false } = listings[index] ?? {};
    const lines = proseLines(text).map((line, at) =>
      isInPassage(pair, side, at + 1) ? html`<mark>${line}</mark>` : line,
    );
    return html`<section><h4>${student} · ${solution}</h4>${listing(lines, { cut })}</section>`;
  });
  return html`${sides}`;
}
