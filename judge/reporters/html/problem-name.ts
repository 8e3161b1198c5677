import type { Section } from '../shared/outline.ts';
import { html, type Markup } from './markup.ts';

export function problemName({ id, title }: Section['problem']): Markup {
  return title === id ? html`${id}` : html`<span class="id">${id}</span> ${title}`;
}
