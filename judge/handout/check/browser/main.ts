// The page's script: it takes a solution, and shows what becomes of each sample.

import { SAMPLE_CHECK } from '../../../messages/pages/sample-check.ts';
import { formatBytes, MB } from '../../../model/units.ts';
import { type CheckData, type NoVerdict, SCRIPT_FILE, type SourceFile } from '../data.ts';
import { checkSample } from './check-sample.ts';
import { explain, mentionForbidden, showOutcome } from './show.ts';

const LARGEST_SOURCE_BYTES = MB;
const TOO_LARGE: NoVerdict = { reason: 'largeSource', detail: formatBytes(LARGEST_SOURCE_BYTES) };

/** These hold for every sample, so they are said once. */
const ABOUT_THE_CODE = ['syntax', 'otherLanguage', 'dialect', 'runtime'];
const DRAFT = `judge-draft:${location.pathname}`;

const section = document.getElementById('sample-check') as HTMLElement;
const find = <Found extends HTMLElement>(selector: string): Found => section.querySelector(selector) as Found;
const editor = find<HTMLTextAreaElement>('textarea');
const chooser = find<HTMLInputElement>('input');
const status = find('[role=status]');
const results = find('.details');
const stopButton = find<HTMLButtonElement>('.stop');
const notice = find('.forbidden');
const data: CheckData = JSON.parse(find('script').textContent ?? '');
const { lang } = data;

let fileName: string | undefined;
let current = new AbortController();

/** The draft lasts as long as the tab, so the next student at a shared computer does not find it. */
function saveDraft(): void {
  try {
    sessionStorage.setItem(DRAFT, JSON.stringify({ name: fileName, text: editor.value }));
  } catch {
    // The check works without storage.
  }
}

function restoreDraft(): void {
  try {
    const draft: SourceFile | null = JSON.parse(sessionStorage.getItem(DRAFT) ?? 'null');
    if (!draft) return;
    editor.value = draft.text;
    fileName = draft.name;
  } catch {
    // The check works without storage.
  }
}

function setBusy(isBusy: boolean): void {
  results.ariaBusy = String(isBusy);
  if (!isBusy && document.activeElement === stopButton) find('button').focus();
  stopButton.disabled = !isBusy;
}

/** Stops the check that is running, and removes results that are about other code. */
function reset(message: string): AbortSignal {
  current.abort();
  current = new AbortController();
  results.replaceChildren();
  notice.textContent = '';
  setBusy(false);
  status.textContent = message;
  return current.signal;
}

async function checkAll(): Promise<unknown> {
  const source = { name: fileName, text: editor.value };
  if (source.text.trim() === '') return reset(SAMPLE_CHECK.labels.empty[lang]);
  if (source.text.length > LARGEST_SOURCE_BYTES) return reset(explain(TOO_LARGE, lang));
  const signal = reset(SAMPLE_CHECK.labels.running[lang]);
  setBusy(true);
  const stop = new AbortController();
  stopButton.onclick = () => stop.abort();
  signal.addEventListener('abort', () => stop.abort());
  notice.textContent = mentionForbidden(source.text, data.forbid ?? [], lang);
  let passed = 0;
  let undecided = 0;
  for (const sample of data.samples) {
    const outcome = await checkSample(data, sample, source, stop.signal);
    if (signal.aborted) return;
    if ('reason' in outcome && ABOUT_THE_CODE.includes(outcome.reason)) return reset(explain(outcome, lang));
    if ('reason' in outcome) undecided++;
    else if (outcome.verdict === 'AC') passed++;
    results.append(showOutcome(sample.name, outcome, lang));
  }
  status.textContent = SAMPLE_CHECK.summary[lang](passed, undecided, data.samples.length);
  setBusy(false);
}

async function checkFile(file: File | undefined): Promise<unknown> {
  if (!file) return;
  if (!SCRIPT_FILE.test(file.name)) return reset(explain({ reason: 'language', detail: file.name }, lang));
  if (file.size > LARGEST_SOURCE_BYTES) return reset(explain(TOO_LARGE, lang));
  try {
    editor.value = new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    return reset(explain({ reason: 'encoding', detail: file.name }, lang));
  }
  fileName = file.name;
  saveDraft();
  return checkAll();
}

restoreDraft();
find('button').addEventListener('click', checkAll);
editor.addEventListener('input', () => {
  fileName = undefined;
  saveDraft();
  reset('');
});
chooser.addEventListener('change', () => {
  checkFile(chooser.files?.[0]);
  // Otherwise the same file could not be chosen again after it was edited.
  chooser.value = '';
});
// A file that misses the box would replace the page, so the whole page takes it.
for (const type of ['dragover', 'drop'] as const) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (type === 'dragover') return;
    section.scrollIntoView();
    checkFile(event.dataTransfer.files[0]);
  });
}
