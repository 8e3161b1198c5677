import * as z from 'zod';
import { bytesOf } from '../../files/content.ts';
import { KINDS } from '../../messages/calls.ts';
import { CRASHES } from '../../messages/cases.ts';
import type { Message, Part } from '../../messages/message.ts';
import { mapTexts, verbatim } from '../../messages/message.ts';
import { clipMessage, isKnown, word } from '../../messages/words.ts';
import type { Thrown } from '../../model/calls.ts';
import type { Content } from '../../model/content.ts';
import { MB } from '../../model/units.ts';
import { shorten } from './values.ts';

/** One line of an output or an answer, as model/calls.ts describes it. A `value` is not parsed yet. */
export type ResultLine =
  | { readonly kind: 'value'; readonly text: string }
  | { readonly kind: 'throws' | 'error'; readonly thrown: Thrown }
  | { readonly kind: 'invalid'; readonly reason: Message };

/** The line of an answer that accepts any returned value. */
export const ANY_VALUE = 'any';

/** A JavaScript string cannot be much longer than this. */
const MAX_TEXT_BYTES = 500 * MB;
const MAX_SAID_CHARACTERS = 300;
const MAX_MESSAGE_CHARACTERS = 1000;
const MAX_SENT_CHARACTERS = 3000;
const MAX_MESSAGE_DEPTH = 6;

// Most runs throw nothing, so the schema is made on use.
const thrownSchema = z.lazy(() =>
  z.object({
    names: z.array(z.string()).default([]),
    message: z.string().optional().catch(undefined),
    unsetMember: z.boolean().optional().catch(undefined),
    refusal: z.unknown().transform(readMessage).optional(),
    file: z.string().optional().catch(undefined),
    line: z.int().positive().optional().catch(undefined),
  }),
);

/** Returns the first `most` lines. */
export function splitLines(content: Content, most: number): string[] {
  const text = bytesOf(content, 0, MAX_TEXT_BYTES).toString().trim();
  return text === '' ? [] : text.split('\n', most).map((line) => line.trim());
}

/** A line that is none of the other kinds counts as a value, and fails when that is parsed. */
export function readLine(text: string): ResultLine {
  const kind = /^(throws|error|invalid) /.exec(text)?.[1];
  const detail = kind && parseDetail(text.slice(kind.length));
  const reason = kind === 'invalid' && readMessage(detail);
  if (reason) return { kind: 'invalid', reason };
  if (kind !== 'throws' && kind !== 'error') return { kind: 'value', text };
  const thrown = thrownSchema.safeParse(detail).data;
  return thrown ? { kind, thrown } : { kind: 'value', text };
}

/** The line of an answer that accepts an exception with one of these names, or with any name if there are none. */
export function writeThrows(names: readonly string[]): string {
  return `throws ${JSON.stringify({ names })}`;
}

/** Such as `TypeError: x is not a function at even.ts:3`. */
export function describeThrown({ names, message, refusal, file, line }: Thrown): Part {
  const said = [names[0], message].flatMap((part) => (part ? [toOneLine(part)] : [])).join(': ');
  const what = refusal ?? (said || KINDS.exception());
  return file && line ? CRASHES.placed({ what, place: `${toOneLine(file)}:${line}` }) : what;
}

/** A solution can write these lines too, so only a short message of the harnesses is taken. */
function readMessage(sent: unknown): Message | undefined {
  if (typeof sent === 'string') return verbatim(toOneLine(sent));
  if (!isKnown(sent, MAX_MESSAGE_DEPTH) || !/^(refusal|unusable)\./.test((sent as Message).id)) return undefined;
  const message = mapTexts(sent as Message, toOneLine);
  return clipMessage(
    JSON.stringify(message).length > MAX_SENT_CHARACTERS ? verbatim(word(message)) : message,
    MAX_MESSAGE_CHARACTERS,
  );
}

function toOneLine(text: string): string {
  return shorten(text, MAX_SAID_CHARACTERS).replace(/\s+/g, ' ').trim();
}

function parseDetail(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
