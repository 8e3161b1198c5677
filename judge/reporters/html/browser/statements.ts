// A page with statements gets this script. Loading markdown-it and temml in Node would slow every `judge run`.
import type { ReportStatement } from '../../../model/report/report.ts';
import { renderStatement } from '../statement/statement.ts';
import { fill } from './elements.ts';

for (const source of document.querySelectorAll<HTMLElement>('.statement-fold > .markdown')) {
  const render = (): void => {
    const images: ReportStatement['images'] = JSON.parse(source.dataset.images ?? '[]');
    fill(
      source,
      renderStatement(source.textContent, (wanted) => images?.find(({ address }) => address === wanted)?.uri),
    );
    source.parentElement
      ?.querySelector('.images-missing')
      ?.toggleAttribute('hidden', !source.querySelector('.missing-image'));
    source.className = '';
  };
  source.parentElement?.addEventListener('toggle', render, { once: true });
}
