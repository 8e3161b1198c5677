import { type DetailsMessages, detailsMessages } from '../../../messages/pages/details.ts';
import type { CaseResult, Excerpt, Result } from '../../../model/report/report.ts';
import { hasFailed } from '../../../model/report/result.ts';
import { formatBytes, formatTime } from '../../../model/units.ts';
import { isCall, resultLabel, wasCutShort } from '../../shared/evidence.ts';
import { creditNote } from '../../shared/outline.ts';
import { plainLines, proseLines } from '../../shared/plain-text.ts';
import { outputBesideTranscript } from '../../shared/transcript.ts';
import { type View, verdictName } from '../../shared/view.ts';
import { toneOf } from '../badge.ts';
import { type HtmlContent, html, type Markup } from '../markup.ts';
import { wasMeasured } from '../matrix.ts';
import { withoutCutWord } from './clip.ts';
import { sideBySide } from './difference.ts';
import { listing, part } from './rows.ts';
import { transcriptPart } from './transcript.ts';

/** Shows a case's verdict, message, figures and hint. */
export function caseOutcome(run: CaseResult, result: Result, view: View): Markup {
  const words = detailsMessages(view);
  const isSkipped = run.verdict === 'SKIP';
  const verdict = isSkipped && !result.finished ? words.notRun : `${run.verdict} ${verdictName(run.verdict, view)}`;
  return html`
    <section class="outcome ${toneOf(run, result)}">
      <h3>${words.caseName(run.name)}: <b>${verdict}</b>${creditNote(run, view)}</h3>
      ${proseLines(run.message).map((line) => html`<p>${line}</p>`)}
      ${isSkipped && html`<p>${explainSkip(run, result, words)}</p>`}
      ${wasMeasured(run) && figures(run, result, words)}
    </section>
    ${run.hint && hintPart(run.hint, view)}`;
}

export function hintPart(hint: string, view: View): Markup {
  const lines = proseLines(hint).map((line) => html`<p>${line}</p>`);
  return html`<section class="case-hint"><h4>${detailsMessages(view).hint}</h4>${lines}</section>`;
}

/** Shows what went into a case, and what came out of it. */
export function caseData(run: CaseResult, view: View): Markup {
  const words = detailsMessages(view);
  const { input, answer, difference, stderr, transcript = [] } = run;
  const output = outputBesideTranscript(run);
  const show = ({ text, cut }: Excerpt): Markup =>
    listing(plainLines(cut ? withoutCutWord(text) : text), { cut, view });
  const withheld = hasFailed(run) && run.verdict !== 'JE' && !input && !difference;
  const inputPart = input && part(isCall(run) ? words.call : words.input, show(input));
  const differencePart = difference && sideBySide(difference, view, resultLabel(run, words));
  const outputs = [
    answer && part(words.expected, show(answer)),
    output && part(wasCutShort(run) ? words.printed : words.output, show(output)),
  ];
  const outputPart = answer && output ? html`<div class="difference cut-short">${outputs}</div>` : outputs;
  return html`
    ${withheld && html`<p class="note">${words.withheld}</p>`}
    ${transcript.length > 0 && transcriptPart(transcript, view)}
    ${input && isLong(input) ? [differencePart, outputPart, inputPart] : [inputPart, differencePart, outputPart]}
    ${stderr && part(words.stderr, listing(proseLines(stderr)))}`;
}

/** A long input goes below the difference, which it would push off a phone's screen. */
function isLong({ text }: Excerpt): boolean {
  return text.length > 160 || plainLines(text).length > 6;
}

/** An unfinished result does not record which of its cases a failure skipped, and which the interruption did. */
function explainSkip({ group }: CaseResult, { cases, finished }: Result, words: DetailsMessages): string {
  const groupFailed = cases.some((other) => other.group === group && hasFailed(other));
  if (finished) return groupFailed ? words.settled : words.neverRan;
  return groupFailed ? words.neverRan : words.interrupted;
}

function figures(run: CaseResult, { limits }: Result, words: DetailsMessages): Markup {
  const notes = [run.sample && words.sample, run.cached && words.cached, run.rerun && words.rerun].filter(Boolean);
  const figure = (name: string, value: string, limit?: string): HtmlContent =>
    html`<div><dt>${name}</dt><dd>${value}${limit && html` <small>${words.ofLimit(limit)}</small>`}</dd></div>`;
  return html`<dl>
    ${figure(words.cpuTime, formatTime(run.cpuMs), formatTime(limits.cpuMs))}
    ${figure(words.memory, formatBytes(run.memoryBytes), formatBytes(limits.memoryBytes))}
    ${figure(words.wallTime, formatTime(run.wallMs))}
    ${run.group !== null && figure(words.group, run.group)}
    ${notes.length > 0 && figure(words.note, notes.join(', '))}
  </dl>`;
}
