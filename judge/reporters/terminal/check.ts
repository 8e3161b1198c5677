import type { CheckRecord } from '../../model/report/check.ts';
import type { Result } from '../../model/report/report.ts';
import { type CheckRow, describeFindings, summarizeCheck } from '../shared/check.ts';
import { plainText } from '../shared/plain-text.ts';
import { shownWord } from '../shared/shell.ts';
import { failureLines } from './failure.ts';
import { dim, EXPECTATION_STYLES, strong, type TerminalStyle } from './style.ts';
import { spaces, widthOf, wrap } from './width.ts';

/** The first failure that makes the check fail. */
export interface FirstFailure {
  /** This is absent for a slowdown or for changed answers, because their row already explains them. */
  readonly evidence?: Result;
  /** The command that shows the failure again. It is safe to print as it is. */
  readonly command: string;
}

const LABEL_WIDTH = 'old failure  '.length;
const MARGIN = spaces(4 + LABEL_WIDTH);

/** The text ends with a line break. The command is last and is never wrapped, so that it can be pasted. */
export function renderCheck(
  check: CheckRecord,
  results: readonly Result[],
  failure: FirstFailure | undefined,
  style: TerminalStyle,
): string {
  const { expectation, text } = summarizeCheck(check, {});
  const { symbol, paint } = EXPECTATION_STYLES[expectation];
  const paragraphs = [
    describeFindings(check, results, {}, style).flatMap((row) => rowLines(row, style)),
    failure?.evidence ? failureLines(failure.evidence, style) : [],
    [
      strong(paint(`${symbol} ${text}`, style), style),
      ...(failure ? ['To see it again:', `  ${failure.command}`] : []),
    ],
  ];
  return paragraphs.flatMap((lines) => (lines.length > 0 ? `${lines.join('\n')}\n` : [])).join('\n');
}

function rowLines({ label, tone, path, isPhrase, details }: CheckRow, style: TerminalStyle): string[] {
  const { paint } = EXPECTATION_STYLES[tone];
  const symbol = tone === 'undecided' ? '~' : EXPECTATION_STYLES[tone].symbol;
  const room = style.columns - MARGIN.length;
  const name = isPhrase ? plainText(path) : shownWord(path);
  const heading = `  ${paint(`${symbol} ${label.padEnd(LABEL_WIDTH)}`, style)}${strong(name, style)}`;
  const [first = '', ...rest] = details.map(plainText);
  const below = (texts: readonly string[]): string[] =>
    texts.flatMap((text) => wrap(text, room)).map((line) => MARGIN + dim(line, style));
  if (first === '') return [heading];
  return widthOf(`${name}  ${first}`) <= room
    ? [`${heading}  ${first}`, ...below(rest)]
    : [heading, ...below([first, ...rest])];
}
