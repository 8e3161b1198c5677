import { focusFirstTask, focusOn, neighbour, nextUnmarked, show } from './moving.ts';

const COMMANDS: Readonly<Record<string, () => void>> = {
  n: () => show(nextUnmarked()),
  j: () => show(neighbour(1)),
  k: () => show(neighbour(-1)),
  l: () => focusOn('.source [aria-current]', '.source [data-line]'),
  e: () => document.querySelector<HTMLElement>('.tell-all')?.click(),
  m: () => focusOn('.mark input'),
  c: () => focusOn('#comment'),
  '/': () => focusOn('#find'),
};

/** A mark holds no letters, so the letter keys are commands there too. */
export function onKey(event: KeyboardEvent): void {
  if (event.defaultPrevented || isComposing(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  const target = event.target as HTMLElement;
  const isProse = target.matches('textarea, select, input:not(.mark input)');
  const command = commandFor(event, target, isProse);
  if (!command) return;
  event.preventDefault();
  command();
}

/** The Enter that ends a Korean syllable is no command. Safari shows that only by the key code. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

function commandFor(event: KeyboardEvent, target: HTMLElement, isProse: boolean): (() => void) | undefined {
  const { key, code, shiftKey } = event;
  if (key === 'Escape') return focusFirstTaskOrLeave(target);
  if (key === 'Enter' && !shiftKey && target.matches('.mark input, #comment, .choose, main, body'))
    return () => moveOn(target);
  if (isProse) return undefined;
  // With a Korean or other non-Latin layout, the key's position stands for its letter.
  return COMMANDS[/^[ -~]$/.test(key) ? key.toLowerCase() : code.replace(/^Key/, '').toLowerCase()];
}

function focusFirstTaskOrLeave(target: HTMLElement): () => void {
  return () => {
    focusFirstTask();
    if (document.activeElement === target) focusOn('main');
  };
}

function moveOn(target: HTMLElement): void {
  const field = target.closest('.mark');
  if (document.querySelector('.mark.wrong')) focusOn('.mark.wrong input');
  else if (field?.matches(':not(.blank):has(~ .mark.blank)')) focusOn('.mark:focus-within ~ .mark.blank input');
  else show(nextUnmarked());
}
