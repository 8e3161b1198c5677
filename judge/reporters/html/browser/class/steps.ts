import { html, type Markup } from '../../markup.ts';
import { find } from '../elements.ts';

/** Two buttons that step through a list, and between them a place for the position. */
export function stepButtons(name: string, previous: string, next: string): Markup {
  return html`<div class="steps" data-steps="${name}">
    <button type="button" data-step="-1">${previous}</button>
    <button type="button" data-step="1">${next}</button>
    <span role="status"></span>
  </div>`;
}

interface Position {
  readonly index: number;
  readonly count: number;
  readonly label: string;
}

/** Points the buttons at the neighbours of a position. */
export function setSteps(steps: HTMLElement, { index, count, label }: Position, go: (index: number) => void): void {
  steps.hidden = count < 2;
  find('[role=status]', steps).textContent = label;
  for (const button of steps.querySelectorAll('button')) {
    const target = index + Number(button.dataset.step);
    const exists = target >= 0 && target < count;
    // A `disabled` button would lose the focus, so this uses aria-disabled.
    button.ariaDisabled = String(!exists);
    button.onclick = () => exists && go(target);
  }
}
