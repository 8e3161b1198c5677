import type { SimilarPair } from '../../model/class/similarity.ts';

/** Whether a line of one side's listing, counted from 1, is part of what matches. */
export function isWithin({ passages }: SimilarPair, side: 'left' | 'right', line: number): boolean {
  return passages.some(({ [side]: [first, last] }) => first <= line && line <= last);
}
