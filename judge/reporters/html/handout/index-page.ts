import { HANDOUT_MESSAGES, type HandoutMessages } from '../../../messages/pages/handout.ts';
import { groupBy } from '../../../model/group-by.ts';
import type { Problem } from '../../../model/problem.ts';
import { sum } from '../../../model/score.ts';
import type { View } from '../../shared/view.ts';
import { renderPage } from '../document.ts';
import { html, type Markup, problemName } from '../markup.ts';
import style from './handout.css?embed';

export const INDEX_PAGE = 'index.html';

/** What students are told of an assignment. */
export interface AssignmentTerms {
  readonly title?: string;
  readonly due?: string;
  /** Each figure is a share of the score. */
  readonly latePenalty?: number | { readonly perDay: number; readonly max?: number };
  /** The maximum of each manual mark, by its name. */
  readonly manual?: Readonly<Record<string, number>>;
}

export interface HandIn {
  readonly kind: 'oneFile' | 'namedFiles' | 'namedFilesOfLanguage';
  readonly names: readonly string[];
}

export interface AssignedProblem {
  readonly assignment?: AssignmentTerms;
  readonly points: number;
  readonly handIn: HandIn;
}

export type IndexedProblem = AssignedProblem & Pick<Problem, 'id' | 'title'> & { readonly page: string };

export function renderIndexPage(problems: readonly IndexedProblem[], view: View): string {
  const messages = HANDOUT_MESSAGES[view.lang ?? 'en'];
  const parts = [...groupBy(problems, ({ assignment }) => assignment)];
  const body = html`<main class="index">
    ${parts.map(([terms, own]) => renderAssignment(terms ?? {}, own, messages))}
    <p class="facts">${messages.handInAdvice}</p>
  </main>`;
  const title = parts.map(([terms]) => terms?.title ?? messages.problems).join(', ');
  return renderPage({ title, lang: view.lang, body, style });
}

export function renderHandIn({ kind, names }: HandIn, messages: HandoutMessages): Markup {
  return html`${messages[kind]} ${names.map((name, index) => html`${index > 0 && ', '}<code>${name}</code>`)}`;
}

function renderAssignment(
  terms: AssignmentTerms,
  problems: readonly IndexedProblem[],
  messages: HandoutMessages,
): Markup {
  const { title = messages.problems, due } = terms;
  const late = describeLateRule(terms, messages);
  const manual = Object.entries(terms.manual ?? {});
  const all = [...problems.map(({ points }) => points), ...manual.map(([, points]) => points)];
  const row = (name: Markup | string, points: number, files?: Markup): Markup =>
    html`<tr><td>${name}</td> <td>${rounded(points)}</td> <td>${files}</td></tr>`;
  return html`<header>
      <h1>${title}</h1>
      ${
        (due || late) &&
        html`<dl class="limits">
        ${due && html`<div><dt>${messages.due}</dt><dd>${due}</dd></div>`}
        ${late && html`<div><dt>${messages.late}</dt><dd>${late}</dd></div>`}
      </dl>`
      }
    </header>
    <div class="box"><table>
      <thead><tr><th>${messages.problem}</th> <th>${messages.points}</th> <th>${messages.handIn}</th></tr></thead>
      <tbody>
        ${problems.map((one) => row(html`<a href="${encodeURIComponent(one.page)}">${problemName(one)}</a>`, one.points, renderHandIn(one.handIn, messages)))}
        ${manual.map(([name, points]) => row(messages.manualMark(name), points))}
        ${all.length > 1 && row(html`<b>${messages.total}</b>`, sum(all))}
      </tbody>
    </table></div>`;
}

function describeLateRule({ latePenalty }: AssignmentTerms, messages: HandoutMessages): string | undefined {
  const percent = (share: number): string => `${rounded(share * 100)}%`;
  if (!latePenalty) return undefined;
  if (typeof latePenalty === 'number') return messages.lateOnce(percent(latePenalty));
  return messages.latePerDay(percent(latePenalty.perDay), percent(latePenalty.max ?? 1));
}

function rounded(figure: number): number {
  return Number(figure.toFixed(2));
}
