import { classMessages } from '../../../../messages/pages/class.ts';
import type { Similarity, SimilarPair } from '../../../../model/class/similarity.ts';
import type { View } from '../../../shared/view.ts';
import { highlightLines } from '../../evidence/highlight.ts';
import { listing } from '../../evidence/rows.ts';
import { html } from '../../markup.ts';
import { fill, find } from '../elements.ts';
import { FILTERED } from './follow-filter.ts';
import { setSteps, stepButtons } from './steps.ts';

type Passage = SimilarPair['passages'][number];
type Side = keyof Passage;

const SIDES = ['left', 'right'] as const;
/** pairs.css has this many colours. */
const COLOURS = 8;
const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const LINES_ABOVE_MATCH = 2;

/** A pair's code is laid out when the pair is opened, and is scrolled to its first match. */
export function setUpComparisons({ pairs, listings }: Similarity, view: View): void {
  const entries = [...document.querySelectorAll<HTMLDetailsElement>('.pair')];
  const build = (entry: HTMLDetailsElement): void => {
    const pair = pairs[Number(entry.dataset.pair)];
    if (!pair || !entry.open) return;
    if (!entry.querySelector('.steps')) fillComparison(entry, pair, listings, view);
    linkNeighbours(entry);
  };
  const linkNeighbours = (entry: HTMLDetailsElement): void => {
    const steps = entry.querySelector<HTMLElement>('[data-steps=pairs]');
    if (!steps) return;
    const shown = entries.filter(({ hidden }) => !hidden);
    const index = shown.indexOf(entry);
    const label = classMessages(view).position(index + 1, shown.length);
    setSteps(steps, { index, count: shown.length, label }, (target) => {
      const next = shown[target];
      if (!next) return;
      entry.open = false;
      next.closest('.cluster')?.toggleAttribute('open', true);
      next.open = true;
      build(next);
      find(`[data-steps=pairs] [data-step="${target - index}"]`, next).focus({ preventScroll: true });
      next.scrollIntoView();
    });
  };
  for (const entry of entries) entry.addEventListener('toggle', () => build(entry));
  document.addEventListener(FILTERED, () => entries.forEach(linkNeighbours));
}

function fillComparison(entry: HTMLElement, pair: SimilarPair, listings: Similarity['listings'], view: View): void {
  const say = classMessages(view);
  const hasCode = SIDES.every((side) => listings[pair[side].listing]?.text);
  const passages = hasCode ? pair.passages.toSorted((a, b) => a.left[0] - b.left[0]) : [];
  const sides = SIDES.map((side) => {
    const { student, solution, listing: index } = pair[side];
    const { text = '', cut = false } = listings[index] ?? {};
    const lines = highlightLines(text, entry.dataset[side] ?? solution);
    const code = text ? listing(lines, { cut, view }) : html`<p class="note">${say.noListing}</p>`;
    return html`<section data-side="${side}"><h4>${student} · ${solution}</h4>${code}</section>`;
  });
  fill(
    find('.comparison', entry),
    html`<div class="toolbar">
      ${stepButtons('pairs', say.previousPair, say.nextPair)}
      ${passages.length > 0 && stepButtons('matches', say.previousMatch, say.nextMatch)}
    </div>
    <div class="difference">${sides}</div>`,
  );

  const linesOf = (side: Side, passage: Passage): HTMLElement[] => {
    const [first, last] = passage[side];
    return [...entry.querySelectorAll<HTMLElement>(`[data-side=${side}] [data-line]`)].slice(first - 1, last);
  };
  const paint = (passage: Passage, index: number): void => {
    for (const { dataset } of SIDES.flatMap((side) => linesOf(side, passage))) {
      dataset.passage = letterOf(index);
      dataset.colour = String(index % COLOURS);
    }
  };
  const choose = (index: number): void => {
    const passage = passages[index];
    if (!passage) return;
    // Passages may share a line, which then shows the one that was chosen last.
    paint(passage, index);
    for (const line of entry.querySelectorAll('.chosen')) line.classList.remove('chosen');
    for (const lines of SIDES.map((side) => linesOf(side, passage))) {
      for (const line of lines) line.classList.add('chosen');
      const [first] = lines;
      const lineHeight = first ? Number.parseFloat(getComputedStyle(first).lineHeight) : 0;
      first?.closest('.listing')?.scrollTo(0, first.offsetTop - LINES_ABOVE_MATCH * lineHeight);
    }
    const label = say.match(letterOf(index), index + 1, passages.length);
    setSteps(find('[data-steps=matches]', entry), { index, count: passages.length, label }, choose);
  };
  passages.forEach(paint);
  choose(0);
}

/** A to Z, then A2 to Z2, and so on. */
function letterOf(index: number): string {
  const round = Math.floor(index / LETTERS.length);
  return `${LETTERS[index % LETTERS.length]}${round > 0 ? round + 1 : ''}`;
}
