import * as z from 'zod';
import { similaritySchema } from '../class/similarity.ts';

export const MAX_SHARDS = 10_000;

export const shardSchema = z
  .object({
    index: z.int().positive().describe('From 1.'),
    count: z.int().positive().max(MAX_SHARDS),
    work: z.string().describe('A fingerprint of the whole work, by content. All shards of one run have the same.'),
    submitted: z
      .array(z.string())
      .optional()
      .describe("The ids of this shard's students, as the download spells them."),
    similarity: similaritySchema.optional().describe('Of the whole class, in the first shard, for the merged report.'),
  })
  .refine(({ index, count }) => index <= count, 'The index is above the count');

export type Shard = z.infer<typeof shardSchema>;
export type ShardNumber = Pick<Shard, 'index' | 'count'>;

/** Takes every Nth item, so that neighbours, which tend to cost the same, go to different shards. */
export function itemsOfShard<Item>({ index, count }: ShardNumber, items: readonly Item[]): Item[] {
  return items.filter((_, position) => position % count === index - 1);
}

/** Names a shard's folder, which lies in the folder that the whole run would write to. */
export function shardFolderName({ index, count }: ShardNumber): string {
  return `shard-${index}-of-${count}`;
}
