import { formatTime } from '../../../model/units.ts';
import { html, type Markup } from '../markup.ts';
import { type Matrix, wasMeasured } from '../matrix.ts';
import type { Scale } from './scale.ts';

const CHARACTER_WIDTH = 6.5;
const LABEL_GAP = 12;
const MAX_LABEL_LENGTH = 14;

interface Label {
  readonly text: string;
  readonly tick: number;
  readonly start: number;
  readonly end: number;
}

export function axes(matrix: Matrix, scale: Scale): Markup {
  const { left, right, bottom, decadesMs, y } = scale;
  const levels = decadesMs.map(
    (time) => html`<path class="rule" d="M${left} ${y(time)}H${right}"/>
      <text x="${left - 8}" y="${y(time) + 4}" text-anchor="end">${formatTime(time)}</text>`,
  );
  const names = labelsOf(matrix, scale).map(
    ({ text, tick, start, end }) => html`<path class="tick" d="M${tick} ${bottom}v5"/>
      <text x="${(start + end) / 2}" y="${bottom + 19}" text-anchor="middle">${text}</text>`,
  );
  return html`${levels}${names}`;
}

/** The slowest case always gets a label. Other cases get one where it fits. */
function labelsOf({ columns, rows }: Matrix, { right, x }: Scale): Label[] {
  const labels = columns.map(({ name }, column) => {
    const text = shorten(name);
    const start = Math.min(x(column) - widthOf(text) / 2, right - widthOf(text));
    return { text, tick: x(column), start, end: start + widthOf(text) };
  });
  const peaks = columns.map((_, column) =>
    rows.reduce((most, { runs }) => (wasMeasured(runs[column]) ? Math.max(most, runs[column].cpuMs) : most), 0),
  );
  const slowest = peaks.indexOf(peaks.reduce((most, peak) => Math.max(most, peak), 0));
  const placed = labels.slice(slowest, slowest + 1);
  for (const label of labels) {
    if (placed.every(({ start, end }) => label.start >= end + LABEL_GAP || label.end + LABEL_GAP <= start)) {
      placed.push(label);
    }
  }
  return placed;
}

function shorten(name: string): string {
  const characters = [...name.normalize()];
  return characters.length > MAX_LABEL_LENGTH ? `${characters.slice(0, MAX_LABEL_LENGTH - 1).join('')}…` : name;
}

/** Estimates a label's width. Korean, Chinese and Japanese characters count twice. */
function widthOf(label: string): number {
  return CHARACTER_WIDTH * label.normalize().replace(/[\u2e80-\uffff]/g, '..').length;
}
