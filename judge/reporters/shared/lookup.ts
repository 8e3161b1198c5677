import { groupBy } from '../../model/group-by.ts';

/**
 * Makes a function that finds the first item with a key. A view asks one list for every problem in turn, so each list
 * is indexed once. A list must not change after that.
 */
export function lookupBy<Item>(
  keyOf: (item: Item) => string,
): (items: readonly Item[], key: string) => Item | undefined {
  const indexes = new WeakMap<readonly Item[], Map<string, Item[]>>();
  return (items, key) => {
    const index = indexes.get(items) ?? groupBy(items, keyOf);
    indexes.set(items, index);
    return index.get(key)?.[0];
  };
}
