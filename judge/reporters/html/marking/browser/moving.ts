// Which student is shown, and where the focus is.

import { batch, effect } from '@preact/signals';
import type { Row } from '../protocol.ts';
import { flush, shownCell } from './saving.ts';
import { chosenId, current, loadWork, state, writingAt } from './state.ts';

/** A mark that is typed counts at once, so that moving on need not wait for the save. */
export function isUnmarked(row: Row): boolean {
  if (row.status === 'missing' || row.status === 'empty') return false;
  return row.status === 'ambiguous' || (row.manual ?? []).some(({ name }) => shownCell(row, name).trim() === '');
}

export function show(row: Row | undefined): void {
  flush();
  if (!row) return;
  batch(() => {
    chosenId.value = row.id;
    writingAt.value = undefined;
  });
}

export function neighbour(step: number): Row | undefined {
  const { rows } = state.value;
  return rows[rows.findIndex(({ id }) => id === chosenId.value) + step];
}

/** Where the assignment has only comments, nobody is unmarked, and this is simply the next student. */
export function nextUnmarked(): Row | undefined {
  const { rows } = state.value;
  const here = rows.findIndex(({ id }) => id === chosenId.value);
  const others = [...rows.slice(here + 1), ...rows.slice(0, Math.max(here, 0))];
  return others.find(isUnmarked) ?? (rows[0]?.manual ? undefined : neighbour(1));
}

/** Focuses the first selector that matches. A field's text is selected, unless it is prose. */
export function focusOn(...selectors: readonly string[]): void {
  const target = selectors.map((selector) => document.querySelector<HTMLElement>(selector)).find(Boolean);
  target?.focus();
  if (target instanceof HTMLInputElement) target.select();
  if (target instanceof HTMLTextAreaElement) target.setSelectionRange(target.value.length, target.value.length);
}

export function focusFirstTask(): void {
  focusOn('.choose', '#days', '.mark.blank input', '.mark input', '#comment', 'main');
}

effect(() => {
  if (!current.value) chosenId.value = (state.value.rows.find(isUnmarked) ?? state.value.rows[0])?.id ?? null;
});

// The students who may come next are loaded ahead, so that they appear at once.
effect(() => {
  for (const row of [current.value, nextUnmarked(), neighbour(1), neighbour(-1)]) if (row) void loadWork(row.id);
});
