import type { CaseResult, Result } from '../../../model/report/report.ts';
import type { View } from '../../shared/view.ts';
import { details } from '../details.ts';
import type { PageResult } from '../packing.ts';
import { fill, find } from './elements.ts';

const DOUBLE_CLICK_MS = 1000;
const DOUBLE_CLICK_PIXELS = 5;

export type OpenDetails = (result: Result, run: CaseResult | undefined) => void;

interface Opened {
  readonly result: Result;
  readonly run: CaseResult | undefined;
}

export interface DetailsDialog {
  readonly open: OpenDetails;
  readonly close: () => void;
  /** What the dialog shows, if it is open. */
  readonly current: () => Opened | undefined;
  readonly onChange: (listener: () => void) => void;
}

/** Sets up the dialog that shows one case at a time. The browser closes it on Escape, and restores the focus. */
export function setUpDetailsDialog(view: View): DetailsDialog {
  const dialog = find<HTMLDialogElement>('dialog');
  const stepButtons = dialog.querySelectorAll<HTMLButtonElement>('button[value]');
  let opened: Opened | undefined;
  let notify = (): void => {};
  ignoreOpeningDoubleClick(dialog);
  find('#close').addEventListener('click', () => dialog.close());
  dialog.addEventListener('close', () => notify());
  dialog.addEventListener('mousedown', (event) => {
    if (event.clientX < dialog.getBoundingClientRect().left) dialog.close();
  });

  function open(result: PageResult, run: CaseResult | undefined): void {
    fill(find('#evidence'), details(result, run, view, result.final));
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
    opened = { result, run };
    notify();
  }

  return {
    open,
    close: () => dialog.close(),
    current: () => (dialog.open ? opened : undefined),
    onChange(listener) {
      notify = listener;
    },
  };
}

/** The first click of a double click opens the dialog. The second would land on its backdrop or on a button. */
function ignoreOpeningDoubleClick(dialog: HTMLDialogElement): void {
  let outside: MouseEvent | undefined;
  const guard = (event: MouseEvent): void => {
    if (!dialog.open) outside = event;
    else if (outside && event.detail > 0 && isRepeatOf(event, outside)) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener('mousedown', guard, true);
  addEventListener('click', guard, true);
}

/** `event.detail` cannot tell, because Firefox may count from 1 again when the second click is on another element. */
function isRepeatOf(event: MouseEvent, first: MouseEvent): boolean {
  const distance = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY);
  return distance <= DOUBLE_CLICK_PIXELS && event.timeStamp - first.timeStamp < DOUBLE_CLICK_MS;
}
