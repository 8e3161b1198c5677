import { detailsMessages } from '../../messages/pages/details.ts';
import type { CaseResult, DifferenceSide, Excerpt, Result } from '../../model/report/report.ts';
import { formatBytes, formatTime } from '../../model/units.ts';
import { findCompileError } from '../shared/compile-error.ts';
import { isCall, resultLabel, wasCutShort } from '../shared/evidence.ts';
import { creditNote } from '../shared/outline.ts';
import { plainLines, plainText, proseLines } from '../shared/plain-text.ts';
import { outputBesideTranscript, spanText, textBeforeDifference, transcriptLines } from '../shared/transcript.ts';
import { type View, verdictName } from '../shared/view.ts';
import { spaces, widthOf } from '../terminal/width.ts';
import { indented, type Paragraph, prose, quoted } from './layout.ts';

export function caseLine(run: CaseResult, view: View): string {
  const figures = `${formatTime(run.cpuMs)}, ${formatBytes(run.memoryBytes)}`;
  return `${run.name}: ${verdictName(run.verdict, view)}${creditNote(run, view)} (${figures})`;
}

/** Shows a failed case with its cause, what went into it and what came out of it. */
export function failureParagraph(run: CaseResult, { sources }: Result, view: View): Paragraph {
  const words = detailsMessages(view);
  const { input, answer, difference, stderr = '', location } = run;
  const output = outputBesideTranscript(run);
  const show = (label: string, excerpt: Excerpt | undefined): Paragraph => {
    if (!excerpt) return [];
    const lines = plainLines(excerpt.cut ? `${excerpt.text}…` : excerpt.text);
    return quoted(`${label}:`, lines.length > 0 ? lines : [words.empty]);
  };
  const outputLabel = wasCutShort(run) ? words.printed : resultLabel(run, words);
  return [
    plainText(words.caseName(caseLine(run, view))),
    ...indented([
      ...prose(run.message),
      ...transcriptParagraph(run, view),
      ...show(isCall(run) ? words.call : words.input, input),
      ...show(words.expected, difference ? excerptOf(difference.expected) : answer),
      ...show(outputLabel, output ?? (difference && excerptOf(difference.actual))),
      ...quoted(`${words.stderr}:`, proseLines(stderr)),
      ...sourceParagraph(location, sources, view),
    ]),
  ];
}

/** Shows a CE's first error with its source, and then all that the compiler said. */
export function compileErrorParagraph(result: Result, view: View): Paragraph {
  const words = detailsMessages(view);
  const whole = proseLines(result.message ?? '');
  const error = findCompileError(result);
  if (!error) return quoted(`${words.compiler}:`, whole);
  return [
    ...quoted(plainText(`${words.firstError(error.location)}:`), prose(error.cause)),
    ...sourceParagraph(error.location, result.sources, view),
    '',
    ...quoted(`${words.wholeMessage}:`, whole),
  ];
}

function sourceParagraph(location: CaseResult['location'], sources: Result['sources'], view: View): Paragraph {
  if (!location) return [];
  const { file, line } = location;
  const source = proseLines(sources?.find(({ path }) => path === file)?.text ?? '');
  return quoted(plainText(`${detailsMessages(view).failingSource(file, line)}:`), source.slice(line - 1, line));
}

function transcriptParagraph({ transcript = [] }: CaseResult, view: View): Paragraph {
  const words = detailsMessages(view);
  const lines = transcriptLines(transcript).flatMap((line) => {
    const before = textBeforeDifference(line);
    const caret = before === undefined ? [] : [`${spaces(widthOf(before))}^ ${words.firstDifference}`];
    return [line.map(spanText).join(''), ...caret];
  });
  return quoted(`${words.transcript} (${spanText({ text: words.typed, typed: true })}):`, lines);
}

/** The text around the first difference. */
function excerptOf({ line, before, after, cutBefore, cutAfter }: DifferenceSide): Excerpt {
  const start = cutBefore ? '…' : line > before.split('\n').length ? '…\n' : '';
  return { text: start + before + after, cut: cutAfter };
}
