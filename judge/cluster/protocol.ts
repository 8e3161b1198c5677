import * as z from 'zod';
import type { BuildJob, Invocation, RunJob } from '../executor/executor.ts';
import type { Message } from '../messages/message.ts';
import type { Content, ContentName } from '../model/content.ts';
import { type Callee, type Limits, NODE_TYPES, type Source } from '../model/problem.ts';
import { FRAMEWORKS } from '../model/suites.ts';

/** The judge's Redis keys and channels. Each worker also has a BullMQ queue, named by its id, under `prefix`. */
export const NAMES = {
  prefix: 'judge',
  workers: 'judge:workers',
  lease: (worker: string): string => `judge:lease:${worker}`,
  cancellations: (worker: string): string => `judge:cancel:${worker}`,
  data: (client: string): string => `judge:data:${client}`,
  replies: (client: string): string => `judge:replies:${client}`,
  probe: (number: number): string => `judge:probe:${number}`,
} as const;

/** A schema for each field, so that the compiler reports a field that a job has and its schema lacks. */
type Shape<Field extends string> = Record<Field, z.ZodType>;
/** The fields of a job that are not sent: a worker has no cache, and returns only the ends of stderr. */
type LocalField = 'fresh' | 'keepsStderr' | 'follow';

/** Outside Windows, a backslash is an ordinary character, and zips made on Windows leave it in file names. */
const FORBIDDEN = process.platform === 'win32' ? /[\\\0]/ : /\0/;
const path = z.string().refine((text) => !FORBIDDEN.test(text) && !/(^|\/)\.{0,2}(\/|$)/.test(text), {
  error: 'a path must stay inside its folder',
});
const content = z.strictObject({ hash: z.string().regex(/^[0-9a-f]{64}$/), sizeBytes: z.int().nonnegative() });
const files = z.record(path, content);
const amount = z.number().positive();

const aliases = z.record(z.string(), path).optional();

const nodeType = z.enum(NODE_TYPES).nullable();
const callee = z.strictObject({
  kind: z.enum(['function', 'class']),
  name: z.string(),
  types: z.strictObject({ args: z.array(nodeType).optional(), returns: nodeType.optional() }).optional(),
  inPlace: z.int().nonnegative().optional(),
  siteNames: z.literal(true).optional(),
} satisfies Shape<keyof Callee>);

const build = z.strictObject({
  source: z
    .strictObject({
      language: z.string(),
      entry: path,
      files,
      libraries: z.array(path.or(z.enum(['', '.']))),
      aliases,
      callee: callee.optional(),
      driver: z.strictObject({ entry: path, files, aliases }).optional(),
      provided: z.array(path).optional(),
      standard: z
        .string()
        .regex(/^[\w+]+$/)
        .optional(),
      sanitize: z.boolean().optional(),
      asAtHome: z.literal(true).optional(),
      trace: z.enum(['plain', 'optimized']).optional(),
      suite: z
        .strictObject({ framework: z.enum(FRAMEWORKS), entry: z.string(), files, solutionName: z.string() })
        .optional(),
      dataFiles: files.optional(),
      // A debugger's build is made only on the user's own machine.
      debug: z.never().optional(),
    } satisfies Shape<keyof Source>)
    .refine((source) => Object.hasOwn(source.files, source.entry), { error: 'the entry must be one of the files' }),
  typecheck: z.boolean(),
  quick: z.literal(true).optional(),
} satisfies Shape<keyof BuildJob>);

/** A program is sent as source code, so that it always runs with the toolchain that built it. */
const invocation = z.strictObject({
  build,
  limits: z.object({ cpuMs: amount, memoryBytes: amount, outputBytes: amount } satisfies Shape<keyof Limits>),
  args: z.array(z.string().refine((text) => !text.includes('\0'))).optional(),
  files: files.optional(),
  collect: z.array(path).optional(),
  isSolution: z.boolean().optional(),
} satisfies Shape<Exclude<keyof Invocation, 'program'> | 'build'>);

const run = z.strictObject({
  run: invocation,
  input: content,
  interactor: invocation.optional(),
  typed: z.boolean().optional(),
  alone: z.boolean().optional(),
} satisfies Shape<Exclude<keyof RunJob, keyof Invocation | LocalField> | 'run'>);

export const envelopeSchema = z.object({ client: z.uuid(), id: z.uuid(), version: z.string(), task: z.unknown() });
export const taskSchema = z.union([z.strictObject({ build }), run]);

export type Envelope = z.infer<typeof envelopeSchema>;
export type WorkerTask = z.infer<typeof taskSchema>;
export type SentBuild = z.infer<typeof build>;
export type SentInvocation = z.infer<typeof invocation>;

/** A small output comes inside the reply. A large one waits in the client's data, under `label`. */
export type OutputRef = ContentName & ({ readonly base64: string } | { readonly label: string });
export type Reply = { readonly id: string } & ({ readonly outcome: unknown } | { readonly error: Message });

/** Copies plain data, and calls `replace` for each `Content` or `ContentName` in it. */
export async function mapContents<From extends ContentName = Content>(
  value: unknown,
  replace: (content: From) => Promise<unknown>,
): Promise<unknown> {
  if (typeof value !== 'object' || value === null) return value;
  if (typeof (value as ContentName).hash === 'string') return replace(value as From);
  const entries: [string, unknown][] = [];
  for (const [key, inner] of Object.entries(value)) entries.push([key, await mapContents(inner, replace)]);
  return Array.isArray(value) ? entries.map(([, inner]) => inner) : Object.fromEntries(entries);
}
