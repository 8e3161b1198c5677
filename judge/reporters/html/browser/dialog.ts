import type { CaseResult, Result } from '../../../model/report/report.ts';
import type { View } from '../../shared/view.ts';
import { details } from '../details.ts';
import { fill, find } from './elements.ts';

export type OpenDetails = (result: Result, run: CaseResult | undefined) => void;

/** Sets up the dialog that shows one case at a time. The browser closes it on Escape, and restores the focus. */
export function setUpDetailsDialog(view: View): OpenDetails {
  const dialog = find<HTMLDialogElement>('dialog');
  const stepButtons = dialog.querySelectorAll<HTMLButtonElement>('button[value]');
  find('#close').addEventListener('click', () => dialog.close());
  dialog.addEventListener('mousedown', (event) => {
    if (event.clientX < dialog.getBoundingClientRect().left) dialog.close();
  });

  return function open(result: Result, run: CaseResult | undefined): void {
    fill(find('#evidence'), details(result, run, view));
    for (const button of stepButtons) {
      const neighbour = run && result.cases[result.cases.indexOf(run) + Number(button.value)];
      // A `disabled` button would lose the focus, so this uses aria-disabled.
      button.ariaDisabled = String(!neighbour);
      button.onclick = () => neighbour && open(result, neighbour);
    }
    if (!dialog.open) dialog.showModal();
    dialog.scrollTop = 0;
    for (const line of dialog.querySelectorAll<HTMLElement>('[aria-current]')) {
      line.parentElement?.scrollTo(0, line.offsetTop - line.parentElement.clientHeight / 2);
    }
  };
}
