const LONGEST_NAME = 200;

/**
 * True if two spellings name the same person. Word order, accents, spaces and middle names may differ.
 * Returns undefined if the spellings cannot be compared, such as when they use two alphabets.
 */
export function namesAgree(one: string, other: string): boolean | undefined {
  const isLatin = (name: string): boolean => /\p{sc=Latin}/u.test(name);
  if (!/\p{L}/u.test(one) || !/\p{L}/u.test(other)) return undefined;
  // Canvas may drop a letter that has an accent.
  const spellings = [wordsOf, (name: string): string[] => wordsOf(name.normalize().replace(/[^ -~]/g, ''))];
  if (spellings.some((spell) => wordsAgree(spell(one), spell(other)))) return true;
  return isLatin(one) === isLatin(other) ? false : undefined;
}

function wordsAgree(a: readonly string[], b: readonly string[]): boolean {
  if (a.length === 0 || b.length === 0) return false;
  const letters = (words: readonly string[]): string => [...words.join('')].sort().join('');
  return letters(a) === letters(b) || accountsFor(a, b.join('')) || accountsFor(b, a.join(''));
}

/** True if the words spell all of `joined`, or are a whole name that lies within it. */
function accountsFor(words: readonly string[], joined: string): boolean {
  const rest = words.toSorted((a, b) => b.length - a.length).reduce((left, word) => left.replace(word, ''), joined);
  const long = words.filter(({ length }) => length > 1);
  return rest === '' || (long.length > 1 && long.every((word) => joined.includes(word)));
}

function wordsOf(name: string): string[] {
  const plain = name.slice(0, LONGEST_NAME).normalize('NFKD').replace(/\p{M}/gu, '').normalize().toLowerCase();
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}
