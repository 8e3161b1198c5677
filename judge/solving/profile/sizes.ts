import { bytesOf } from '../../files/content.ts';
import type { ProfileReport } from '../../model/commands/profile.ts';
import type { Case } from '../../model/problem.ts';
import { sum } from '../../model/score.ts';

export interface SizedCase {
  readonly testCase: Case;
  readonly n: number;
}

const FIRST_NUMBER = /^\s*(\d{1,19})(?:\s|$)/;
const READ_BYTES = 256;

/** Gives each case its size, and sorts them with the smallest first. */
export function sizeCases(cases: readonly Case[]): { sizeBy: ProfileReport['sizeBy']; sized: SizedCase[] } {
  const numbers = cases.map(({ input }) => Number(FIRST_NUMBER.exec(bytesOf(input, 0, READ_BYTES).toString())?.[1]));
  const varies = !numbers.some(Number.isNaN) && new Set(numbers).size > 1;
  const sized = cases.map((testCase, index) => ({ testCase, n: varies ? (numbers[index] ?? 0) : lengthOf(testCase) }));
  return { sizeBy: varies ? 'first-number' : 'length', sized: sized.sort((a, b) => a.n - b.n) };
}

function lengthOf({ input, files = {} }: Case): number {
  return sum([input, ...Object.values(files)].map(({ sizeBytes }) => sizeBytes));
}
