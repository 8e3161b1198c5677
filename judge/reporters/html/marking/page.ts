/// <reference path="../embed.d.ts" />

import { MARKING_MESSAGES } from '../../../messages/pages/marking.ts';
import type { View } from '../../shared/view.ts';
import { renderPage } from '../document.ts';
import { html } from '../markup.ts';
import readScript from './browser/main.ts?embed-on-use';
import style from './marking.css?embed';
import type { ClassState } from './protocol.ts';

export function renderMarkingPage(state: ClassState, { lang = 'en' }: View): string {
  const say = MARKING_MESSAGES[lang];
  return renderPage({
    title: say.title(state.title),
    lang,
    // Without an icon, a browser asks the server for one.
    head: html`<link rel="icon" href="data:,">`,
    body: html`<noscript>${say.needsScript}</noscript><div id="app"></div>`,
    style,
    script: readScript(),
    data: state,
    policy: [{ 'connect-src': ["'self'"], 'img-src': ['data:'] }],
  });
}
