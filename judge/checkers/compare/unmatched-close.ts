// Closeness is not transitive, so items that may differ by a tolerance cannot be paired by a key. They are paired as in
// a bipartite matching, among the items of a similar size.
import type { Tolerance } from '../../model/problem.ts';
import type { Unmatched } from './unmatched.ts';

export interface Closeness<Item> {
  readonly tolerance: Tolerance;
  /** The largest magnitude among the item's finite numbers, or 0. */
  sizeOf(item: Item): number;
  isClose(actual: Item, expected: Item): boolean;
}

/** Far more than the relative error of a double. */
const ROUNDING_MARGIN = 1e-12;

/** Finds an item that is left over however the items of the two lists are paired with close ones. */
export function findUnmatchedClose<Item>(
  actual: readonly Item[],
  expected: readonly Item[],
  { tolerance: { absolute, relative }, sizeOf, isClose }: Closeness<Item>,
): Unmatched<Item> | undefined {
  const sorted = (items: readonly Item[]): Sized<Item>[] =>
    items.map((item) => ({ item, size: sizeOf(item) })).sort((a, b) => a.size - b.size);
  const [given, wanted] = [sorted(actual), sorted(expected)];
  // Most often, the two sorted lists are paired already.
  for (const [index, one] of given.entries()) {
    const other = wanted[index];
    if (other && isClose(one.item, other.item)) pair(one, other);
  }
  const near = ({ size }: Sized<Item>): Sized<Item>[] => {
    const least = Math.min(size - absolute, size / (1 + relative)) - size * ROUNDING_MARGIN;
    const most = Math.max(size + absolute, size / (1 - relative)) * (1 + ROUNDING_MARGIN);
    return wanted.slice(
      countUntil(wanted, (one) => one.size >= least),
      countUntil(wanted, (one) => one.size > most),
    );
  };
  const extra = given.find((one) => !one.partner && !findPartner(one, near, isClose));
  const left = extra ?? wanted.find(({ partner }) => !partner);
  return left && { item: left.item, isExtra: left === extra };
}

export function largestOf(numbers: readonly number[]): number {
  return numbers.reduce((most, one) => (Number.isFinite(one) ? Math.max(most, Math.abs(one)) : most), 0);
}

interface Sized<Item> {
  readonly item: Item;
  readonly size: number;
  partner?: Sized<Item>;
}

function pair<Item>(one: Sized<Item>, other: Sized<Item>): void {
  one.partner = other;
  other.partner = one;
}

/** Pairs `start`, and moves other items to new partners if that makes room for it. */
function findPartner<Item>(
  start: Sized<Item>,
  near: (one: Sized<Item>) => Sized<Item>[],
  isClose: Closeness<Item>['isClose'],
): boolean {
  const reachedFrom = new Map<Sized<Item>, Sized<Item>>();
  const seekers = [start];
  // The loop also visits the items that it adds.
  for (const seeker of seekers) {
    for (const other of near(seeker)) {
      if (reachedFrom.has(other) || !isClose(seeker.item, other.item)) continue;
      reachedFrom.set(other, seeker);
      if (other.partner) {
        seekers.push(other.partner);
        continue;
      }
      for (let free: Sized<Item> | undefined = other; free; ) {
        const taker = reachedFrom.get(free) as Sized<Item>;
        const released: Sized<Item> | undefined = taker.partner;
        pair(taker, free);
        free = released;
      }
      return true;
    }
  }
  return false;
}

/** A binary search. Once the test holds, it must hold for all later items. */
function countUntil<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle] as Item)) high = middle;
    else low = middle + 1;
  }
  return low;
}
