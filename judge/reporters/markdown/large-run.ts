import { markdownMessages } from '../../messages/pages/markdown.ts';
import { reportMessages } from '../../messages/pages/report.ts';
import type { Report, Result } from '../../model/report/report.ts';
import { expectationOf } from '../../model/report/result.ts';
import { rerunCommand, smallestFailure } from '../shared/large-run.ts';
import { headingOf, headlineOf, needsExplaining, passedNearLimit, worstFirst } from '../shared/outline.ts';
import type { View } from '../shared/view.ts';
import { evidenceLines } from '../terminal/failure.ts';
import { blockStyle } from '../terminal/style.ts';
import { codeBlock, codeSpan, ICONS, inlineText, link } from './text.ts';

/** The first `most` failures with their evidence, more of them with only a command, and then the ids that passed. */
export function largeRunBlocks(report: Report, view: View, most: number, mostListed: number): string[] {
  const say = reportMessages(view);
  const failures = worstFirst(report.results.filter(needsExplaining));
  const passed = report.results.filter((result) => expectationOf(result) === 'expected');
  const near = passed.filter(passedNearLimit);
  const ids = (results: readonly Result[]): string => {
    const all = [...new Set(results.map(({ problem }) => problem))];
    return codeSpan([...all.slice(0, mostListed), ...(all.length > mostListed ? ['…'] : [])].join(', '));
  };
  const explain = (result: Result): string[] => {
    const { id, title, url } = headingOf(report.problems, result.problem);
    const shown = smallestFailure(result);
    const evidence = evidenceLines(result, blockStyle(view), shown);
    return [
      `## ${ICONS[expectationOf(result)]} ${link(inlineText(title === id ? id : `${id}: ${title}`), url)}`,
      `${codeSpan(result.solution)}: ${codeSpan(headlineOf(result, view, shown))}`,
      ...(evidence.length > 0 ? [codeBlock(evidence)] : []),
      `${say.seeAgain} ${codeSpan(rerunCommand(result, report))}`,
    ];
  };
  const listed = failures
    .slice(most, mostListed)
    .map((result) => `- ${ICONS[expectationOf(result)]} ${result.verdict} ${codeSpan(rerunCommand(result, report))}`);
  const unexplained = failures.length - most;
  return [
    ...failures.slice(0, most).flatMap(explain),
    ...(unexplained > 0 ? [markdownMessages(view).moreFailures(unexplained)] : []),
    ...(listed.length > 0 ? [listed.join('\n')] : []),
    ...(passed.length > 0 ? [`## ${ICONS.expected} ${say.restAsExpected(passed.length)}`, ids(passed)] : []),
    ...(near.length > 0 ? [`${say.passedNearLimit}: ${ids(near)}`] : []),
  ];
}
