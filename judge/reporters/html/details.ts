// Markup that explains a result's verdict. It is built in the browser on demand, and in Node for feedback pages.
import type { CaseResult, Result } from '../../model/report/report.ts';
import { hasFailed } from '../../model/report/result.ts';
import { formatBytes, formatTime } from '../../model/units.ts';
import { creditNote, nameOf, remarkOf } from '../shared/outline.ts';
import { plainLines, proseLines } from '../shared/plain-text.ts';
import { type View, verdictName } from '../shared/view.ts';
import { resultBadge, toneOf } from './badge.ts';
import { listing, sideBySide } from './listing.ts';
import { type HtmlContent, html, type Markup } from './markup.ts';
import { wasMeasured } from './matrix.ts';

/** Shows a result, and the evidence of one of its cases. */
export function details(result: Result, run: CaseResult | undefined, view: View): Markup {
  const { score, maxScore, groups, message } = result;
  const facts = [
    remarkOf(result),
    `problem ${result.problem}`,
    result.student !== undefined && result.solution,
    result.machine !== undefined && `timed on ${result.machine}`,
    result.language,
    score !== null && `${score}/${maxScore} points`,
    ...(groups.length > 1 ? groups.map((group) => `${group.name} ${group.score ?? '–'}/${group.maxScore}`) : []),
  ];
  return html`<article class="details">
    <header>
      <h2>${nameOf(result)}</h2>
      <p class="facts">${resultBadge(result, view)} ${facts.filter(Boolean).join(' · ')}</p>
    </header>
    ${message && part(result.verdict === 'CE' ? 'Compiler' : 'Cause', listing(proseLines(message)))}
    ${run && caseDetails(run, result, view)}
    ${sourceParts(result, run?.location)}
  </article>`;
}

export function caseDetails(run: CaseResult, result: Result, view: View): Markup {
  const { input, output, difference, stderr } = run;
  const withheld = hasFailed(run) && run.verdict !== 'JE' && !input && !difference;
  return html`
    <section class="outcome ${toneOf(run, result)}">
      <h3>Case ${run.name}: <b>${run.verdict} ${verdictName(run.verdict, view)}</b>${creditNote(run)}</h3>
      ${proseLines(run.message).map((line) => html`<p>${line}</p>`)}
      ${run.verdict === 'SKIP' && html`<p>An earlier failure had already decided the score of its group.</p>`}
      ${wasMeasured(run) && figures(run, result)}
    </section>
    ${withheld && html`<p class="note">The report holds none of this case's data.</p>`}
    ${input && part('Input', listing(plainLines(input.text), { cut: input.cut }))}
    ${output && part('Output', listing(plainLines(output.text), { cut: output.cut }))}
    ${difference && sideBySide(difference)}
    ${stderr && part('Standard error', listing(proseLines(stderr)))}`;
}

function figures(run: CaseResult, { limits }: Result): Markup {
  const notes = [run.sample && 'sample', run.cached && 'cached', run.rerun && 'second run, alone'].filter(Boolean);
  return html`<dl>
    <div><dt>CPU time</dt><dd>${formatTime(run.cpuMs)} <small>of ${formatTime(limits.cpuMs)}</small></dd></div>
    <div><dt>Memory</dt><dd>${formatBytes(run.memoryBytes)} <small>of ${formatBytes(limits.memoryBytes)}</small></dd></div>
    <div><dt>Wall time</dt><dd>${formatTime(run.wallMs)}</dd></div>
    ${run.group !== null && html`<div><dt>Group</dt><dd>${run.group}</dd></div>`}
    ${notes.length > 0 && html`<div><dt>Note</dt><dd>${notes.join(', ')}</dd></div>`}
  </dl>`;
}

export function sourceParts({ sources = [] }: Result, location: CaseResult['location']): HtmlContent {
  return sources.map(({ path, text, cut }) => {
    const marked = location?.file === path ? location.line : undefined;
    const title = marked === undefined ? `Source: ${path}` : `Source: ${path}, failing at line ${marked}`;
    return part(title, listing(proseLines(text), { marked, cut }));
  });
}

export function part(title: string, content: Markup): Markup {
  return html`<section><h4>${title}</h4>${content}</section>`;
}
