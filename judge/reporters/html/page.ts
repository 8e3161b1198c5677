/// <reference path="./embed.d.ts" />

import { reportMessages } from '../../messages/pages/report.ts';
import type { Report } from '../../model/report/report.ts';
import { VERDICTS } from '../../model/verdict.ts';
import { summarizeCheck } from '../shared/check.ts';
import { classSummaryOf } from '../shared/class-outline.ts';
import { isLargeRun } from '../shared/large-run.ts';
import { sectionsOf, summaryOf } from '../shared/outline.ts';
import { verdictsOf } from '../shared/search.ts';
import { translateReport } from '../shared/translate.ts';
import { type View, verdictName } from '../shared/view.ts';
import mainScript from './browser/main.ts?embed';
import readStatementScript from './browser/statements.ts?embed-on-use';
import { rosterSection } from './class/roster.ts';
import { filesSection, overviewSections, scoresSection, similaritySection } from './class/sections.ts';
import { renderPage } from './document.ts';
import { largeRunSections } from './large-run.ts';
import { html, type Markup } from './markup.ts';
import { masthead } from './masthead.ts';
import { pack, withFinalScores } from './packing.ts';
import { problemSection } from './problem-section.ts';
import pageStyle from './styles/page.css?embed';

export function renderHtml(stored: Report, view: View): string {
  const report = translateReport(stored, view);
  const messages = reportMessages(view);
  const sections = withFinalScores(sectionsOf(report), report.students);
  const { students, similarity } = report;
  const summary = report.check
    ? summarizeCheck(report.check, view)
    : (students ? classSummaryOf : summaryOf)(report, view);
  const body = html`
    ${masthead(report, summary, sections, view)}
    <main>
      ${students && overviewSections(report, view)}
      ${students ? rosterSection(report, filters(report, view), view) : sections.length > 0 && filters(report, view)}
      ${!students && html`<p class="note no-match" id="no-solution" hidden>${messages.noMatch}</p>`}
      ${students && scoresSection(report, sections, view)}
      ${similaritySection(report, view)}
      ${isLargeRun(report) ? largeRunSections(report, sections, view) : sections.map((section, index) => problemSection(section, index, report.machine.approximate, view))}
      ${filesSection(report, view)}
      <div id="printed"></div>
    </main>
    ${footer(report, view)}
    <dialog aria-label="${messages.details}">
      <nav>
        <button type="button" value="-1" aria-label="${messages.previousCase}">← ${messages.previous}</button>
        <button type="button" value="1" aria-label="${messages.nextCase}">${messages.next} →</button>
        <button type="button" id="close" autofocus>${messages.close}</button>
      </nav>
      <div id="evidence"></div>
    </dialog>`;
  const data = { ...pack(sections, view), similarity };
  const hasStatement = sections.some(({ problem }) => problem.statement?.text);
  return renderPage({
    title: `${messages.title}: ${summary.text}`,
    lang: view.lang,
    body,
    style: `${pageStyle}:root{--scroll-hint:${JSON.stringify(messages.scrollHint)}}`,
    script: hasStatement ? readStatementScript() + mainScript : mainScript,
    data,
    policy: hasStatement ? [{ 'img-src': ['data:'] }] : [],
  });
}

function filters({ results, students }: Report, view: View): Markup {
  const messages = reportMessages(view);
  const options = [...VERDICTS, 'SKIP' as const].map((verdict) => {
    const count = results.filter((result) => verdictsOf(result).includes(verdict)).length;
    return count > 0 && html`<option value="${verdict}">${verdict} ${verdictName(verdict, view)} (${count})</option>`;
  });
  return html`
    <noscript><p class="note">${messages.needsScripts}</p></noscript>
    <div class="filters" role="search">
      <input type="search" id="search" placeholder="${students ? messages.searchStudents : messages.searchSolutions}" aria-label="${students ? messages.searchLabel : messages.searchSolutions}">
      <select id="verdict" aria-label="${messages.verdictLabel}"><option value="">${messages.allVerdicts}</option>${options}</select>
      <label><input type="checkbox" id="surprises"> ${students ? messages.notAllAccepted : messages.notAsExpected}</label>
      <output></output>
      <small class="hint">${messages.gridHint}</small>
    </div>`;
}

function footer({ results, students, machine, judgeVersion }: Report, view: View): Markup {
  const messages = reportMessages(view);
  const seen = new Set(results.flatMap(({ verdict, cases }) => [verdict, ...cases.map((run) => run.verdict)]));
  const names = VERDICTS.filter((verdict) => seen.has(verdict)).map((code) => `${code} ${verdictName(code, view)}`);
  const toolchains = Object.entries(machine.toolchains).map(([language, version]) => `${language}: ${version}`);
  return html`<footer>
    <ul class="legend">
      <li><span class="run passed">✓</span> ${messages.passed}</li>
      <li><span class="run passed near">✓</span> ${messages.nearLimit}</li>
      ${!students && html`<li><span class="run expected">WA</span> ${messages.failedAsExpected}</li>`}
      <li><span class="run unexpected">WA</span> ${messages.failed}</li>
      ${seen.has('JE') && html`<li><span class="run error">JE</span> ${messages.judgeFault}</li>`}
      <li><span class="run skipped">–</span> ${messages.skipped}</li>
    </ul>
    <p>${names.join(' · ')}</p>
    <p>${[`judge ${judgeVersion}`, machine.cpu, machine.platform, ...toolchains].join(' · ')}</p>
    <p>${messages.runner(machine.runner, machine.isolation.join(', '))}</p>
  </footer>`;
}
