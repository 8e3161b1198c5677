import { reportMessages } from '../../messages/pages/report.ts';
import type { Report } from '../../model/report/report.ts';
import { expectationOf, hasFailed } from '../../model/report/result.ts';
import { assignmentHeading } from '../shared/class-outline.ts';
import { warningsToShow } from '../shared/forbidden.ts';
import { isLargeRun } from '../shared/large-run.ts';
import { originNotesOf } from '../shared/origins.ts';
import { caveatsOf, needsExplaining, type Section, type Summary } from '../shared/outline.ts';
import type { View } from '../shared/view.ts';
import { resultBadge, SIGNS } from './badge.ts';
import { checkFindings } from './check.ts';
import { classLinks } from './class/sections.ts';
import { type HtmlContent, html, type Markup, problemName } from './markup.ts';

export function masthead(
  report: Report,
  { expectation, text }: Summary,
  sections: readonly Section[],
  view: View,
): Markup {
  const messages = reportMessages(view);
  const [headline, ...asides] = text.split('; ');
  const notes = [...caveatsOf(report, view), ...warningsToShow(report, view)];
  return html`<header class="masthead">
    <p class="facts"><b>${messages.title}</b> · ${report.assignment && `${assignmentHeading(report.assignment)} · `}${report.createdAt.replace(/T(\d\d:\d\d).*Z$/, ' $1 UTC')}</p>
    <h1><span class="sign ${expectation}" aria-hidden="true">${SIGNS[expectation]}</span>${headline}</h1>
    ${report.check ? checkFindings(report.check, report.results, view) : !report.students && tally(report, view)}
    ${asides.length > 0 && html`<p class="note error">${messages.also(asides.join(', '))}</p>`}
    ${originNotesOf(report.problems, view).map((note) => html`<p class="note">${note}</p>`)}
    ${notes.map((note) => html`<p class="note error">${note}</p>`)}
    ${report.students ? classLinks(report, sections, view) : problemCards(sections, isLargeRun(report), view)}
  </header>`;
}

function tally({ results }: Report, view: View): HtmlContent {
  const messages = reportMessages(view);
  const passed = results.filter(({ verdict }) => verdict === 'AC');
  const accepted = passed.filter(({ finished }) => finished).length;
  const failed = results.filter((result) => hasFailed(result) && result.verdict !== 'JE');
  const green = failed.filter((result) => expectationOf(result) === 'expected').length;
  if (passed.length + failed.length === 0) return undefined;
  const counts = [
    (accepted > 0 || passed.length === 0) && messages.acceptedCount(accepted),
    passed.length > accepted && messages.passedChosenCount(passed.length - accepted),
    messages.failedCount(failed.length),
  ];
  return html`<p class="tally"><b>${counts.filter(Boolean).join(', ')}.</b> ${green > 0 && messages.whyGreen(green)}</p>`;
}

function problemCards(sections: readonly Section[], onlyFailed: boolean, view: View): HtmlContent {
  if (onlyFailed) return failureLinks(sections, view);
  const cards = sections.map((section, index) => problemCard(section, index, view));
  return cards.length > 1 && html`<nav aria-label="${reportMessages(view).problems}">${cards}</nav>`;
}

function failureLinks(sections: readonly Section[], view: View): HtmlContent {
  const links = sections.flatMap(({ problem, results }, index) => {
    const failure = results.find(needsExplaining);
    return failure ? html`<a href="#problem-${index}">${resultBadge(failure, view)} ${problem.id}</a>` : [];
  });
  return links.length > 1 && html`<p class="failure-links">${links}</p>`;
}

function problemCard({ problem, results }: Section, index: number, view: View): Markup {
  const order = Object.keys(SIGNS);
  const expectations = results.map(expectationOf).sort((a, b) => order.indexOf(a) - order.indexOf(b));
  const asExpected = expectations.filter((expectation) => expectation === 'expected').length;
  const bars = [...new Set(expectations)].map((expectation) => {
    const start = expectations.indexOf(expectation);
    const width = expectations.lastIndexOf(expectation) + 1 - start;
    return html`<rect class="${expectation}" x="${start}" width="${width}" height="1"/>`;
  });
  return html`<a href="#problem-${index}">
    <b>${problemName(problem)}</b> <small>${reportMessages(view).shareAsExpected(asExpected, results.length)}</small>
    <svg viewBox="0 0 ${results.length} 1" preserveAspectRatio="none" aria-hidden="true">${bars}</svg>
  </a>`;
}
