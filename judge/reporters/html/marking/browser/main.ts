import { h, render } from 'preact';
import { App } from './app.tsx';
import { onKey } from './keyboard.ts';
import { keepInStep } from './saving.ts';

render(h(App, {}), document.getElementById('app') as HTMLElement);
document.addEventListener('keydown', onKey);
keepInStep();
