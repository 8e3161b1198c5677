// A page with statements gets this script. Loading markdown-it and temml in Node would slow every `judge run`.
import { renderStatement } from '../statement/statement.ts';
import { fill } from './elements.ts';

for (const source of document.querySelectorAll('.statement-fold > .markdown')) {
  const render = (): void => {
    fill(source, renderStatement(source.textContent));
    source.className = '';
  };
  source.parentElement?.addEventListener('toggle', render, { once: true });
}
