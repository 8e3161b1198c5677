import type { Content } from '../model/content.ts';
import { KB } from '../model/units.ts';
import { bytesOf, derivedContent } from './content.ts';
import { hasUtf8Mark, markedByteOrder } from './text.ts';

const HELD_BYTES = 64 * KB;
const MARK_BYTES = 3;
const CR = 0x0d;
const LF = 0x0a;

/** Removes a BOM, converts marked UTF-16 to UTF-8, and gives an input or answer LF line ends and a final newline. */
export function normaliseCaseData(content: Content): Content {
  if (content.sizeBytes > HELD_BYTES) return derivedContent(content, normalise);
  const held = Buffer.concat([...normalise([bytesOf(content)])]);
  return derivedContent(content, () => [held]);
}

function normalise(chunks: Iterable<Buffer>): Iterable<Buffer> {
  return withLineFeeds(withoutMark(withWholeMark(chunks)));
}

/** Makes the first chunk long enough to show a BOM. */
function* withWholeMark(chunks: Iterable<Buffer>): Generator<Buffer> {
  let head: Buffer | undefined = Buffer.alloc(0);
  for (const chunk of chunks) {
    if (head === undefined) yield chunk;
    else head = Buffer.concat([head, chunk]);
    if (head !== undefined && head.length >= MARK_BYTES) {
      yield head;
      head = undefined;
    }
  }
  if (head !== undefined) yield head;
}

function* withoutMark(chunks: Iterable<Buffer>): Generator<Buffer> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let first = true;
  for (const chunk of chunks) {
    const order = first ? markedByteOrder(chunk) : undefined;
    if (order) decoder = new TextDecoder(order);
    if (decoder) yield Buffer.from(decoder.decode(chunk, { stream: true }));
    else yield first && hasUtf8Mark(chunk) ? chunk.subarray(MARK_BYTES) : chunk;
    first = false;
  }
  if (decoder) yield Buffer.from(decoder.decode());
}

function* withLineFeeds(chunks: Iterable<Buffer>): Generator<Buffer> {
  let last: number | undefined;
  for (const chunk of chunks) {
    if (chunk.length === 0) continue;
    // If the previous chunk ended with a CR, the LF of this CRLF has been written already.
    const rest = last === CR && chunk[0] === LF ? chunk.subarray(1) : chunk;
    last = chunk.at(-1);
    // Latin-1 maps each byte to one character and back, so that no other byte can change.
    if (rest.includes(CR)) yield Buffer.from(rest.toString('latin1').replace(/\r\n?/g, '\n'), 'latin1');
    else if (rest.length > 0) yield rest;
  }
  if (last !== undefined && last !== LF && last !== CR) yield Buffer.of(LF);
}
