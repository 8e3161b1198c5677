import { headingsOf } from '../../grading/headings.ts';
import type { Problem, Solution } from '../../model/problem.ts';
import type { Report, Result } from '../../model/report/report.ts';
import { compareText, expectationOf, hasFailed } from '../../model/report/result.ts';

/** For each solution, a hash of all that its result depends on. */
export type Fingerprints = ReadonlyMap<string, string>;

/** Stores each solution's latest result, with the fingerprint that the solution had then. */
export class LatestResults {
  readonly #latest = new Map<string, { result: Result; fingerprint: string | undefined }>();
  readonly #headings = new WeakMap<Problem, Report['problems'][number]>();
  #toolchains: Readonly<Record<string, string>> = {};

  remember(result: Result, fingerprints: Fingerprints): void {
    const name = nameOf({ problem: result.problem, path: result.solution });
    this.#latest.set(name, { result, fingerprint: fingerprints.get(name) });
  }

  /** Makes every result stale. The failed cases are still remembered, so that they run first. */
  expire(): void {
    for (const entry of this.#latest.values()) entry.fingerprint = undefined;
  }

  /** Returns the results that are still valid, and the solutions to judge again. Those that last failed come first. */
  split(solutions: readonly Solution[], fingerprints: Fingerprints): { kept: Result[]; stale: Solution[] } {
    const kept: Result[] = [];
    const failed: Solution[] = [];
    const others: Solution[] = [];
    for (const solution of solutions) {
      const { result, fingerprint } = this.#latest.get(nameOf(solution)) ?? {};
      const expectation = result && expectationOf(result);
      if (result && expectation !== 'error' && fingerprint === fingerprints.get(nameOf(solution))) kept.push(result);
      else (expectation === 'unexpected' || expectation === 'error' ? failed : others).push(solution);
    }
    return { kept, stale: [...failed, ...others] };
  }

  /** Merges these toolchain versions with those of earlier rounds, and returns them all. */
  withToolchains(versions: Readonly<Record<string, string>>): Record<string, string> {
    this.#toolchains = { ...this.#toolchains, ...versions };
    return this.#toolchains;
  }

  /** Describes the problems for a report. One that was not read again keeps its heading. */
  async headingsOf(problems: readonly Problem[]): Promise<Report['problems']> {
    const fresh = new Map(problems.flatMap((one) => (this.#headings.has(one) ? [] : [[one.id, one]])));
    for (const heading of await headingsOf([...fresh.values()]))
      this.#headings.set(fresh.get(heading.id) as Problem, heading);
    return problems.flatMap((one) => this.#headings.get(one) ?? []).sort((a, b) => compareText(a.id, b.id));
  }

  failedCases(solution: Solution): string[] {
    const cases = this.#latest.get(nameOf(solution))?.result.cases ?? [];
    return cases.filter(hasFailed).map(({ name }) => name);
  }
}

export function nameOf({ problem, path }: Pick<Solution, 'problem' | 'path'>): string {
  return `${problem}/${path}`;
}
