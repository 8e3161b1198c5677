import type { Report } from '../../model/report/report.ts';
import { identityOf } from '../../model/report/result.ts';
import { headlineOf, needsExplaining } from '../shared/outline.ts';
import { plainText } from '../shared/plain-text.ts';
import { paragraphsText, sectionParagraphsOf, summaryLine } from './report.ts';
import { bad, type TerminalStyle } from './style.ts';
import { shortenEnd } from './width.ts';

const MAX_REMINDERS = 5;

/** Renders one run of `--watch`: its new results in full, each older failure in one line, and a summary of all. */
export function renderWatchRun(report: Report, judged: ReadonlySet<string>, style: TerminalStyle): string {
  const fresh = report.results.filter((result) => judged.has(identityOf(result)));
  const reminders = report.results
    .filter((result) => !judged.has(identityOf(result)) && needsExplaining(result))
    .slice(0, MAX_REMINDERS)
    .map((result) => plainText(`still ${result.solution}: ${headlineOf(result, style)}`))
    .map((line) => bad(shortenEnd(line, style.columns), style));
  const paragraphs = [
    ...sectionParagraphsOf({ ...report, results: fresh }, style),
    [...reminders, summaryLine(report, style)],
  ];
  return paragraphsText(paragraphs);
}
