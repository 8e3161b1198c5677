import { HANDOUT_MESSAGES, type HandoutMessages } from '../../../messages/pages/handout.ts';
import { isProgram, type Limits, type Problem, testOf } from '../../../model/problem.ts';
import { formatBytes, formatTime } from '../../../model/units.ts';
import { isOnClosedSite, linkAddressOf } from '../../shared/closed-site.ts';
import type { View } from '../../shared/view.ts';
import script from '../browser/copy.ts?embed';
import { type PolicyAddition, renderPage } from '../document.ts';
import { html, type Markup, problemName, webLink } from '../markup.ts';
import { renderStatement, STATEMENT_POLICY, STATEMENT_STYLE, type StatementImages } from '../statement/statement.ts';
import style from './handout.css?embed';
import { type AssignedProblem, INDEX_PAGE, renderHandIn } from './index-page.ts';
import { type NamedText, quoteWord, renderBox, renderSample, type ShownSample } from './samples.ts';

export type ShownStatement =
  | { readonly markdown: string; readonly images: StatementImages }
  /** A statement that is no text, such as a PDF, is offered as a download. */
  | { readonly fileName: string; readonly uri: string };

export interface HandoutPage extends AssignedProblem {
  readonly problem: Problem;
  readonly statement?: ShownStatement;
  /** The limits of the languages that get extra time or memory, by language id. */
  readonly languageLimits: ReadonlyMap<string, Limits>;
  readonly samples: readonly ShownSample[];
  /** Each name is a path in the handout. */
  readonly starter: readonly NamedText[];
  /** The part that checks a pasted solution. */
  readonly check?: {
    readonly markup: Markup;
    readonly script: string;
    readonly style: string;
    readonly policy: PolicyAddition;
  };
}

export function renderHandoutPage(page: HandoutPage, view: View): string {
  const { assignment, problem, samples, starter, check } = page;
  const { id, title, limits, url } = problem;
  const messages = HANDOUT_MESSAGES[view.lang ?? 'en'];
  const rules = listRules(page, messages);
  const inputLabel = problem.interactor ? messages.interactorInput : messages.input;
  const body = html`<header>
      <p class="facts"><a href="${INDEX_PAGE}">${assignment?.title ?? messages.problems}</a></p>
      <h1>${problemName(problem)}</h1>
      <dl class="limits">
        <div><dt>${messages.timeLimit}</dt><dd>${formatTime(limits.cpuMs)}</dd></div>
        <div><dt>${messages.memoryLimit}</dt><dd>${formatBytes(limits.memoryBytes)}</dd></div>
        ${assignment?.due && html`<div><dt>${messages.due}</dt><dd>${assignment.due}</dd></div>`}
        ${url && html`<div><dt>${messages.source}</dt><dd>${isOnClosedSite(url) ? messages.closedSite : webLink(messages.original, url)}</dd></div>`}
      </dl>
    </header>
    <main>
      ${renderStatementPart(page, messages)}
      ${rules.length > 0 && html`<section><h2>${messages.rules}</h2><ul>${rules.map((rule) => html`<li>${rule}</li>`)}</ul></section>`}
      ${starter.length > 0 && html`<section><h2>${messages.starter}</h2>${starter.map((file) => renderBox(file.name, file, messages))}</section>`}
      <section>
        <h2>${messages.samples}</h2>
        ${samples.length === 0 && html`<p class="note">${messages.noSamples}</p>`}
        ${samples.map((sample, index) => renderSample(sample, index + 1, inputLabel, messages))}
      </section>
      ${check?.markup}
      <section><h2>${messages.handIn}</h2><p>${renderHandIn(page.handIn, messages)}</p></section>
      ${samples.length > 0 && renderRunPart(id, messages)}
    </main>`;
  return renderPage({
    title: title === id ? id : `${id} ${title}`,
    lang: view.lang,
    body,
    style: style + STATEMENT_STYLE + (check?.style ?? ''),
    script: script + (check?.script ?? ''),
    policy: [STATEMENT_POLICY, check?.policy ?? {}],
  });
}

function renderStatementPart({ problem, statement }: HandoutPage, messages: HandoutMessages): Markup | false {
  if (!statement) return !linkAddressOf(problem.url) && html`<p class="note">${messages.noStatement}</p>`;
  if ('uri' in statement) {
    const { fileName, uri } = statement;
    return html`<p class="note"><a href="${uri}" download="${fileName}">${messages.statementFile(fileName)}</a></p>`;
  }
  // The page has its own heading, so the statement need not repeat it.
  const names = [problem.id, problem.title].map((name) => name.toLowerCase());
  const markdown = statement.markdown.replace(/^\s*# (.*)/, (line, heading: string) =>
    names.includes(heading.trim().toLowerCase()) ? '' : line,
  );
  return renderStatement(markdown, statement.images);
}

function listRules({ problem, languageLimits }: HandoutPage, messages: HandoutMessages): string[] {
  const { callee, drivers, interactor, ignorePrompts, forbid, provided } = problem;
  const suite = problem.cases.map(testOf).find(Boolean)?.suite;
  const rules = [
    callee && (callee.kind === 'function' ? messages.writeFunction : messages.writeClass)(callee.name),
    suite && messages.suite(suite.solutionName),
    drivers && messages.driver(Object.keys(drivers).join(', ')),
    ...(interactor ? [messages.interactive] : listCheckerRules(problem, messages)),
    ignorePrompts && messages.ignorePrompts,
    provided && messages.provided(Object.keys(provided).join(', ')),
    forbid && messages.forbid(forbid.join(', ')),
    ...[...languageLimits].map(([language, { cpuMs, memoryBytes }]) =>
      messages.languageLimits(language, formatTime(cpuMs), formatBytes(memoryBytes)),
    ),
  ];
  return rules.filter((rule) => typeof rule === 'string');
}

function listCheckerRules({ checker, callee }: Problem, messages: HandoutMessages): (string | false | undefined)[] {
  if (isProgram(checker)) return [messages.checkerProgram];
  const { absolute = 0, relative = 0 } = checker.tolerance ?? {};
  return [
    checker.kind === 'exact' && !callee && messages.exact,
    checker.kind === 'unordered' && messages.anyOrder,
    checker.kind === 'unordered-deep' && messages.anyOrderDeep,
    callee?.inPlace !== undefined && messages.inPlace(callee.inPlace + 1),
    callee?.types && messages.nodes,
    absolute > 0 && relative > 0 && messages.eitherTolerance(absolute, relative),
    absolute > 0 && relative === 0 && messages.absoluteTolerance(absolute),
    absolute === 0 && relative > 0 && messages.relativeTolerance(relative),
    checker.ignoreCase && messages.ignoreCase,
  ];
}

function renderRunPart(id: string, messages: HandoutMessages): Markup {
  return html`<section>
    <h2>${messages.runHeading}</h2>
    <p>${messages.run(`solutions/${id}/`)}</p>
    <div class="box"><pre tabindex="0"><code>judge run --problem ${quoteWord(id)}</code></pre></div>
    <p class="facts">${messages.samplesOnly}</p>
  </section>`;
}
