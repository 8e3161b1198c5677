// Half of a number reads as another number, so text is cut between words wherever it has a gap.

const GAP = /[\s,]/;
/** A word may pass the wanted length by this much, which is enough for a 64-bit number. */
const SLACK = 20;

/** Keeps about `length` characters from the start. */
export function keepStart(text: string, length: number): string {
  return keep([...text], length).join('');
}

/** Keeps about `length` characters from the end. */
export function keepEnd(text: string, length: number): string {
  return keep([...text].reverse(), length)
    .reverse()
    .join('');
}

/** Drops the last word of an excerpt, which may be only the start of a word. */
export function withoutCutWord(text: string): string {
  return text.replace(/(?<=[\s,])[^\s,]{1,20}$/, '');
}

function keep(characters: readonly string[], length: number): string[] {
  for (let end = length; end <= length + SLACK; end++) {
    if (GAP.test(characters[end - 1] ?? ' ') || end >= characters.length) return characters.slice(0, end);
  }
  return characters.slice(0, length);
}
