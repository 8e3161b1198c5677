import { reportMessages } from '../../messages/pages/report.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Report, Result } from '../../model/report/report.ts';
import { expectationOf } from '../../model/report/result.ts';
import { rerunCommand, smallestFailure } from '../shared/large-run.ts';
import { headingOf, needsExplaining, passedNearLimit, worstFirst } from '../shared/outline.ts';
import { plainText } from '../shared/plain-text.ts';
import { verdictLabel } from '../shared/view.ts';
import { failureLines } from './failure.ts';
import { dim, EXPECTATION_STYLES, good, strong, type TerminalStyle } from './style.ts';
import { shortenEnd, wrap } from './width.ts';

/** What passed comes first and is only counted, because the reader's eye is at the end. */
export function largeRunParagraphs(report: Report, style: TerminalStyle, directory?: string): string[][] {
  const failures = worstFirst(report.results.filter(needsExplaining));
  const explain = (result: Result): string[] => {
    const { id, title } = headingOf(report.problems, result.problem);
    return [
      strong(shortenEnd(plainText(title === id ? id : `${id} ${title}`), style.columns), style),
      ...failureLines(result, style, smallestFailure(result)),
      // The command is never wrapped, so that it can be pasted.
      `    ${rerunCommand(result, report, directory)}`,
    ];
  };
  return [passedLines(report.results, style), ...failures.map(explain), indexLines(failures, style)];
}

function passedLines(results: readonly Result[], style: TerminalStyle): string[] {
  const messages = reportMessages({});
  const passed = results.filter((result) => expectationOf(result) === 'expected');
  const near = problemIds(passed.filter(passedNearLimit));
  // Where everything passed, the summary has the count.
  const isCounted = passed.length > 0 && passed.length < results.length;
  return [
    ...(isCounted
      ? [good(`${EXPECTATION_STYLES.expected.symbol} ${messages.restAsExpected(passed.length)}`, style)]
      : []),
    ...(near ? wrap(`${messages.passedNearLimit}: ${near}`, style.columns - 2) : []).map(
      (line) => `  ${dim(line, style)}`,
    ),
  ];
}

/** Names the failed problems by verdict, since the first failures have scrolled away. */
function indexLines(failures: readonly Result[], style: TerminalStyle): string[] {
  if (failures.length < 2) return [];
  return [...groupBy(failures, ({ verdict }) => verdict)].flatMap(([verdict, members]) =>
    wrap(`${verdictLabel(verdict, style).padEnd(3)}  ${problemIds(members)}`, style.columns - 7).map(
      (line, index) => ' '.repeat(index === 0 ? 2 : 7) + line,
    ),
  );
}

function problemIds(results: readonly Result[]): string {
  return plainText([...new Set(results.map(({ problem }) => problem))].join(', '));
}
