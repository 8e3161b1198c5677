import type {
  FolderStressReport,
  SavedCase,
  SkippedSolution,
  StressFailure,
  StressProgress,
  StressReport,
} from '../../model/commands/stress.ts';
import { groupBy } from '../../model/group-by.ts';
import { counted } from '../../model/units.ts';
import { plainText, proseLines } from '../shared/plain-text.ts';
import { verdictName } from '../shared/view.ts';
import { caseLines } from './failure.ts';
import { listingLines } from './listing.ts';
import { dim, EXPECTATION_STYLES, strong, type TerminalStyle } from './style.ts';

const INDENT = '    ';
const MAX_MESSAGE_LINES = 20;
const SHRINKING_NOTES: Readonly<Record<StressFailure['shrinking'], string[]>> = {
  finished: [],
  'out-of-time': ['Shrinking ran out of time. A longer --shrink-time may get further.'],
  interrupted: ['Shrinking was interrupted: this is the smallest input so far.'],
  'no-validator': ['The problem has no validator, so the input was shrunk by generator size only.'],
};

const SKIP_REASONS: Readonly<Record<SkippedSolution['reason'], string>> = {
  'not-accepted': 'not accepted',
  reference: 'the reference',
  'no-generator': 'the problem has no generator',
  'no-reference': 'the problem has no reference',
  'judge-error': 'a judge error',
};
const MOST_SKIPPED_NAMES = 3;

/** `command` repeats the run, and is safe to print. */
export function stressLines(report: StressReport, command: string, style: TerminalStyle): string[] {
  const { outcome, failure, saved, message = '', distinct, seed } = report;
  const heading = (expectation: keyof typeof EXPECTATION_STYLES, text: string): string => {
    const { symbol, paint } = EXPECTATION_STYLES[expectation];
    return `  ${paint(symbol, style)} ${strong(plainText(report.solution), style)}  ${paint(text, style)}`;
  };
  const indented = (lines: readonly string[]): string[] => lines.map((line) => line && INDENT + line);
  const rows = proseLines(message)
    .slice(0, MAX_MESSAGE_LINES)
    .map((text) => ({ text }));
  const quoted = indented(listingLines(rows, style));
  const again = `${INDENT}${dim('Reproduce:', style)} ${command}`;
  if (outcome === 'CE') return [heading('unexpected', `CE ${verdictName('CE', style)}`), ...quoted];
  if (outcome === 'JE') return [heading('error', `JE ${verdictName('JE', style)}`), ...quoted, again];
  if (!failure) {
    const headline = `no failure in ${counted(distinct, 'input')}`;
    return [
      report.complete && distinct > 0
        ? heading('expected', headline)
        : heading('undecided', `stopped, with ${headline}`),
      INDENT + dim(coverageText(report), style),
    ];
  }
  const { verdict } = failure.result;
  return [
    heading('unexpected', `${verdict} ${verdictName(verdict, style)} on input ${report.generated} of seed ${seed}`),
    ...indented([
      ...caseLines(failure.result, undefined, { ...style, columns: style.columns - INDENT.length }),
      '',
      dim(originText(failure), style),
      ...SHRINKING_NOTES[failure.shrinking],
      ...(rows.length > 0
        ? proseLines(message)
        : [saved ? savedText(saved) : dim('Add --save to keep it as a case.', style)]),
    ]),
    again,
  ];
}

/** Sums up a folder, below the lines of its solutions. */
export function folderSummaryLines({ complete, reports, skipped }: FolderStressReport, style: TerminalStyle): string[] {
  const failed = reports.filter(({ outcome }) => outcome === 'failed').length;
  const unjudged = reports.filter(({ outcome }) => outcome === 'JE' || outcome === 'CE').length;
  const headline = [
    complete ? '' : 'The search was interrupted.',
    reports.length > 0
      ? `${failed} of ${counted(reports.length, 'accepted solution')} failed on a generated input.`
      : 'No solution was tried.',
    unjudged > 0 ? `${unjudged} could not be judged.` : '',
  ];
  const leftOut = [...groupBy(skipped, ({ reason }) => reason)].flatMap(([reason, all]) => {
    const names = all.slice(0, MOST_SKIPPED_NAMES).map(({ solution }) => solution);
    const more = all.length > names.length ? ` and ${counted(all.length - names.length, 'other')}` : '';
    const cause = proseLines(all[0]?.message ?? '').slice(0, MAX_MESSAGE_LINES);
    return [
      plainText(`Left out (${SKIP_REASONS[reason]}): ${names.join(', ')}${more}`),
      ...listingLines(
        cause.map((text) => ({ text })),
        style,
      ),
    ];
  });
  return [strong(headline.filter(Boolean).join(' '), style), ...leftOut];
}

export function stressProgressText(progress: StressProgress): string {
  return progress.stage === 'search'
    ? `Searching: ${counted(progress.distinct, 'input')} passed${progress.size > 0 ? `, size ${progress.size}` : ''}`
    : `Found a failure. Shrinking: ${counted(progress.sizeBytes, 'byte')}`;
}

function coverageText({ seed, largestSize, generated, distinct }: StressReport): string {
  if (generated === 0) return 'It ended before the first input was judged.';
  const repeats = generated > distinct ? `, ${counted(generated - distinct, 'repeat')} skipped` : '';
  const sizes = largestSize > 0 ? `, sizes up to ${largestSize}` : '';
  return `Seed ${seed}${sizes}${repeats}. Another --seed or a longer --time tries more.`;
}

function originText({ original, sizeBytes }: StressFailure): string {
  const origin = original.call;
  return sizeBytes < original.sizeBytes
    ? `${origin} Shrunk from ${original.sizeBytes} to ${counted(sizeBytes, 'byte')}.`
    : origin;
}

export function savedText({ name, group, file }: SavedCase): string {
  if (file === undefined) return plainText(`Not saved again: it is the case "${name}".`);
  return plainText(`Saved to ${file} as the case "${name}"${group === null ? '' : `, in the group "${group}"`}.`);
}
