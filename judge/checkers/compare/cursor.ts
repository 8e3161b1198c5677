import type { Content } from '../../model/content.ts';

export const END = -1;
export const LF = 0x0a;
export const CR = 0x0d;

/** The first place at which the output and the answer differ, in bytes from the start of each. */
export interface Mismatch {
  readonly outputOffset: number;
  readonly answerOffset: number;
  /** Which of the two had no more tokens, while the other had some. */
  readonly ended?: 'output' | 'answer';
}

export type Comparator = (output: Cursor, answer: Cursor) => Mismatch | undefined;

/** A reading position in a content. The cursor holds one chunk, which fast loops may read directly. */
export class Cursor {
  chunk: Buffer = Buffer.alloc(0);
  index = 0;
  private chunkOffset = 0;
  private readonly chunks: Iterator<Buffer>;

  constructor(content: Content) {
    this.chunks = content.chunks()[Symbol.iterator]();
  }

  get offset(): number {
    return this.chunkOffset + this.index;
  }

  /** Gives the byte at this position, or END. */
  peek(): number {
    return this.index < this.chunk.length || this.refill() ? (this.chunk[this.index] as number) : END;
  }

  /** Steps over the byte that was just peeked at, and peeks at the next. */
  next(): number {
    this.index++;
    return this.peek();
  }

  /** Moves to the next byte that is not white space, and peeks at it. */
  skipSpace(): number {
    let byte = this.peek();
    while (isSpace(byte)) byte = this.next();
    return byte;
  }

  close(): void {
    this.chunks.return?.();
  }

  private refill(): boolean {
    while (this.index >= this.chunk.length) {
      const { done, value } = this.chunks.next();
      if (done) return false;
      this.chunkOffset += this.chunk.length;
      this.chunk = value;
      this.index = 0;
    }
    return true;
  }
}

export function isSpace(byte: number): boolean {
  return byte === 0x20 || (byte >= 0x09 && byte <= CR);
}

export function mismatchAt(output: Cursor, answer: Cursor): Mismatch {
  return { outputOffset: output.offset, answerOffset: answer.offset };
}

/** How many bytes agree from here on, within the two current chunks. */
export function sharedLength(output: Cursor, answer: Cursor): number {
  const { chunk: left, index: leftStart } = output;
  const { chunk: right, index: rightStart } = answer;
  const most = Math.min(left.length - leftStart, right.length - rightStart);
  let length = 0;
  while (length < most && left[leftStart + length] === right[rightStart + length]) length++;
  return length;
}

export function advanceBoth(output: Cursor, answer: Cursor, length: number): void {
  output.index += length;
  answer.index += length;
}
