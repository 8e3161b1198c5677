export const MAX_SHARDS = 10_000;

export interface ShardNumber {
  /** From 1. */
  readonly index: number;
  readonly count: number;
}

/** Takes every Nth item, so that neighbours, which tend to cost the same, go to different shards. */
export function itemsOfShard<Item>({ index, count }: ShardNumber, items: readonly Item[]): Item[] {
  return items.filter((_, position) => position % count === index - 1);
}

/** Names a shard's folder, which lies in the folder that the whole run would write to. */
export function shardFolderName({ index, count }: ShardNumber): string {
  return `shard-${index}-of-${count}`;
}
