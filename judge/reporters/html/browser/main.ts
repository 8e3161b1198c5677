import type { Result } from '../../../model/report/report.ts';
import { expectationOf, notableCase } from '../../../model/report/result.ts';
import { counted } from '../../../model/units.ts';
import { nameOf, needsExplaining } from '../../shared/outline.ts';
import { details } from '../details.ts';
import { html } from '../markup.ts';
import type { Row } from '../matrix.ts';
import { type PageData, unpack } from '../packing.ts';
import { fill, find } from './elements.ts';
import { enlivenProblem } from './problem.ts';
import { enlivenPairs, enlivenRoster } from './roster.ts';
import { detailsSheet } from './sheet.ts';

/** A whole class's failures would take a ream. */
const MAX_PRINTED_FAILURES = 20;

const data: PageData = JSON.parse(find('#data').textContent);
const openDetails = detailsSheet(data.view);
const sections = unpack(data);
const problems = sections.map((results, index) => enlivenProblem(find(`#problem-${index}`), results, openDetails));
const roster = document.querySelector<HTMLElement>('#students');
const filterRoster = roster && enlivenRoster(roster, sections.flat(), openDetails);
let shown: readonly Row[] = [];

if (data.similarity) enlivenPairs(data.similarity);
if (problems.length > 0 || roster) {
  (roster ?? find('.filters')).addEventListener('input', applyFilters);
  // A browser may restore the controls after a reload, without an event of their own.
  addEventListener('pageshow', applyFilters);
  addEventListener('beforeprint', listFailures);
  addEventListener('afterprint', () => find('#printed').replaceChildren());
  addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target === find('#search')) return;
    event.preventDefault();
    find('#search').focus();
  });
}

function applyFilters(): void {
  const words = fold(find<HTMLInputElement>('#search').value).split(/\s+/);
  const verdict = find<HTMLSelectElement>('#verdict').value;
  const onlySurprises = find<HTMLInputElement>('#surprises').checked;
  const hasVerdict = (result: Result): boolean =>
    (verdict === '' || result.verdict === verdict) && !(onlySurprises && expectationOf(result) === 'expected');
  const hasWords = (text: string): boolean => words.every((word) => fold(text).includes(word));
  const textOf = (result: Result): string => `${nameOf(result)} ${result.solution} ${result.language}`;
  const matches = ({ result }: Row): boolean => hasVerdict(result) && hasWords(textOf(result));
  shown = problems.flatMap((problem) => problem.filter(matches));
  const total = sections.flat().length;
  const students = filterRoster?.(
    (text, results) =>
      (results.some(hasVerdict) || (verdict === '' && (!onlySurprises || results.length < sections.length))) &&
      hasWords([text, ...results.map(textOf)].join(' ')),
  );
  find('output').textContent =
    students ?? (shown.length < total ? `${shown.length} of ${counted(total, 'solution')}` : '');
}

/** macOS spells Hangul in file names letter by letter, unlike a keyboard. */
function fold(text: string): string {
  return text.normalize().toLowerCase();
}

function listFailures(): void {
  const failures = shown.map(({ result }) => result).filter(needsExplaining);
  const printed = failures.slice(0, MAX_PRINTED_FAILURES);
  const leftOut = failures.length - printed.length;
  fill(
    find('#printed'),
    html`${printed.map((result) => details(result, notableCase(result), data.view))}
      ${leftOut > 0 && html`<p class="note">Filter the page to print ${counted(leftOut, 'more failure')}.</p>`}`,
  );
}
