import { classMessages } from '../../../../messages/pages/class.ts';
import { plainText } from '../../../shared/plain-text.ts';
import type { View } from '../../../shared/view.ts';
import { details } from '../../details.ts';
import { html } from '../../markup.ts';
import type { PageResult } from '../../packing.ts';
import { fill, find } from '../elements.ts';
import { FILTERED, rowsOf } from './follow-filter.ts';
import { setSteps, stepButtons } from './steps.ts';

/** An open mistake shows one student's evidence at a time. `shownResultsOf` gives nothing for a row that is filtered out. */
export function setUpMistakes(shownResultsOf: (row: number) => readonly PageResult[], view: View): void {
  const say = classMessages(view);
  for (const mistake of document.querySelectorAll<HTMLDetailsElement>('.mistake')) {
    const show = (index: number): void => {
      const results = rowsOf(mistake)
        .flatMap(shownResultsOf)
        .filter(({ problem }) => plainText(problem) === mistake.dataset.problem);
      const result = results[index];
      if (!result) return;
      const run = result.cases.find(({ name }) => plainText(name) === mistake.dataset.case);
      fill(find('.student-evidence', mistake), details(result, run, view, result.final));
      const label = say.position(index + 1, results.length);
      setSteps(find('.steps', mistake), { index, count: results.length, label }, show);
    };
    const start = (): void => {
      if (!mistake.open || mistake.hidden) return;
      const steps = stepButtons('students', say.previousStudent, say.nextStudent);
      fill(find('.example', mistake), html`${steps}<div class="student-evidence"></div>`);
      show(0);
    };
    mistake.addEventListener('toggle', start);
    document.addEventListener(FILTERED, start);
  }
}
