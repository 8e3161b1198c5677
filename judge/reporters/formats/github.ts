import { namedResults } from '../../model/class/named.ts';
import type { Report, Result } from '../../model/report/report.ts';
import { decidingCase } from '../../model/report/result.ts';
import { counted } from '../../model/units.ts';
import { headlineOf, needsExplaining, titleOf } from '../shared/outline.ts';
import { plainText } from '../shared/plain-text.ts';
import type { View } from '../shared/view.ts';
import { evidenceLines } from '../terminal/failure.ts';
import { blockStyle } from '../terminal/style.ts';

/** GitHub shows no more of one kind for a step. */
const MAX_ANNOTATIONS = 10;

/** Workflow commands that annotate the failures. `folder` is the workspace's path in the repository, with its slash. */
export function renderAnnotations(report: Report, view: View = {}, folder = ''): string {
  // A student's wrong answer is no fault of the step.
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
  const { file, line } = placeOf(result);
  const title = headlineOf(result, view);
  const message = [plainText(`${titleOf(result)}: ${title}`), ...evidenceLines(result, blockStyle(view))].join('\n');
  return `::error file=${property(folder + file)},line=${line},title=${property(title)}::${data(message)}\n`;
}

/** Where it crashed or failed to compile, else the top of its entry file. */
function placeOf({ solution, sources, cases, message = '' }: Result): { file: string; line: number } {
  const entry = sources?.[0]?.path;
  if (entry === undefined) return { file: solution, line: 1 };
  const compilerLine = /^:(\d{1,9})\b/.exec(message.split(entry)[1] ?? '')?.[1];
  const { file, line } = decidingCase(cases)?.location ?? { file: entry, line: Number(compilerLine ?? 1) };
  return { file: sourceRootOf(solution, entry) + file, line };
}

/** A source's paths start at a root of its own, which shows in where the solution's path runs into the entry's. */
function sourceRootOf(solution: string, entry: string): string {
  const parts = solution.split('/');
  const depth = parts.findIndex((_, index) => `${entry}/`.startsWith(`${parts.slice(index).join('/')}/`));
  return (depth < 0 ? parts : parts.slice(0, depth)).map((part) => `${part}/`).join('');
}

function data(text: string): string {
  return text.replace(/[%\r\n]/g, encodeURIComponent);
}

function property(text: string): string {
  return plainText(text).replace(/[%:,]/g, encodeURIComponent);
}
