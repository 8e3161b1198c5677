import type { HotLine, ProfiledRun, ProfileReport } from '../../model/commands/profile.ts';
import { counted, formatTime } from '../../model/units.ts';
import { plainText } from '../shared/plain-text.ts';
import { growthLines } from './profile-growth.ts';
import { bad, dim, strong, type TerminalStyle } from './style.ts';
import { padStart, shortenEnd, wrap } from './width.ts';

const MIN_SHARE = 0.01;
const HOT_SHARE = 0.1;
const MAX_HOT_LINES = 12;
const MAX_STATEMENT_LINES = 8;
const CONTEXT_LINES = 1;
const FEW_SAMPLES = 200;
const ENDINGS: Readonly<Record<ProfiledRun['ending'], string>> = {
  finished: 'ended',
  failed: 'failed',
  time: 'was stopped at its time limit',
  memory: 'was stopped at its memory limit',
  output: 'was stopped at its output limit',
};

export function profileLines(report: ProfileReport, style: TerminalStyle): string[] {
  const inner = { ...style, columns: style.columns - 2 };
  const indented = (lines: readonly string[]): string[] => lines.map((line) => line && `  ${line}`);
  return [
    strong(`Where the time goes in ${plainText(report.solution)}`, style),
    ...indented(timeLines(report, inner)),
    '',
    strong('How the time grows', style),
    ...indented(growthLines(report, inner)),
  ];
}

function timeLines({ profiledRun: run, lines, elsewhere, sources }: ProfileReport, style: TerminalStyle): string[] {
  const prose = (text: string): string[] => wrap(plainText(text), style.columns);
  if (!run) return prose('The judge can time single lines only in TypeScript and JavaScript.');
  const cause = run.message ? ` ${run.message.replace(/\.?$/, '.')}` : '';
  if (run.samples === 0) return prose(`The run of the case "${run.case}" left no profile.${cause}`);
  const hot = lines.filter(({ share }) => share >= MIN_SHARE).slice(0, MAX_HOT_LINES);
  const listings = [...new Set(hot.map(({ file }) => file))].flatMap((file) => {
    const own = hot.filter((line) => line.file === file);
    return ['', plainText(file), ...sourceLines(sources[file] ?? '', own, style)];
  });
  const others = elsewhere
    .filter(({ share }) => share >= MIN_SHARE)
    .map(({ name, share }) => `${shareText(share, style)}  ${plainText(name)}`);
  const doubt =
    run.samples < FEW_SAMPLES ? ` It gave only ${counted(run.samples, 'sample')}, so the shares are rough.` : '';
  return [
    ...prose(
      `The case "${run.case}" ${ENDINGS[run.ending]} after ${formatTime(run.cpuMs)} of CPU time.${cause}${doubt}`,
    ),
    ...listings,
    ...(others.length > 0 ? ['', 'Outside the source', ...others] : []),
  ];
}

function sourceLines(source: string, hot: readonly HotLine[], style: TerminalStyle): string[] {
  const texts = source.trimEnd().split(/\r\n|[\n\r\u2028\u2029]/);
  const numberWidth = String(texts.length).length;
  const isWithin = (number: number, margin: number): boolean =>
    hot.some(({ line, span: [first, last] }) => {
      const isInStatement = number >= first - margin && number <= last + margin;
      return isInStatement && Math.abs(number - line) <= MAX_STATEMENT_LINES / 2 + margin;
    });
  const shown = texts.map((_, index) => index + 1).filter((number) => isWithin(number, CONTEXT_LINES));
  return shown.flatMap((number, index) => {
    const share = hot.find(({ line }) => line === number)?.share;
    const code = plainText((texts[number - 1] ?? '').replaceAll('\t', '    '));
    const text = shortenEnd(code, style.columns - numberWidth - 9);
    const margin = `${share ? shareText(share, style) : '    '}  ${dim(`${padStart(String(number), numberWidth)} │`, style)}`;
    const gap = number > (shown[index - 1] ?? number) + 1 ? [dim(padStart('⋮', numberWidth + 8), style)] : [];
    return [...gap, text === '' ? margin : `${margin} ${isWithin(number, 0) ? text : dim(text, style)}`];
  });
}

function shareText(share: number, style: TerminalStyle): string {
  const text = padStart(`${Math.round(share * 100)}%`, 4);
  return share >= HOT_SHARE ? bad(text, style) : text;
}
