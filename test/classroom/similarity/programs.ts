import { contentOf } from '../../../judge/files/content.ts';
import type { Solution } from '../../../judge/model/problem.ts';

export function solutionOf(student: string, text: string, language = 'typescript', problem = 'p'): Solution {
  const readSource = () => ({ language, entry: 'main', files: { main: contentOf(text) }, libraries: [] });
  return { problem, path: `${student}/main`, language, expected: ['AC'], student, readSource };
}

/** Lines that any of our languages could have. Two seeds give unrelated programs. */
export function programOf(seed: number, lines = 20): string {
  let state = Math.imul(seed + 1, 0x9e3779b1) >>> 0;
  const pick = (choices: string[]) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return choices[(state >>> 16) % choices.length];
  };
  const term = () => pick(['alpha', 'beta[alpha]', '12', 'gamma(beta)', '(alpha - 1)', 'beta.delta', '"text"']);
  const sign = () => pick(['+', '-', '*', '%', '<', '==', '&', '|']);
  const line = () => `${pick(['alpha =', 'return', 'beta[0] +='])} ${term()} ${sign()} ${term()} ${sign()} ${term()};`;
  return Array.from({ length: lines }, line).join('\n');
}
