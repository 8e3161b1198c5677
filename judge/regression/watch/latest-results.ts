import { resultKeyOf } from '../../executor/keys.ts';
import type { Solution } from '../../model/problem.ts';
import type { Result } from '../../model/report/report.ts';
import { expectationOf, hasFailed } from '../../model/report/result.ts';
import type { Settings } from '../../model/settings.ts';
import type { SelectedWork } from '../../workspace/selection.ts';

/** For each solution, a hash of all that its result depends on. */
export type Fingerprints = ReadonlyMap<string, string>;

export function fingerprintsOf({ problems, solutions }: SelectedWork, settings: Settings): Fingerprints {
  const byId = new Map(problems.map((problem) => [problem.id, problem]));
  return new Map(solutions.map((one) => [nameOf(one), resultKeyOf(settings, byId.get(one.problem), one)]));
}

/** Stores each solution's latest result, with the fingerprint that the solution had then. */
export class LatestResults {
  readonly #latest = new Map<string, { result: Result; fingerprint: string | undefined }>();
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

  failedCases(solution: Solution): string[] {
    const cases = this.#latest.get(nameOf(solution))?.result.cases ?? [];
    return cases.filter(hasFailed).map(({ name }) => name);
  }
}

function nameOf({ problem, path }: Pick<Solution, 'problem' | 'path'>): string {
  return `${problem}/${path}`;
}
