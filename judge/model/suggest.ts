import { distance } from 'fastest-levenshtein';

/** The candidate that `word` most likely stands for, if any is near enough. */
export function suggest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = fold(word);
  let best: string | undefined;
  let least = Math.max(1, Math.floor(typed.length / 3)) + 1;
  for (const candidate of candidates) {
    const gap = gapBetween(typed, fold(candidate));
    if (gap < least) [best, least] = [candidate, gap];
  }
  return best;
}

/** A sentence to append to a message, with its leading space; `otherwise` where nothing is near. */
export function didYouMean(word: string, candidates: Iterable<string>, otherwise = ''): string {
  const meant = suggest(word, candidates);
  return meant === undefined ? otherwise : ` Did you mean "${meant}"?`;
}

function fold(word: string): string {
  return word
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[-_\s]/g, '');
}

function gapBetween(typed: string, candidate: string): number {
  const edits = distance(typed, candidate);
  if (edits === 0) return 0;
  const swapped = edits === 2 && [...typed].sort().join('') === [...candidate].sort().join('');
  // Such as "timeLimit" for "time", or a file's name without its extension. It ranks behind a typo.
  const shared = Math.min(typed.length, candidate.length) >= 3;
  const begun = shared && (typed.startsWith(candidate) || candidate.startsWith(typed));
  return Math.min(edits, swapped ? 1 : edits, begun ? 1.5 : edits);
}
