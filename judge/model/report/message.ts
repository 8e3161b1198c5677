import * as z from 'zod';
import type { Message } from '../../messages/message.ts';

/** The values are checked only when a message is put into words, so that those of any version can be read. */
export const messageSchema = z
  .object({ id: z.string(), values: z.record(z.string(), z.unknown()).optional() })
  .describe(
    'The id and the values of the English text beside it. A value may be another message.',
  ) as z.ZodType<Message>;
