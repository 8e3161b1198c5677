/** Maps our ids to theirs. Leading zeros, case and Unicode form may differ only if no other id could be meant. */
export function joinIds(ours: readonly string[], theirs: readonly string[]): Map<string, string> {
  const exact = new Set(theirs);
  const ourSpellings = spellingsOf(ours);
  const theirSpellings = spellingsOf(theirs);
  const joined = new Map<string, string>();
  for (const id of ours) {
    const key = looseId(id);
    const [only, rival] = theirSpellings.get(key) ?? [];
    if (exact.has(id)) joined.set(id, id);
    else if (only !== undefined && rival === undefined && ourSpellings.get(key)?.size === 1) joined.set(id, only);
  }
  return joined;
}

function spellingsOf(ids: readonly string[]): Map<string, Set<string>> {
  const spellings = new Map<string, Set<string>>();
  for (const id of ids) spellings.set(looseId(id), (spellings.get(looseId(id)) ?? new Set<string>()).add(id));
  return spellings;
}

/** Removes the differences in leading zeros, case and Unicode form. */
export function looseId(id: string): string {
  const folded = id.normalize('NFKC').trim().toLowerCase();
  return /^\d+$/.test(folded) ? folded.replace(/^0+(?=\d)/, '') : folded;
}
