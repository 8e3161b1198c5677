export interface Unmatched<Item> {
  readonly item: Item;
  /** True if the output has it, and false if the answer does. */
  readonly isExtra: boolean;
}

/** Finds an item that one list has more often than the other. Items with the same key are equal. */
export function findUnmatched<Item>(
  actual: readonly Item[],
  expected: readonly Item[],
  keyOf: (item: Item) => string,
): Unmatched<Item> | undefined {
  const wanted = new Map<string, Item[]>();
  for (const item of expected) {
    const key = keyOf(item);
    const equal = wanted.get(key);
    if (equal) equal.push(item);
    else wanted.set(key, [item]);
  }
  for (const item of actual) {
    const equal = wanted.get(keyOf(item));
    if (!equal?.length) return { item, isExtra: true };
    equal.pop();
  }
  for (const equal of wanted.values()) for (const item of equal) return { item, isExtra: false };
  return undefined;
}
