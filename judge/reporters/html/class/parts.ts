import { classMessages } from '../../../messages/pages/class.ts';
import type { Report } from '../../../model/report/report.ts';
import type { View } from '../../shared/view.ts';
import { type HtmlContent, html, type Markup } from '../markup.ts';

export function section(id: string, title: string, content: HtmlContent): Markup {
  return html`<section class="problem" id="${id}"><header><h2>${title}</h2></header>${content}</section>`;
}

/** The script shows this note when the filter hides all that a section lists. */
export function nothingMatches(view: View): Markup {
  return html`<p class="note nothing-matches" hidden>${classMessages(view).nothingMatches}</p>`;
}

/** Makes the attribute by which an element follows the filter: the roster's row of each student whom it is about. */
export function createOwnerMarker({ students = [] }: Report): (ids: readonly (string | undefined)[]) => Markup {
  const rows = new Map<string | undefined, number>(students.map(({ id }, row) => [id, row]));
  return (ids) => html` data-rows="${ids.flatMap((id) => rows.get(id) ?? []).join(' ')}"`;
}
