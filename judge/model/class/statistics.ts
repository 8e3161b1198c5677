import type { Result } from '../report/report.ts';
import { roundScore, sum } from '../score.ts';
import type { Student } from './class.ts';

export interface Spread {
  readonly count: number;
  readonly mean: number;
  readonly median: number;
  readonly lowest: number;
  readonly highest: number;
  /** A band for each tenth of the maximum, and one for full marks. */
  readonly bands: readonly { readonly label: string; readonly count: number }[];
}

export interface CaseRate {
  readonly name: string;
  readonly passed: number;
  /** How many solutions passed or failed the case. A skip or a JE does not count. */
  readonly ran: number;
  readonly skipped: number;
  /** Nearly everyone who reached the case failed it, so the case itself may be wrong. */
  readonly flagged: boolean;
}

export interface RankedCase extends CaseRate {
  /** How many solutions never ran the case: it was skipped, or they did not compile. */
  readonly unreached: number;
  /** The share that passed, of those that ran the case or never reached it. */
  readonly share: number;
}

const TENTHS = 10;
const NEARLY_EVERYONE = { share: 0.9, atLeast: 2 };

/** Describes the final totals. A student with no grade is left out, and does not count as a zero. */
export function spreadOf(students: readonly Student[]): Spread | undefined {
  const graded = students.flatMap(({ total, maxTotal }) => (total === null ? [] : { total, maxTotal }));
  if (graded.length === 0) return undefined;
  const totals = graded.map(({ total }) => total).sort((a, b) => a - b);
  const middle = totals.slice(Math.floor((totals.length - 1) / 2), Math.floor(totals.length / 2) + 1);
  const tenths = graded.map(({ total, maxTotal }) =>
    total >= maxTotal ? TENTHS : Math.floor(Number(((TENTHS * total) / maxTotal).toPrecision(12))),
  );
  return {
    count: totals.length,
    mean: roundScore(sum(totals) / totals.length),
    median: roundScore(sum(middle) / middle.length),
    lowest: totals[0] ?? 0,
    highest: totals.at(-1) ?? 0,
    bands: Array.from({ length: TENTHS + 1 }, (_, band) => ({
      label: band === TENTHS ? '100%' : `${10 * band}–${10 * band + 9}%`,
      count: tenths.filter((tenth) => tenth === band).length,
    })),
  };
}

/** Gives the pass rate of each case of one problem, in the order of its cases. */
export function caseRatesOf(results: readonly Result[]): CaseRate[] {
  const tallies = new Map<string, { passed: number; ran: number; skipped: number }>();
  for (const { cases } of results) {
    for (const outcome of cases) {
      const tally = tallies.get(outcome.name) ?? { passed: 0, ran: 0, skipped: 0 };
      tallies.set(outcome.name, tally);
      if (outcome.verdict === 'JE') continue;
      tally[outcome.verdict === 'SKIP' ? 'skipped' : 'ran']++;
      if (outcome.verdict === 'AC') tally.passed++;
    }
  }
  return [...tallies].map(([name, tally]) => {
    const failed = tally.ran - tally.passed;
    return {
      name,
      ...tally,
      flagged: failed >= NEARLY_EVERYONE.atLeast && failed / tally.ran >= NEARLY_EVERYONE.share,
    };
  });
}

/**
 * Ranks one problem's cases, the least passed first. Those who never reached a case count too: only the strongest
 * solutions reach the last case of a group, so among them alone it would look easy.
 */
export function rankCases(results: readonly Result[]): RankedCase[] {
  const unbuilt = results.filter(({ verdict, cases }) => verdict === 'CE' && cases.length === 0).length;
  return caseRatesOf(results)
    .map((rate) => {
      const unreached = rate.skipped + unbuilt;
      return { ...rate, unreached, share: rate.passed / (rate.ran + unreached || 1) };
    })
    .sort((a, b) => a.share - b.share || b.ran - a.ran);
}

/** Whether the student handed in some of the problems, but not all. */
export function isPartial({ marks }: Student): boolean {
  return marks.some(({ state }) => state === 'absent') && marks.some(({ state }) => state !== 'absent');
}
