import { namedResults } from '../../model/class/named.ts';
import type { Report, Result } from '../../model/report/report.ts';
import { decidingCase } from '../../model/report/result.ts';
import { counted } from '../../model/units.ts';
import { findCompileLocation } from '../shared/compile-error.ts';
import { headlineOf, needsExplaining, titleOf } from '../shared/outline.ts';
import { plainText } from '../shared/plain-text.ts';
import type { View } from '../shared/view.ts';
import { evidenceLines } from '../terminal/failure.ts';
import { blockStyle } from '../terminal/style.ts';

/** GitHub shows at most this many annotations of one kind for a step. */
const MAX_ANNOTATIONS = 10;

/** Annotates failures with workflow commands. `folder` is the workspace's path in the repository, ending in /. */
export function renderAnnotations(report: Report, view: View = {}, folder = ''): string {
  // A student's wrong answer does not mean that the CI step failed.
  const failures = namedResults(report).filter((result) =>
    report.students ? result.verdict === 'JE' : needsExplaining(result),
  );
  const leftOut = failures.length - MAX_ANNOTATIONS;
  return [
    ...failures.slice(0, MAX_ANNOTATIONS).map((result) => annotationOf(result, view, folder)),
    ...(leftOut > 0 ? [`::notice::The step summary lists ${counted(leftOut, 'more failure')}.\n`] : []),
  ].join('');
}

function annotationOf(result: Result, view: View, folder: string): string {
  const { file, line } = locationOf(result);
  const title = headlineOf(result, view);
  const message = [plainText(`${titleOf(result)}: ${title}`), ...evidenceLines(result, blockStyle(view))].join('\n');
  return `::error file=${escapeProperty(folder + file)},line=${line},title=${escapeProperty(title)}::${escapeData(message)}\n`;
}

/** The line where the solution crashed or failed to compile, or else the first line of its entry file. */
function locationOf(result: Result): { file: string; line: number } {
  const { solution, sources, cases } = result;
  const entry = sources?.[0]?.path;
  if (entry === undefined) return { file: solution, line: 1 };
  const { file, line } = decidingCase(cases)?.location ?? findCompileLocation(result) ?? { file: entry, line: 1 };
  return { file: sourceRootOf(solution, entry) + file, line };
}

/** The folder that source paths are relative to: the solution's path, without the part that starts the entry's path. */
function sourceRootOf(solution: string, entry: string): string {
  const parts = solution.split('/');
  const depth = parts.findIndex((_, index) => `${entry}/`.startsWith(`${parts.slice(index).join('/')}/`));
  return (depth < 0 ? parts : parts.slice(0, depth)).map((part) => `${part}/`).join('');
}

function escapeData(text: string): string {
  return text.replace(/[%\r\n]/g, encodeURIComponent);
}

function escapeProperty(text: string): string {
  return plainText(text).replace(/[%:,]/g, encodeURIComponent);
}
