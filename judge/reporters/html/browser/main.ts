import { reportMessages } from '../../../messages/pages/report.ts';
import type { Result } from '../../../model/report/report.ts';
import { expectationOf, notableCase } from '../../../model/report/result.ts';
import { nameOf, needsExplaining } from '../../shared/outline.ts';
import { plainText } from '../../shared/plain-text.ts';
import { normalizeForSearch, verdictsOf } from '../../shared/search.ts';
import { details } from '../details.ts';
import { html } from '../markup.ts';
import type { MatrixRow } from '../matrix.ts';
import { type PageData, type PageResult, unpack } from '../packing.ts';
import { setUpAddress } from './address.ts';
import { setUpDetailsDialog } from './dialog.ts';
import { fill, find } from './elements.ts';
import { setUpProblem } from './problem.ts';
import { setUpPairs, setUpRoster } from './roster.ts';

/** Printing every failure of a class would take hundreds of pages. */
const MAX_PRINTED_FAILURES = 20;

const data: PageData = JSON.parse(find('#data').textContent);
const messages = reportMessages(data.view);
const dialog = setUpDetailsDialog(data.view);
const sections = unpack(data);
const problems = sections.map((results, index) =>
  setUpProblem(find(`#problem-${index}`), results, dialog.open, data.view),
);
const roster = document.querySelector<HTMLElement>('#students');
const filterRoster = roster && setUpRoster(roster, sections.flat(), dialog.open, data.view);
// A class is searched by name, and a title such as "Planning" would make every student match "Ann".
const titles = new Map(roster ? [] : sections.map(([first], index) => [first?.problem, data.titles[index]]));
let shown: readonly MatrixRow[] = [];

if (data.similarity) setUpPairs(data.similarity, data.view);
if (problems.length > 0 || roster) {
  const writeAddress = setUpAddress(sections.flat(), dialog, applyFilters);
  (roster ?? find('.filters')).addEventListener('input', () => {
    applyFilters();
    writeAddress();
  });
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

/** Returns the results that pass the filter. */
function applyFilters(): Result[] {
  const words = normalizeForSearch(find<HTMLInputElement>('#search').value).split(/\s+/);
  const verdict = find<HTMLSelectElement>('#verdict').value;
  const onlyUnexpected = find<HTMLInputElement>('#surprises').checked;
  const hasVerdict = (result: Result): boolean =>
    (verdict === '' || verdictsOf(result).includes(verdict)) &&
    !(onlyUnexpected && expectationOf(result) === 'expected');
  const hasWords = (text: string): boolean => words.every((word) => normalizeForSearch(text).includes(word));
  const textOf = (result: Result): string =>
    `${nameOf(result)} ${result.solution} ${result.language} ${titles.get(result.problem) ?? ''}`;
  const students = filterRoster?.(
    (text, results) =>
      (results.some(hasVerdict) || (verdict === '' && (!onlyUnexpected || results.length < sections.length))) &&
      hasWords([text, ...results.map(textOf)].join(' ')),
  );
  // A class's grids, and so its printed details, show only the students whom the roster shows.
  const matches = ({ result }: MatrixRow): boolean => {
    const owner = students ? students.texts.get(plainText(result.student ?? '')) : '';
    return owner !== undefined && hasVerdict(result) && hasWords(`${owner} ${textOf(result)}`);
  };
  shown = problems.flatMap((problem) => problem.filter(matches));
  document.querySelector('#no-solution')?.toggleAttribute('hidden', shown.length > 0);
  const total = sections.flat().length;
  find('output').textContent =
    students?.count ?? (shown.length < total ? messages.matchCount(shown.length, total) : '');
  return shown.map(({ result }) => result);
}

function listFailures(): void {
  const failures = shown.map(({ result }) => result).filter(needsExplaining);
  const printed = failures.slice(0, MAX_PRINTED_FAILURES);
  const leftOut = failures.length - printed.length;
  fill(
    find('#printed'),
    html`${printed.map((result: PageResult) => details(result, notableCase(result), data.view, result.final))}
      ${leftOut > 0 && html`<p class="note">${messages.notPrinted(leftOut)}</p>`}`,
  );
}
