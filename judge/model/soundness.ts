/** From best to worst. A `fault` is the problem's; an `error` is ours or the machine's, and says nothing of the problem. */
const STATES = ['passed', 'warning', 'fault', 'error'] as const;
export type State = (typeof STATES)[number];

export interface Finding {
  readonly state: Exclude<State, 'passed'>;
  readonly message: string;
  /** Names. */
  readonly cases?: readonly string[];
  /** Relative to the workspace. */
  readonly solution?: string;
}

/** One line of a problem's checklist. */
export interface Check {
  readonly name: 'inputs' | 'generator' | 'duplicates' | 'reference' | 'checker' | 'solutions' | 'time';
  readonly state: State;
  readonly summary: string;
  readonly findings: readonly Finding[];
  /** For `time`: a value for `limits.time` that has both margins, where there is one. */
  readonly suggestedMs?: number;
}

export interface Soundness {
  readonly id: string;
  readonly title: string;
  readonly state: State;
  /** Those that apply to the problem. */
  readonly checks: readonly Check[];
}

/** Findings that differ only in their cases become one, so that a broken program is reported once. */
export function checkOf(name: Check['name'], summary: string, all: readonly Finding[] = []): Check {
  const merged = new Map<string, Finding>();
  for (const finding of all) {
    const key = JSON.stringify([finding.state, finding.message, finding.solution]);
    const earlier = merged.get(key)?.cases;
    merged.set(key, earlier ? { ...finding, cases: [...earlier, ...(finding.cases ?? [])] } : finding);
  }
  return { name, state: worstOf(all), summary, findings: [...merged.values()] };
}

/** For a check that lacks what it needs. */
export function unchecked(name: Check['name'], reason: string): Check {
  return { name, state: 'warning', summary: `not checked: ${reason}`, findings: [] };
}

export function worstOf(items: readonly { readonly state: State }[]): State {
  return STATES.findLast((state) => items.some((item) => item.state === state)) ?? 'passed';
}
