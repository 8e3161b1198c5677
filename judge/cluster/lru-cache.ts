interface LruEntry<Item> {
  readonly item: Promise<Item>;
  made?: Item;
  weight: number;
  users: number;
}

/** Makes each item once and keeps it. When full, it drops the least recently used items that are not in use. */
export class LruCache<Item> {
  readonly #entries = new Map<string, LruEntry<Item>>();
  #weight = 0;

  constructor(
    private readonly capacity: number,
    private readonly weigh: (item: Item) => number,
    private readonly drop: (item: Item) => void,
  ) {}

  /** Returns an item, and adds a function to `releases`. The item is not dropped before that function is called. */
  async borrow(key: string, make: () => Promise<Item>, releases: (() => void)[]): Promise<Item> {
    const entry = this.#entries.get(key) ?? { item: make(), weight: 0, users: 0 };
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    entry.users += 1;
    const item = await entry.item.catch((error: unknown) => {
      if (this.#entries.get(key) === entry) this.#entries.delete(key);
      throw error;
    });
    this.#weight += this.weigh(item) - entry.weight;
    entry.weight = this.weigh(item);
    entry.made = item;
    releases.push(() => {
      entry.users -= 1;
      this.#dropWhile(() => this.#weight > this.capacity, '');
    });
    return item;
  }

  /** Drops the unused items whose keys start with `prefix`. */
  clear(prefix: string): void {
    this.#dropWhile(() => true, prefix);
  }

  #dropWhile(isWanted: () => boolean, prefix: string): void {
    for (const [key, entry] of this.#entries) {
      if (!isWanted()) return;
      const item = entry.made;
      if (item === undefined || entry.users > 0 || !key.startsWith(prefix)) continue;
      this.#entries.delete(key);
      this.#weight -= entry.weight;
      this.drop(item);
    }
  }
}
