// Wording for the result of `judge check`. The strings hold users' text, which each format must escape.
import { checkMessages } from '../../messages/pages/check.ts';
import { type CheckStatus, isBlocking } from '../../model/commands/check.ts';
import type { CheckRecord, Finding } from '../../model/report/check.ts';
import type { Result } from '../../model/report/report.ts';
import { type Expectation, identityOf } from '../../model/report/result.ts';
import { formatTime } from '../../model/units.ts';
import { remarkOf, type Summary } from './outline.ts';
import { type View, verdictLabel } from './view.ts';

export interface CheckRow {
  readonly label: string;
  readonly tone: Expectation;
  readonly path: string;
  /** True if `path` is a phrase, and names no file. */
  readonly isPhrase?: boolean;
  readonly details: readonly string[];
  readonly finding?: Finding;
}

type Outcome = NonNullable<Finding['before']>;

const MAX_NAMES = 8;
const MAX_CASES = 5;
const TONES: Readonly<Record<CheckStatus, Expectation>> = {
  error: 'error',
  worse: 'unexpected',
  new: 'unexpected',
  old: 'undecided',
  affected: 'undecided',
  undecided: 'undecided',
  fixed: 'expected',
  fine: 'expected',
};

/** The rows that make the check fail come first. The terminal and Markdown give only `verdictView` a language. */
export function describeFindings(
  check: CheckRecord,
  results: readonly Result[],
  view: View,
  verdictView = view,
): CheckRow[] {
  const words = checkMessages(view);
  const byIdentity = new Map(results.map((result) => [identityOf(result), result]));
  const plainRow = (label: string, path: string): CheckRow => ({ label, tone: 'undecided', path, details: [] });
  return [
    ...check.changedAnswers.map(
      ({ reference, names }): CheckRow => ({
        label: words.newAnswers,
        tone: 'unexpected',
        path: reference,
        details: [words.otherAnswers(names.length, listOf(names)), words.keepAnswers],
      }),
    ),
    ...check.findings
      .toSorted((a, b) => Number(isBlocking(b)) - Number(isBlocking(a)))
      .flatMap((finding) => {
        const result = byIdentity.get(identityOf(finding));
        return result ? rowOf(finding, result, view, verdictView) : [];
      }),
    ...check.unlisted.slice(0, MAX_NAMES).map((path) => plainRow(words.notJudged, path)),
    ...check.removedSolutions.map((path) => plainRow(words.removed, path)),
    ...check.removedCases.map(({ problem, names }) => ({
      ...plainRow(words.removed, words.casesOf(names.length, problem)),
      details: [listOf(names)],
      isPhrase: true,
    })),
  ];
}

export function summarizeCheck({ findings, changedAnswers, unchanged, unlisted }: CheckRecord, view: View): Summary {
  const words = checkMessages(view);
  const statuses = findings.map(({ status }) => status);
  const blocking = findings.filter(isBlocking).length;
  const withCounts = (expectation: Expectation, text: string): Summary => ({
    expectation,
    text: `${text} (${words.counts(findings.length, unchanged)})`,
  });
  if (statuses.includes('error')) return withCounts('error', words.judgeFailed);
  if (changedAnswers.length > 0) return withCounts('unexpected', words.answersChanged(changedAnswers.length, blocking));
  if (blocking > 0) return withCounts('unexpected', words.failed(blocking));
  if (statuses.includes('undecided')) return withCounts('undecided', words.didNotFinish);
  if (unlisted.length > 0) return withCounts('undecided', words.leftOut(unlisted.length));
  if (findings.length + unchanged === 0) return { expectation: 'expected', text: words.nothingToJudge };
  return withCounts('expected', words.passed);
}

function listOf(names: readonly string[]): string {
  return [...names.slice(0, MAX_NAMES), ...(names.length > MAX_NAMES ? ['…'] : [])].join(', ');
}

function rowOf(finding: Finding, result: Result, view: View, verdictView: View): CheckRow {
  const words = checkMessages(view);
  const { status, before, slowdown } = finding;
  const isSlow = slowdown && (slowdown.blocks ? !isBlocking({ status }) : status === 'fine');
  const [label, tone] = isSlow
    ? ([words.slower, slowdown.blocks ? 'unexpected' : 'undecided'] as const)
    : [words[status], TONES[status]];
  const nameOf = (verdict: Outcome['verdict']): string => verdictLabel(verdict, verdictView);
  const moveOf = (show: (outcome: Outcome) => string): string =>
    [...new Set([before ?? result, result].map(show))].join(' → ');
  const verdictMove = [moveOf(({ verdict }) => nameOf(verdict)), remarkOf(result, view)].filter(Boolean).join(', ');
  const lost = status === 'worse' ? finding.lostCases : [];
  const details = [
    words.move(
      verdictMove,
      moveOf(({ score, maxScore }) => (score === null ? words.noScore : `${score}/${maxScore}`)),
    ),
    ...(before && before.solution !== result.solution ? [words.renamed(before.solution)] : []),
    ...(status === 'new' && before ? [words.baseNotJudged] : []),
    ...(status === 'affected' ? [words.onlyAnswers] : []),
    ...lost
      .slice(0, MAX_CASES)
      .map(({ name, verdict }) => words.lostCase(name, `${nameOf('AC')} → ${nameOf(verdict)}`)),
    ...(lost.length > MAX_CASES ? [words.moreCases(lost.length - MAX_CASES)] : []),
  ];
  if (slowdown) {
    const { blocks, caseName, beforeMs, afterMs } = slowdown;
    const factor = (afterMs / Math.max(0.1, beforeMs)).toFixed(1);
    details.push(words.slowdown(blocks, caseName, factor, `${formatTime(beforeMs)} → ${formatTime(afterMs)}`));
  }
  return { label, tone, path: result.solution, details, finding };
}
