// The part of the address after "#" names the filter and the open details, as in #verdict=WA&problem=9663&case=n1.
import type { CaseResult, Result } from '../../../model/report/report.ts';
import { hasFailed, notableCase } from '../../../model/report/result.ts';
import { plainText } from '../../shared/plain-text.ts';
import type { DetailsDialog } from './dialog.ts';

/** The ids of the filter's controls, which are also their names in the address. */
const FILTER_IDS = ['search', 'verdict', 'surprises', 'kind'];
/** This is the state of a history entry that opening the details added, and that closing them must leave. */
const OPENED = 'details';

/** Keeps the address and the page in step. Call the returned function after the reader has changed the filter. */
export function setUpAddress(
  results: readonly Result[],
  dialog: DetailsDialog,
  applyFilters: () => readonly Result[],
): () => void {
  const controls = FILTER_IDS.flatMap(
    (id) => document.querySelector<HTMLInputElement>(`input#${id}, select#${id}`) ?? [],
  );
  let isGoingBack = false;

  const write = (): void => {
    if (isGoingBack) return;
    const opened = dialog.current();
    if (!opened && history.state === OPENED) {
      isGoingBack = true;
      history.back();
      return;
    }
    const filter = controls.map((control) => [control.id, settingOf(control)]).filter(([, value]) => value);
    const fragment = new URLSearchParams([...filter, ...(opened ? namesOf(opened.result, opened.run) : [])]).toString();
    if (fragment === '' && isAnchor()) return;
    const address = location.href.replace(/#.*|$/, fragment && `#${fragment}`);
    try {
      if (opened && !parameters().has('problem')) history.pushState(OPENED, '', address);
      else history.replaceState(history.state, '', address);
    } catch {
      // A course site's frame may forbid changing the address. The page works without it.
    }
  };

  const read = (): void => {
    const wanted = parameters();
    // A link to a part of the page keeps the filter.
    if (!isAnchor()) for (const control of controls) restore(control, wanted.get(control.id) ?? '');
    const result = findResult(wanted, results, applyFilters());
    if (result) dialog.open(result, findCase(wanted, result) ?? notableCase(result));
    else dialog.close();
  };

  addEventListener('popstate', () => {
    if (!isGoingBack) return read();
    // The reader may have opened other details, or changed the filter, while the browser went back.
    isGoingBack = false;
    write();
  });
  read();
  dialog.onChange(write);
  return write;
}

/** An address that names no solution means the first that the filter shows, and one that fails the case if any does. */
function findResult(wanted: URLSearchParams, results: readonly Result[], shown: readonly Result[]): Result | undefined {
  const isNamed = ([key, value]: [string, string]): boolean => wanted.get(key)?.normalize() === value.normalize();
  if (wanted.has('solution') || wanted.has('student')) return results.find((one) => namesOf(one).every(isNamed));
  if (!wanted.has('case')) return undefined;
  const candidates = shown.filter((one) => isNamed(['problem', one.problem]));
  const fails = (one: Result): boolean => one.cases.some((run) => isNamed(['case', run.name]) && hasFailed(run));
  return candidates.find(fails) ?? candidates.find((one) => findCase(wanted, one)) ?? candidates[0];
}

function findCase(wanted: URLSearchParams, { cases }: Result): CaseResult | undefined {
  return cases.find(({ name }) => name.normalize() === wanted.get('case')?.normalize());
}

function parameters(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

function isAnchor(): boolean {
  return /^#[^=]+$/.test(location.hash);
}

function namesOf({ problem, student, solution }: Result, run?: CaseResult): [key: string, value: string][] {
  const names: [string, string][] = [
    ['problem', problem],
    student === undefined ? ['solution', solution] : ['student', plainText(student)],
  ];
  return run ? [...names, ['case', run.name]] : names;
}

function settingOf(control: HTMLInputElement): string {
  if (control.type === 'checkbox') return control.checked ? '1' : '';
  return control.value;
}

function restore(control: HTMLInputElement, setting: string): void {
  if (control.type === 'checkbox') {
    control.checked = setting !== '';
    return;
  }
  control.value = setting;
  // A list would be blank if the address named a choice that this report lacks.
  if (control.value === '') control.value = '';
}
