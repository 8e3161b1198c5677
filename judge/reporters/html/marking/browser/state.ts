import { computed, effect, signal } from '@preact/signals';
import { MARKING_MESSAGES } from '../../../../messages/pages/marking.ts';
import type { ClassState, Place, Work } from '../protocol.ts';

export const say = MARKING_MESSAGES[document.documentElement.lang === 'ko' ? 'ko' : 'en'];

/** The class as the files last had it. What is not saved yet is in saving.ts. */
export const state = signal<ClassState>(JSON.parse(document.getElementById('data')?.textContent ?? ''));
export const chosenId = signal(new URLSearchParams(location.hash.slice(1)).get('student'));
export const current = computed(() => state.value.rows.find(({ id }) => id === chosenId.value));

/** Where a note is being written: on a line, or for everybody who made the mistake with this index. */
export const writingAt = signal<{ readonly problem: string; readonly place?: Place; readonly mistake?: number }>();

const works = signal<Readonly<Record<string, Work>>>({});
const asked = new Set<string>();
const keyOf = (id: string): string => `${state.value.grading}/${id}`;

export const currentWork = computed(() => current.value && works.value[keyOf(current.value.id)]);

export async function loadWork(id: string): Promise<void> {
  const key = keyOf(id);
  if (asked.has(key)) return;
  asked.add(key);
  try {
    const reply = await fetch(`work?${new URLSearchParams({ student: id })}`);
    const work: Work = await reply.json();
    works.value = { ...works.value, [key]: work };
  } catch {
    // The next refresh asks again, and tells the teacher if the judge is gone.
    asked.delete(key);
  }
}

effect(() => {
  if (chosenId.value !== null) history.replaceState(null, '', `#${new URLSearchParams({ student: chosenId.value })}`);
});
