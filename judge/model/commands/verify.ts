import type { Gap, MutantTally, Mutation } from './mutants.ts';

/** From best to worst. A `fault` is in the problem. An `error` is in the judge or the machine. */
const STATES = ['passed', 'warning', 'fault', 'error'] as const;
export type VerifyState = (typeof STATES)[number];

export interface VerifyFinding {
  readonly state: Exclude<VerifyState, 'passed'>;
  readonly message: string;
  /** The names of the cases. */
  readonly cases?: readonly string[];
  /** Relative to the workspace. */
  readonly solution?: string;
  /** For `mutants`: the input, and the wrong programs that only it catches. */
  readonly gap?: Gap;
  /** For `mutants`: the changes that no unit test notices. */
  readonly unnoticed?: readonly Mutation[];
}

/** One line of a problem's checklist. */
export interface VerifyCheck {
  readonly name: 'inputs' | 'generator' | 'duplicates' | 'reference' | 'checker' | 'solutions' | 'time' | 'mutants';
  readonly state: VerifyState;
  readonly summary: string;
  readonly findings: readonly VerifyFinding[];
  /** For `time`: a value for `limits.time` that has both margins, where there is one. */
  readonly suggestedMs?: number;
  /** For `mutants`: what became of them. */
  readonly mutants?: MutantTally;
}

export interface VerifyReport {
  readonly id: string;
  readonly title: string;
  readonly state: VerifyState;
  /** The checks that apply to the problem. */
  readonly checks: readonly VerifyCheck[];
}

/** Findings that differ only in their cases become one, so that a broken program is reported once. */
export function checkOf(name: VerifyCheck['name'], summary: string, all: readonly VerifyFinding[] = []): VerifyCheck {
  const merged = new Map<string, VerifyFinding>();
  for (const finding of all) {
    const key = JSON.stringify([finding.state, finding.message, finding.solution]);
    const earlier = merged.get(key)?.cases;
    merged.set(key, earlier ? { ...finding, cases: [...earlier, ...(finding.cases ?? [])] } : finding);
  }
  return { name, state: worstOf(all), summary, findings: [...merged.values()] };
}

/** Gives the result of a check that could not be run. */
export function unchecked(name: VerifyCheck['name'], reason: string): VerifyCheck {
  return { name, state: 'warning', summary: `not checked: ${reason}`, findings: [] };
}

export function worstOf(items: readonly { readonly state: VerifyState }[]): VerifyState {
  return STATES.findLast((state) => items.some((item) => item.state === state)) ?? 'passed';
}
