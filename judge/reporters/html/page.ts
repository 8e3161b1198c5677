/// <reference path="./embed.d.ts" />

import type { Report } from '../../model/report/report.ts';
import { expectationOf } from '../../model/report/result.ts';
import { VERDICTS } from '../../model/verdict.ts';
import { classSummaryOf } from '../shared/class-outline.ts';
import { warningsToShow } from '../shared/forbidden.ts';
import { caveatsOf, type Section, type Summary, sectionsOf, summaryOf } from '../shared/outline.ts';
import { type View, verdictName } from '../shared/view.ts';
import { SIGNS } from './badge.ts';
import script from './browser/main.ts?embed';
import { rosterSection } from './class/roster.ts';
import { classLinks, filesSection, overviewSections, scoresSection, similaritySection } from './class/sections.ts';
import { renderPage } from './document.ts';
import { html, type Markup, problemName } from './markup.ts';
import { pack } from './packing.ts';
import { problemSection } from './problem-section.ts';
import style from './styles/page.css?embed';

export function renderHtml(report: Report, view: View): string {
  const sections = sectionsOf(report);
  const { students, similarity } = report;
  const summary = students ? classSummaryOf(report) : summaryOf(report);
  const body = html`
    ${masthead(report, summary, sections)}
    <main>
      ${students && overviewSections(report)}
      ${students ? rosterSection(report, filters(report, view), view) : sections.length > 0 && filters(report, view)}
      ${students && scoresSection(report, sections)}
      ${similaritySection(report)}
      ${sections.map((section, index) => problemSection(section, index, report.machine.approximate, view))}
      ${filesSection(report)}
      <div id="printed"></div>
    </main>
    ${footer(report, view)}
    <dialog aria-label="Details">
      <nav>
        <button type="button" value="-1" aria-label="Previous case">← Previous</button>
        <button type="button" value="1" aria-label="Next case">Next →</button>
        <button type="button" id="close" autofocus>Close</button>
      </nav>
      <div id="evidence"></div>
    </dialog>`;
  const data = { ...pack(sections, view), similarity };
  return renderPage({ title: `Judge report: ${summary.text}`, body, style, script, data });
}

function masthead(report: Report, { expectation, text }: Summary, sections: readonly Section[]): Markup {
  const [headline, ...asides] = text.split('; ');
  const notes = [...caveatsOf(report), ...warningsToShow(report)];
  return html`<header class="masthead">
    <p class="facts"><b>Judge report</b> · ${report.assignment && `${report.assignment.input} · `}${report.createdAt.replace(/T(\d\d:\d\d).*Z$/, ' $1 UTC')}</p>
    <h1><span class="sign ${expectation}" aria-hidden="true">${SIGNS[expectation]}</span>${headline}</h1>
    ${asides.length > 0 && html`<p class="note error">Also: ${asides.join(', ')}.</p>`}
    ${notes.map((note) => html`<p class="note error">${note}</p>`)}
    ${report.students ? classLinks(report, sections) : sections.length > 1 && html`<nav aria-label="Problems">${sections.map(problemCard)}</nav>`}
  </header>`;
}

function problemCard({ problem, results }: Section, index: number): Markup {
  const order = Object.keys(SIGNS);
  const expectations = results.map(expectationOf).sort((a, b) => order.indexOf(a) - order.indexOf(b));
  const asExpected = expectations.filter((expectation) => expectation === 'expected').length;
  const bars = [...new Set(expectations)].map((expectation) => {
    const start = expectations.indexOf(expectation);
    const width = expectations.lastIndexOf(expectation) + 1 - start;
    return html`<rect class="${expectation}" x="${start}" width="${width}" height="1"/>`;
  });
  return html`<a href="#problem-${index}">
    <b>${problemName(problem)}</b> <small>${asExpected} of ${results.length} as expected</small>
    <svg viewBox="0 0 ${results.length} 1" preserveAspectRatio="none" aria-hidden="true">${bars}</svg>
  </a>`;
}

function filters({ results, students }: Report, view: View): Markup {
  const options = [...VERDICTS, 'SKIP' as const].map((verdict) => {
    const count = results.filter((result) => result.verdict === verdict).length;
    return count > 0 && html`<option value="${verdict}">${verdict} ${verdictName(verdict, view)} (${count})</option>`;
  });
  return html`
    <noscript><p class="note">Sorting, filtering and the details of failures need scripts.</p></noscript>
    <div class="filters" role="search">
      <input type="search" id="search" placeholder="${students ? 'Id or name' : 'Name or language'}" aria-label="Filter by name or language">
      <select id="verdict" aria-label="Filter by verdict"><option value="">All verdicts</option>${options}</select>
      <label><input type="checkbox" id="surprises"> ${students ? 'Not all accepted' : 'Not as expected'}</label>
      <output></output>
      <small class="hint">Choose a cell for its details, or a heading to sort</small>
    </div>`;
}

function footer({ results, students, machine, judgeVersion }: Report, view: View): Markup {
  const seen = new Set(results.flatMap(({ verdict, cases }) => [verdict, ...cases.map((run) => run.verdict)]));
  const names = VERDICTS.filter((verdict) => seen.has(verdict)).map((code) => `${code} ${verdictName(code, view)}`);
  const toolchains = Object.entries(machine.toolchains).map(([language, version]) => `${language}: ${version}`);
  return html`<footer>
    <ul class="legend">
      <li><span class="run passed">✓</span> passed</li>
      <li><span class="run passed near">✓</span> near a limit</li>
      ${!students && html`<li><span class="run expected">WA</span> failed as expected</li>`}
      <li><span class="run unexpected">WA</span> failed</li>
      ${seen.has('JE') && html`<li><span class="run error">JE</span> the judge's fault: no score, not a zero</li>`}
      <li><span class="run skipped">–</span> skipped</li>
    </ul>
    <p>${names.join(' · ')}</p>
    <p>${[`judge ${judgeVersion}`, machine.cpu, machine.platform, ...toolchains].join(' · ')}</p>
    <p>Runner: ${machine.runner} · Isolation: ${machine.isolation.join(', ') || 'none'}</p>
  </footer>`;
}
