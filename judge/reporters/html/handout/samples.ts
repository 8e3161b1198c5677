import type { HandoutMessages } from '../../../messages/pages/handout.ts';
import type { CaseDemands } from '../../../model/problem.ts';
import { plainJson } from '../../shared/plain-text.ts';
import { type HtmlContent, html, Markup } from '../markup.ts';

export interface ShownText {
  readonly text: string;
  /** If `text` is only a part or an approximation, this file of the handout has the whole. */
  readonly wholeIn?: string;
}

export type NamedText = ShownText & { readonly name: string };

export interface ShownCall {
  readonly call: ShownText;
  /** A call with neither a value nor an exception is not checked. */
  readonly returns?: ShownText;
  readonly throws?: readonly string[];
}

export interface ShownSample extends CaseDemands {
  readonly name: string;
  readonly argv?: readonly string[];
  readonly files: readonly NamedText[];
  readonly writes: readonly NamedText[];
  readonly input?: ShownText;
  readonly output?: ShownText;
  /** A function's or a class's sample has these in place of an input and an output. */
  readonly calls?: readonly ShownCall[];
  /** A file of unit tests stands alone. */
  readonly tests?: NamedText;
}

const TAB = new Markup('\t');
const LINE_BREAK = new Markup('\n');

export function renderSample(
  sample: ShownSample,
  number: number,
  inputLabel: string,
  messages: HandoutMessages,
): Markup {
  const { name, argv, files, writes, input, output, calls, exit, contains = [], matches = [] } = sample;
  const box = (label: string, shown: ShownText): Markup => renderBox(label, shown, messages);
  const given = [
    ...(argv ? [box(messages.arguments, { text: argv.map(quoteWord).join(' ') })] : []),
    ...files.map((file) => box(messages.givenFile(file.name), file)),
    ...(input ? [box(inputLabel, input)] : []),
  ];
  const wanted = [
    ...(output ? [box(messages.output, output)] : []),
    ...contains.map((text) => box(messages.contains, { text })),
    ...matches.map((text) => box(messages.matches, { text })),
    ...(exit === undefined ? [] : [box(messages.exitCode, { text: String(exit) })]),
    ...writes.map((file) => box(messages.writtenFile(file.name), file)),
  ];
  return html`<section class="sample">
    <h3>${messages.sample(number)}${!/^(sample|example)?[ _-]?\d*$/i.test(name) && html` <small>${name}</small>`}</h3>
    ${calls && renderCalls(calls, messages)}${sample.tests && box(sample.tests.name, sample.tests)}
    <div class="sides">${[given, wanted].map((boxes) => boxes.length > 0 && html`<div>${boxes}</div>`)}</div>
  </section>`;
}

/** Renders a text with its label, and a button that copies it exactly. */
export function renderBox(label: string, shown: ShownText, messages: HandoutMessages): Markup {
  const { text, wholeIn } = shown;
  return html`<figure class="box">
    <figcaption><span>${label}</span>${!wholeIn && text !== '' && copyButton(text, label, messages)}</figcaption>
    ${text === '' && !wholeIn ? html`<p>${messages.empty}</p>` : html`<pre tabindex="0"><code>${renderLines(text)}</code></pre>`}
    ${wholeIn && html`<p>${messages.cut(wholeIn)}</p>`}
  </figure>`;
}

function renderCalls(calls: readonly ShownCall[], messages: HandoutMessages): Markup {
  const rows = calls.map(({ call, returns, throws }) => {
    const words = throws ? messages.throws(throws) : messages.unchecked;
    return html`<tr><td><code>${call.text}</code></td><td>${returns ? html`<code>${returns.text}</code>` : html`<i>${words}</i>`}</td></tr>`;
  });
  const cut = new Set(calls.flatMap(({ call, returns }) => [call.wholeIn ?? [], returns?.wholeIn ?? []].flat()));
  const label = calls.length > 1 ? messages.calls : messages.call;
  const button = cut.size === 0 && copyButton(calls.map(({ call }) => call.text).join('\n'), label, messages);
  return html`<div class="box">
    <table>
      <thead><tr><th>${label}</th><th><div><span>${messages.result}</span>${button}</div></th></tr></thead>
      <tbody>${rows}</tbody>
    </table>
    ${[...cut].map((path) => html`<p>${messages.cut(path)}</p>`)}
  </div>`;
}

/** The button holds its own copy of the text, because the page shows invisible characters as escapes. */
function copyButton(text: string, label: string, { copy, copied, copyFailed }: HandoutMessages): Markup {
  const json = plainJson(JSON.stringify(text));
  return html`<button type="button" title="${label}" aria-live="polite" data-copy="${json}" data-done="${copied}" data-failed="${copyFailed}">${copy}</button>`;
}

function renderLines(text: string): HtmlContent {
  const parts = text.replace(/\n$/, '').split(/([\t\n])/);
  return parts.map((part) => (part === '\t' ? TAB : part === '\n' ? LINE_BREAK : part));
}

export function quoteWord(word: string): string {
  return /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
