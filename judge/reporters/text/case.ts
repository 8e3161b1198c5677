import { detailsMessages } from '../../messages/pages/details.ts';
import type { CaseResult, DifferenceSide, Excerpt, Result } from '../../model/report/report.ts';
import { formatBytes, formatTime } from '../../model/units.ts';
import { isCall, wasCutShort } from '../shared/evidence.ts';
import { creditNote } from '../shared/outline.ts';
import { plainLines, plainText, proseLines } from '../shared/plain-text.ts';
import { type View, verdictName } from '../shared/view.ts';
import { indented, type Paragraph, prose, quoted } from './layout.ts';

export function caseLine(run: CaseResult, view: View): string {
  const figures = `${formatTime(run.cpuMs)}, ${formatBytes(run.memoryBytes)}`;
  return `${run.name}: ${verdictName(run.verdict, view)}${creditNote(run, view)} (${figures})`;
}

/** Shows a failed case with its cause, what went into it and what came out of it. */
export function failureParagraph(run: CaseResult, { sources }: Result, view: View): Paragraph {
  const words = detailsMessages(view);
  const { input, answer, output, difference, stderr = '', location } = run;
  const show = (label: string, excerpt: Excerpt | undefined): Paragraph => {
    if (!excerpt) return [];
    const lines = plainLines(excerpt.cut ? `${excerpt.text}…` : excerpt.text);
    return quoted(`${label}:`, lines.length > 0 ? lines : [words.empty]);
  };
  const outputLabel = wasCutShort(run) ? words.printed : isCall(run) ? words.returned : words.output;
  const source = proseLines(sources?.find(({ path }) => path === location?.file)?.text ?? '');
  const crashed = location ? source.slice(location.line - 1, location.line) : [];
  return [
    plainText(words.caseName(caseLine(run, view))),
    ...indented([
      ...prose(run.message),
      ...show(isCall(run) ? words.call : words.input, input),
      ...show(words.expected, difference ? excerptOf(difference.expected) : answer),
      ...show(outputLabel, output ?? (difference && excerptOf(difference.actual))),
      ...quoted(`${words.stderr}:`, proseLines(stderr)),
      ...(location ? quoted(plainText(`${words.failingSource(location.file, location.line)}:`), crashed) : []),
    ]),
  ];
}

/** The text around the first difference. */
function excerptOf({ line, before, after, cutBefore, cutAfter }: DifferenceSide): Excerpt {
  const start = cutBefore ? '…' : line > before.split('\n').length ? '…\n' : '';
  return { text: start + before + after, cut: cutAfter };
}
