import type { VerifyCheck, VerifyFinding, VerifyReport, VerifyState } from '../../model/commands/verify.ts';
import { counted } from '../../model/units.ts';
import { plainText, proseLines } from '../shared/plain-text.ts';
import { changeLines, gapLines } from './mutants.ts';
import { bad, broken, good, type Paint, strong, type TerminalStyle, warning } from './style.ts';
import { wrap } from './width.ts';

const STATE_STYLES: Readonly<Record<VerifyState, { symbol: string; paint: Paint; words: string }>> = {
  passed: { symbol: '✓', paint: good, words: 'passed, no faults found' },
  warning: { symbol: '-', paint: warning, words: 'passed, with warnings' },
  fault: { symbol: '✗', paint: bad, words: 'faults found' },
  error: { symbol: '!', paint: broken, words: 'not verified, because of a judge error' },
};
const NAME_WIDTH = 'duplicates'.length;
const INDENT = '      ';
const DETAIL_INDENT = `${INDENT}  `;
const MOST_FINDINGS = 10;
const MOST_CASES = 8;
const MOST_LINES = 12;

export function renderVerifyReport({ id, title, state, checks }: VerifyReport, style: TerminalStyle): string {
  const { paint, words } = STATE_STYLES[state];
  const heading = `${strong(plainText(title === id ? id : `${id} ${title}`), style)}: ${paint(words, style)}`;
  return [heading, ...checks.flatMap((check) => checkLines(check, style))].join('\n');
}

function checkLines({ name, state, summary, findings }: VerifyCheck, style: TerminalStyle): string[] {
  const { symbol, paint } = STATE_STYLES[state];
  const more = findings.length - MOST_FINDINGS;
  return [
    `  ${paint(symbol, style)} ${name.padEnd(NAME_WIDTH)}  ${plainText(summary)}`,
    ...findings.slice(0, MOST_FINDINGS).flatMap((finding) => findingLines(finding, style)),
    ...(more > 0 ? [`${INDENT}and ${more} more, which --json lists`] : []),
  ];
}

function findingLines(finding: VerifyFinding, style: TerminalStyle): string[] {
  const { solution, cases = [], message, gap, unnoticed = [] } = finding;
  const inner = { ...style, columns: style.columns - DETAIL_INDENT.length };
  const more = cases.length - MOST_CASES;
  const names = cases.slice(0, MOST_CASES).join(', ') + (more > 0 ? ` and ${counted(more, 'other')}` : '');
  const subject = [solution, names && `${cases.length === 1 ? 'case' : 'cases'} ${names}`].filter(Boolean).join(', ');
  const linesOf = (text: string, indent: string): string[] =>
    wrap(text, style.columns - indent.length).map((line) => indent + plainText(line));
  return [
    ...(subject ? linesOf(plainText(subject), INDENT) : []).map((line) => strong(line, style)),
    ...proseLines(message)
      .slice(0, MOST_LINES)
      .flatMap((line) => linesOf(line, DETAIL_INDENT)),
    ...(gap ? gapLines(gap, inner) : changeLines(unnoticed, inner)).map((line) => DETAIL_INDENT + line),
  ];
}
