import { advanceBoth, type Cursor, END, type Mismatch, mismatchAt, sharedLength } from './cursor.ts';

export function compareExactly(output: Cursor, answer: Cursor): Mismatch | undefined {
  while (output.peek() !== END && answer.peek() !== END) {
    const length = Math.min(output.chunk.length - output.index, answer.chunk.length - answer.index);
    if (output.chunk.compare(answer.chunk, answer.index, answer.index + length, output.index, output.index + length)) {
      advanceBoth(output, answer, sharedLength(output, answer));
      break;
    }
    advanceBoth(output, answer, length);
  }
  return output.peek() === answer.peek() ? undefined : mismatchAt(output, answer);
}
