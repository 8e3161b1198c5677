import type { Gap, Mutation } from '../../model/commands/mutants.ts';
import { counted } from '../../model/units.ts';
import { plainText, proseLines } from '../shared/plain-text.ts';
import { caseLines } from './failure.ts';
import { listingLines, textWidthOf } from './listing.ts';
import { savedText } from './stress.ts';
import { bad, dim, type TerminalStyle } from './style.ts';
import { shortenEnd } from './width.ts';

const MOST_MUTATIONS = 3;
const MOST_UNNOTICED = 30;

/** Shows the changed lines, and then how the first mutant fails on the gap's input. */
export function gapLines({ mutations, result, saved, saveError }: Gap, style: TerminalStyle): string[] {
  const advice = saved ? savedText(saved) : dim('Add --save to keep the input as a case.', style);
  return [
    ...changeLines(mutations, style, MOST_MUTATIONS),
    `The ${mutations.length > 1 ? 'first ' : ''}mutant gets ${result.verdict}:`,
    ...caseLines(result, undefined, style),
    ...(saveError === undefined ? [advice] : proseLines(`The case was not saved. ${saveError}`)),
  ];
}

export function changeLines(mutations: readonly Mutation[], style: TerminalStyle, most = MOST_UNNOTICED): string[] {
  const more = mutations.length - most;
  return [
    ...mutations.slice(0, most).flatMap((mutation) => mutationLines(mutation, style)),
    ...(more > 0 ? [dim(`and ${counted(more, 'other')}, which --json lists`, style)] : []),
  ];
}

function mutationLines({ file, line, before, after }: Mutation, style: TerminalStyle): string[] {
  const width = textWidthOf(style, 0);
  let common = 0;
  while (common < before.length && before[common] === after[common]) common++;
  // The start of a long line is cut off, so that the change stays in view.
  const cut = Math.max(before.length, after.length) > width ? Math.max(0, common - Math.floor(width / 2)) : 0;
  const shorten = (text: string): string =>
    shortenEnd(plainText((cut > 0 ? '…' : '') + text.slice(cut).replace(/\s+/g, ' ')), width);
  const rows = [
    { label: 'original', text: shorten(before) },
    { label: 'mutant', text: bad(shorten(after), style) },
  ];
  return [dim(plainText(`${file}:${line}`), style), ...listingLines(rows, style)];
}
