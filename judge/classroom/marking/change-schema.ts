import * as z from 'zod';
import type { Change } from '../../reporters/html/marking/protocol.ts';

const text = z.string();
const words = z.object({ item: text.optional(), text });
const note = words.extend({ problem: text.optional(), file: text.optional(), line: z.int().positive().optional() });

const changeSchema: z.ZodType<Change> = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('cell'), student: text, mark: text.optional(), before: text, after: text }),
  z.object({ kind: z.enum(['addNote', 'removeNote']), student: text, note }),
  z.object({ kind: z.literal('share'), students: z.array(text), problem: text, words }),
  z.object({ kind: z.literal('item'), item: z.object({ name: text, mark: text, points: z.number(), text }) }),
  z.object({ kind: z.literal('entry'), student: text, problem: text, file: text }),
  z.object({ kind: z.literal('late'), student: text, days: z.int().min(0).max(9999) }),
]);

export function parseChange(json: string): Change | undefined {
  try {
    return changeSchema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}
