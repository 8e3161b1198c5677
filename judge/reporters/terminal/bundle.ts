import type { BundleCheck } from '../../model/commands/bundle.ts';
import { counted } from '../../model/units.ts';
import { plainText } from '../shared/plain-text.ts';
import { caseLines } from './failure.ts';
import { EXPECTATION_STYLES, type TerminalStyle } from './style.ts';

/** Says what is known about a bundle, and no more. */
export function bundleLines(check: BundleCheck | undefined, style: TerminalStyle): string[] {
  const line = (expectation: keyof typeof EXPECTATION_STYLES, text: string): string => {
    const { symbol, paint } = EXPECTATION_STYLES[expectation];
    return paint(`${symbol} ${plainText(text)}`, style);
  };
  if (!check) {
    const cause = "the file's path names no problem. To judge it, add --problem ID.";
    return [line('undecided', `The bundle builds, but it could not be judged, because ${cause}`)];
  }
  const { problem, caseCount, sharedFailures, regression } = check;
  if (regression) {
    const failure = `The bundle gets ${regression.verdict} on the case ${regression.name}, where the original does better.`;
    return [line('unexpected', `${failure} It was not written.`), ...caseLines(regression, undefined, style)];
  }
  const passed = `The bundle passes ${caseCount - sharedFailures.length} of ${counted(caseCount, 'case')} of ${problem}.`;
  const [first] = sharedFailures;
  if (!first) return [line('expected', passed)];
  const rest = `The original fails the rest too. The first is ${first.name}, with ${first.verdict}.`;
  return [line('undecided', `${passed} ${rest}`)];
}
