// What a report's filter looks at.

import type { Result } from '../../model/report/report.ts';

/** Letters that Unicode does not split into a plain letter and an accent. */
const PLAIN_LETTERS: Readonly<Record<string, string>> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  đ: 'd',
  ð: 'd',
  ħ: 'h',
  ı: 'i',
  ł: 'l',
  þ: 'th',
  ς: 'σ',
  '’': "'",
};

/** Drops letter case and accents. Hangul is put together again, because a keyboard types whole syllables. */
export function normalizeForSearch(text: string): string {
  const plain = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .normalize();
  return plain.replace(/[^ -~]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

/** A solution's own verdict, and the verdict of each case that it fails. */
export function verdictsOf({ verdict, cases }: Result): string[] {
  const failures = cases.map((run) => run.verdict).filter((one) => one !== 'AC' && one !== 'SKIP');
  return [...new Set([verdict, ...failures])];
}
