import type { JudgeEvent, PlannedSolution } from '../../../model/events.ts';
import type { Result } from '../../../model/report/report.ts';
import { sum } from '../../../model/score.ts';
import { markOf, RUNNING, WAITING } from '../marks.ts';

export interface ProgressRow {
  readonly index: number;
  readonly planned: PlannedSolution;
  readonly marks: string[];
  /** What goes on before the first case starts. */
  activity?: string;
  result?: Result;
}

const RECENT_ROWS = 12;
/** An estimate of the time left is unstable until this much time has passed and this many cases have run. */
const ENOUGH = { elapsedMs: 3000, runs: 20 };

/** Tracks how far a run has come. Recording an event takes the same time for a plan of any size. */
export class ProgressState {
  casesDone = 0;
  solutionsDone = 0;
  /** The number of cases that really ran: they were not skipped, and did not come from the cache. */
  #runs = 0;
  /** The solutions whose number of cases is known, and the sum of those numbers. */
  readonly #known: { solutions: number; cases: number };
  readonly #inFlight = new Map<number, ProgressRow>();
  readonly #recent: ProgressRow[] = [];

  constructor(
    readonly plan: readonly PlannedSolution[],
    readonly startedAtMs: number,
  ) {
    const counts = plan.flatMap(({ caseCount }) => caseCount ?? []);
    this.#known = { solutions: counts.length, cases: sum(counts) };
  }

  /** A solution whose tests are not yet listed counts like the mean of the others. */
  get caseCount(): number {
    return Math.round((this.#known.cases * this.plan.length) / Math.max(1, this.#known.solutions));
  }

  record(event: Exclude<JudgeEvent, { type: 'planned' }>): void {
    const row = this.#rowAt(event.index);
    if (!row) return;
    row.activity = event.type === 'building' || event.type === 'listed' ? 'building' : undefined;
    if (event.type === 'listed') {
      this.#known.solutions++;
      this.#known.cases += event.caseCount;
      row.marks.push(...new Array<string>(event.caseCount).fill(WAITING));
    }
    if (event.type === 'generating') row.activity = `generating cases ${event.done}/${event.total}`;
    if (event.type === 'case-started' && isOpen(row.marks[event.position])) row.marks[event.position] = RUNNING;
    if (event.type === 'case-finished') {
      if (isOpen(row.marks[event.position])) this.casesDone++;
      if (!event.case.cached && event.case.verdict !== 'SKIP') this.#runs++;
      row.marks[event.position] = markOf(event.case);
    }
    if (event.type === 'finished') this.#finish(row, event.result);
  }

  /** Picks running solutions first, then other started ones, then the latest finished. They keep the plan's order. */
  rows(limit: number): ProgressRow[] {
    const running: ProgressRow[] = [];
    const waiting: ProgressRow[] = [];
    for (const row of this.#inFlight.values()) (row.marks.includes(RUNNING) ? running : waiting).push(row);
    const chosen = [...running, ...waiting, ...this.#recent.toReversed()].slice(0, Math.max(0, limit));
    return chosen.sort((a, b) => a.index - b.index);
  }

  timeLeftMs(nowMs: number): number | undefined {
    const elapsedMs = nowMs - this.startedAtMs;
    if (elapsedMs < ENOUGH.elapsedMs || this.#runs < ENOUGH.runs) return undefined;
    return ((this.caseCount - this.casesDone) * elapsedMs) / this.#runs;
  }

  #rowAt(index: number): ProgressRow | undefined {
    const planned = this.plan[index];
    if (planned && !this.#inFlight.has(index)) {
      const marks = new Array<string>(planned.caseCount ?? 0).fill(WAITING);
      this.#inFlight.set(index, { index, planned, marks });
    }
    return this.#inFlight.get(index);
  }

  #finish(row: ProgressRow, result: Result): void {
    // A solution that did not build has reported none of its cases.
    this.casesDone += row.marks.filter(isOpen).length;
    this.solutionsDone++;
    this.#inFlight.delete(row.index);
    this.#recent.push({ ...row, marks: result.cases.map(markOf), result });
    if (this.#recent.length > RECENT_ROWS) this.#recent.shift();
  }
}

function isOpen(mark: string | undefined): boolean {
  return mark === WAITING || mark === RUNNING;
}
