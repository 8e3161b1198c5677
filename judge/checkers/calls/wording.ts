import { IN_PLACE, OUTCOMES, REMARKED, RESULTS } from '../../messages/calls.ts';
import type { Callee } from '../../model/problem.ts';

/** The messages that say what a call's result is. */
export type Wording = typeof IN_PLACE;

const RETURNED: Wording = { ...OUTCOMES, ...RESULTS, ...REMARKED };

export function wordingFor({ inPlace }: Callee): Wording {
  return inPlace === undefined ? RETURNED : IN_PLACE;
}
