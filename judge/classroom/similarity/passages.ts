import type { SimilarPair } from '../../model/class/similarity.ts';
import type { Fingerprint } from './fingerprints.ts';

type Passage = SimilarPair['passages'][number];

const MAX_PASSAGES = 50;
/** Repetitive code can have the same fingerprint in thousands of places, so only this many are tried. */
const MAX_PLACES = 32;

/** Reads the left solution from the top, and pairs each part with the longest unused match in the right one. */
export function findPassages(left: readonly Fingerprint[], right: readonly Fingerprint[]): Passage[] {
  const places = new Map<number, number[]>();
  for (const [place, { hash }] of right.entries()) {
    const known = places.get(hash) ?? [];
    if (known.length < MAX_PLACES) places.set(hash, [...known, place]);
  }
  const taken = new Uint8Array(right.length);
  const lengthFrom = (from: number, place: number): number => {
    let length = 0;
    while (taken[place + length] === 0 && left[from + length]?.hash === right[place + length]?.hash) {
      length++;
      if (!adjoins(left, from + length) || !adjoins(right, place + length)) break;
    }
    return length;
  };
  const runs: { from: number; place: number; length: number }[] = [];
  for (let from = 0; from < left.length; ) {
    const matches = (places.get(left[from]?.hash ?? -1) ?? []).map((place) => ({
      from,
      place,
      length: lengthFrom(from, place),
    }));
    const [best] = matches.sort((a, b) => b.length - a.length);
    if (best?.length) {
      runs.push(best);
      taken.fill(1, best.place, best.place + best.length);
    }
    from += best?.length || 1;
  }
  return runs
    .sort((a, b) => b.length - a.length)
    .slice(0, MAX_PASSAGES)
    .sort((a, b) => a.from - b.from)
    .map(({ from, place, length }) => ({ left: linesOf(left, from, length), right: linesOf(right, place, length) }));
}

/** True if a fingerprint directly follows the one before. A passage must not span starter code or two files. */
function adjoins(fingerprints: readonly Fingerprint[], index: number): boolean {
  return (fingerprints[index]?.lines[0] ?? 0) <= (fingerprints[index - 1]?.lines[1] ?? 0) + 1;
}

function linesOf(fingerprints: readonly Fingerprint[], from: number, length: number): [number, number] {
  return [fingerprints[from]?.lines[0] ?? 1, fingerprints[from + length - 1]?.lines[1] ?? 1];
}
