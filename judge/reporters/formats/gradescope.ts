import { feedbackMessages } from '../../messages/pages/feedback.ts';
import { groupBy } from '../../model/group-by.ts';
import type { CaseResult, Report, Result } from '../../model/report/report.ts';
import { hasFailed, isRedacted } from '../../model/report/result.ts';
import { roundScore, sum } from '../../model/score.ts';
import { formatBytes, formatTime } from '../../model/units.ts';
import { creditNote, nameOf } from '../shared/outline.ts';
import { plainJson, plainText, proseLines } from '../shared/plain-text.ts';
import { hintsOf, studentCopyOf } from '../shared/student-copy.ts';
import { type View, verdictLabel } from '../shared/view.ts';
import { caseLines, evidenceLines } from '../terminal/failure.ts';
import { blockStyle } from '../terminal/style.ts';

interface Points {
  score: number;
  max_score: number;
}

const AS_TEXT = { output_format: 'text', test_output_format: 'text', test_name_format: 'text' };
const NO_POINTS = { score: 0, maxScore: 0, groups: [] };

/** Students read this file, so it holds only what their feedback page would. */
export function renderGradescope(report: Report, view: View = {}): string {
  const messages = feedbackMessages(view);
  const [student, classmate] = report.students ?? [];
  if (classmate) return jsonOf({ output: messages.wholeClass });
  const results = report.results.map((result) => studentCopyOf(result, view));
  const hasScore = student?.total !== null && results.length > 0 && results.every(({ score }) => score !== null);
  const best = bestOfEachProblem(results);
  const lines = results.flatMap((result) => {
    const remark = hasScore && !best.has(result) ? ` (${messages.notCounted})` : '';
    // Gradescope keeps a hidden case's test from the student, so its hint is here too.
    const hints = hasScore
      ? hintLines(
          result.cases.filter(({ sample }) => !sample),
          view,
        )
      : [];
    return [`${labelOf(result)}: ${verdictLabel(result.verdict, view)}${remark}`, ...hints];
  });
  // Gradescope adds up the tests where the total is missing, so without a score there must be no tests either.
  const content = hasScore
    ? {
        score: student?.total ?? roundScore(sum([...best].map(({ score }) => score ?? 0))),
        output: lines.join('\n'),
        tests: results.flatMap((one) => testsOf(best.has(one) ? one : { ...one, ...NO_POINTS }, view)),
      }
    : { output: [messages.noScore, ...lines].join('\n') };
  return jsonOf(content);
}

function jsonOf(content: object): string {
  return `${plainJson(JSON.stringify({ ...content, ...AS_TEXT, stdout_visibility: 'hidden' }, null, 2))}\n`;
}

/** Only the best solution counts. Otherwise a student who hands in two copies would earn the points twice. */
function bestOfEachProblem(results: readonly Result[]): Set<Result> {
  const bestLast = results.toReversed().sort((a, b) => (a.score ?? 0) - (b.score ?? 0));
  return new Set(new Map(bestLast.map((result) => [result.problem, result])).values());
}

function testsOf(result: Result, view: View): object[] {
  if (result.cases.length === 0) {
    const output = [verdictLabel(result.verdict, view), ...evidenceLines(result, blockStyle(view))].join('\n');
    const points = { score: result.score, max_score: result.maxScore };
    return [{ name: labelOf(result), ...points, status: 'failed', output, visibility: 'visible' }];
  }
  const points = pointsOf(result);
  const caseTests = result.cases.map((run) => {
    const { name, verdict, cpuMs, memoryBytes, sample } = run;
    const figures = verdict === 'SKIP' ? '' : `, ${formatTime(cpuMs)}, ${formatBytes(memoryBytes)}`;
    const details = hasFailed(run) ? [...failureLines(run, result, view), ...hintLines([run], view)] : [];
    return {
      name: `${labelOf(result)}: ${plainText(name)}`,
      ...(points.get(run) ?? { score: 0, max_score: 0 }),
      status: verdict === 'AC' ? 'passed' : 'failed',
      output: [verdictLabel(verdict, view) + creditNote(run) + figures, ...details].join('\n'),
      // A student never sees a `hidden` test, so it must carry no points and reveal nothing.
      visibility: sample ? 'visible' : points.get(run)?.max_score || !isRedacted(run) ? 'after_published' : 'hidden',
    };
  });
  const messages = feedbackMessages(view);
  const groupTests = groupsWithoutCases(result).map(({ name, score, maxScore, includes = [] }) => ({
    name: `${labelOf(result)}: ${plainText(messages.group(name))}`,
    score,
    max_score: maxScore,
    status: score === maxScore ? 'passed' : 'failed',
    output: plainText(messages.includes(includes)),
    visibility: 'after_published',
  }));
  return [...caseTests, ...groupTests];
}

function failureLines(run: CaseResult, { sources }: Result, view: View): string[] {
  if (isRedacted(run)) return [feedbackMessages(view).dataHidden];
  return caseLines({ ...run, hint: undefined }, sources, blockStyle(view));
}

function hintLines(cases: readonly CaseResult[], view: View): string[] {
  return hintsOf(cases).flatMap((hint) => proseLines(`${feedbackMessages(view).hint} ${hint}`));
}

/** A group's cases share its points evenly. Under any scoring, earned points go to the passing cases first. */
function pointsOf(result: Result): Map<CaseResult, Points> {
  const { groups, cases } = result;
  const points = new Map<CaseResult, Points>();
  const byGroup = groupBy(cases, ({ group }) => group);
  for (const group of groups) {
    const members = (byGroup.get(group.name) ?? []).sort(
      (a, b) => Number(b.verdict === 'AC') - Number(a.verdict === 'AC'),
    );
    const upTo = (count: number): number => roundScore((group.maxScore * count) / members.length);
    for (const [index, run] of members.entries()) {
      const most = roundScore(upTo(index + 1) - upTo(index));
      const left = Math.max(0, roundScore((group.score ?? 0) - upTo(index)));
      points.set(run, { score: Math.min(most, left), max_score: most });
    }
  }
  // The total is rounded once, so it can differ by 0.01 or 0.02 from the sum of the rounded groups.
  const shares = [...points.values()];
  const [largest] = shares.toSorted((a, b) => b.score - a.score);
  const given = sum([...shares, ...groupsWithoutCases(result)].map(({ score }) => score ?? 0));
  if (largest) largest.score = roundScore(largest.score + (result.score ?? 0) - given);
  return points;
}

function groupsWithoutCases({ groups, cases }: Result): Result['groups'] {
  return groups.filter(({ name }) => !cases.some(({ group }) => group === name));
}

function labelOf(result: Result): string {
  // A submission lies outside the workspace, and the way there means nothing to its student.
  const name =
    result.solution.startsWith('../') && !result.student ? result.solution.split('/').at(-1) : nameOf(result);
  return plainText(`${result.problem}/${name}`);
}
