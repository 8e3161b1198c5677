const LONG_INTEGER = /\d{16}/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Reads a call's input. An integer that a number cannot hold exactly becomes a BigInt. */
export function decodeInput(text: string): unknown {
  if (!LONG_INTEGER.test(text)) return JSON.parse(text);
  // JSON.parse would round such an integer, so it passes as a string, behind a mark that the text does not contain.
  let mark = 'bigint:';
  while (text.includes(mark)) mark += mark;
  const quoted = text.replace(STRING_OR_NUMBER, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${mark}${token}"` : token,
  );
  return JSON.parse(quoted, (_, value) =>
    typeof value === 'string' && value.startsWith(mark) ? BigInt(value.slice(mark.length)) : value,
  );
}
