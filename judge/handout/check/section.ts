/// <reference path="../../reporters/html/embed.d.ts" />
import { bytesOf } from '../../files/content.ts';
import { decodeText } from '../../files/text.ts';
import { NODE_ON_BOJ } from '../../languages/node/toolchain.ts';
import { type Reason, SAMPLE_CHECK } from '../../messages/pages/sample-check.ts';
import { type BuiltInChecker, type Case, demandsOf, isProgram, type Problem } from '../../model/problem.ts';
import { hashOf } from '../../reporters/html/document.ts';
import { html, Markup } from '../../reporters/html/markup.ts';
import type { Lang, View } from '../../reporters/shared/view.ts';
import frameScript from './browser/frame.ts?embed';
import script from './browser/main.ts?embed';
import readPatternEngine from './browser/pattern-engine.ts?embed-on-use';
import { type CheckData, type Nodes, type Sample, SCRIPT_FILE } from './data.ts';
import style from './section.css?embed';

export interface SampleCheckSection {
  readonly markup: Markup;
  /** The script is empty if the page cannot check this problem. It must come after the markup. */
  readonly script: string;
  readonly style: string;
  /** The sources to add to the page's Content-Security-Policy, by directive. */
  readonly policy: Readonly<Record<string, readonly string[]>>;
}

/** The frame and its worker inherit the page's policy, which is what keeps a solution from the network. */
const POLICY = { 'script-src': ["'unsafe-eval'", hashOf(frameScript)], 'worker-src': ['blob:'] };

/** The part of a problem's page in which a student runs a solution on the samples. */
export function sampleCheckSection(
  problem: Problem,
  samples: readonly Case[],
  nodes: Nodes,
  view: View,
): SampleCheckSection {
  const { lang = 'en' } = view;
  const { labels, reasons } = SAMPLE_CHECK;
  const frame = (content: Markup): Markup =>
    html`<section id="sample-check"><h2>${labels.heading[lang]}</h2>${content}</section>`;
  const refuse = (reason: Reason): SampleCheckSection => ({
    markup: frame(html`<p>${reasons[reason][lang]('')}</p>`),
    script: '',
    style: '',
    policy: {},
  });
  const { checker, interactor, drivers } = problem;
  if (interactor) return refuse('interactor');
  if (isProgram(checker)) return refuse('checker');
  if (drivers?.javascript || drivers?.typescript) return refuse('driver');
  if (samples.length === 0) return refuse('noSamples');

  const data = JSON.stringify(dataOf(problem, checker, samples, nodes, lang)).replaceAll('<', '\\u003c');
  const markup = frame(html`
    <p>${labels.scope[lang]}</p>
    <noscript><p>${labels.needsScript[lang]}</p></noscript>
    <label>${labels.source[lang]}<textarea rows="12" spellcheck="false" autocapitalize="off"></textarea></label>
    <div class="actions">
      <button type="button">${labels.check[lang]}</button>
      <button type="button" class="stop" disabled>${labels.stop[lang]}</button>
      <label>${labels.choose[lang]} <input type="file"></label>
    </div>
    <p role="status"></p>
    <p class="forbidden" aria-live="polite"></p>
    <div class="details"></div>
    <script type="application/json">${new Markup(data)}</script>`);
  const engine = samples.some(({ matches }) => matches?.length) ? readPatternEngine() : '';
  return { markup, script: engine + script, style, policy: POLICY };
}

function dataOf(
  problem: Problem,
  checker: BuiltInChecker,
  samples: readonly Case[],
  nodes: Nodes,
  lang: Lang,
): CheckData {
  const { callee, limits, ignorePrompts, forbid, provided = {} } = problem;
  const scripts = Object.entries(provided).filter(([name]) => SCRIPT_FILE.test(name));
  return {
    lang,
    checker,
    ignorePrompts,
    forbid,
    // A student's computer may be slow, so the page always waits as long as BOJ does for Node.
    stopAfterMs: limits.cpuMs * NODE_ON_BOJ.timeFactor + NODE_ON_BOJ.extraMs,
    setup: {
      callee,
      provided: Object.fromEntries(scripts.map(([name, content]) => [name, decodeText(bytesOf(content))])),
      hasDataFiles: scripts.length < Object.keys(provided).length,
      nodes,
      outputBytes: limits.outputBytes,
    },
    samples: samples.map(toSample),
  };
}

function toSample({ name, input, answer, argv = [], ignoresStdout, ...rest }: Case): Sample {
  const lacksAnswer = rest.needsAnswer !== undefined || rest.fault !== undefined;
  return {
    name,
    input: bytesOf(input).toString('base64'),
    answer: bytesOf(answer).toString('base64'),
    argv,
    ignoresStdout,
    ...demandsOf(rest),
    obstacle: rest.files || rest.writes ? 'sampleFiles' : lacksAnswer ? 'noAnswer' : undefined,
  };
}
