import * as z from 'zod';
import { messageSchema } from '../report/message.ts';

const lines = z.tuple([z.int().positive(), z.int().positive()]).describe('The first and the last line, from 1.');

const sideSchema = z.object({
  student: z.string(),
  solution: z.string(),
  listing: z.int().nonnegative().describe('An index into `listings`.'),
});

const pairSchema = z.object({
  problem: z.string(),
  similarity: z.number().min(0).max(1).describe('The share of their fingerprints that the two have in common.'),
  left: sideSchema,
  right: sideSchema,
  passages: z.array(z.object({ left: lines, right: lines })).describe('What matches, in the two listings.'),
});

const copiesSchema = z.object({
  problem: z.string(),
  students: z.array(z.string()),
  exact: z.boolean().describe('The text is identical. If false, names, values, comments or layout differ.'),
});

export const similaritySchema = z.object({
  pairs: z.array(pairSchema).describe('The most alike first. They are for review, and change no score.'),
  copies: z.array(copiesSchema).optional().describe('The groups of listed students who have the same code.'),
  listings: z.array(z.object({ text: z.string(), cut: z.boolean() })).describe("Solutions' files, joined."),
  notes: z.array(z.string()).describe('Such as how many pairs were left out.'),
  notesData: z.array(messageSchema).optional(),
});

export type Similarity = z.infer<typeof similaritySchema>;
export type Copies = z.infer<typeof copiesSchema>;
export type SimilarPair = z.infer<typeof pairSchema>;
