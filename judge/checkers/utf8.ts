/** The most bytes that can follow the first of a character. */
const MAX_CONTINUATION = 3;

/** `index`, or the start of the character that it would split. It looks only at the bytes before `index`. */
export function borderAtOrBefore(bytes: Buffer, index: number): number {
  for (let start = index - 1; start >= Math.max(0, index - MAX_CONTINUATION); start--) {
    const byte = bytes[start] as number;
    if (!isContinuation(byte)) return start + characterLength(byte) > index ? start : index;
  }
  return index;
}

/** `index`, or the end of the character that it would split. */
export function borderAtOrAfter(bytes: Buffer, index: number): number {
  let border = index;
  while (border < index + MAX_CONTINUATION && isContinuation(bytes[border] ?? 0)) border++;
  return border;
}

function isContinuation(byte: number): boolean {
  return (byte & 0xc0) === 0x80;
}

function characterLength(firstByte: number): number {
  if (firstByte >= 0xf0) return 4;
  if (firstByte >= 0xe0) return 3;
  return firstByte >= 0xc0 ? 2 : 1;
}
