const NEEDS_EDITS = /\d{16}|\(|[^"]:/;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[()]|'[^']*':|[-\w][\w.+-]*:?/g;

/** Reads a call's input. A tuple becomes an array, and an integer that a number cannot hold exactly a BigInt. */
export function decodeInput(text: string): unknown {
  if (!NEEDS_EDITS.test(text)) return JSON.parse(text);
  // JSON.parse would round such an integer, so it passes as a string, behind a mark that the text does not contain.
  let mark = 'bigint:';
  while (text.includes(mark)) mark += mark;
  const json = text.replace(TOKEN, (token) => {
    if (token === '(' || token === ')') return token === '(' ? '[' : ']';
    if (token.endsWith(':')) return `"${token.replace(/[':]/g, '')}":`;
    return /^-?\d{16,}$/.test(token) && !fitsNumber(token) ? `"${mark}${token}"` : token;
  });
  if (!json.includes(mark)) return JSON.parse(json);
  return JSON.parse(json, (_, value) =>
    typeof value === 'string' && value.startsWith(mark) ? BigInt(value.slice(mark.length)) : value,
  );
}

function fitsNumber(digits: string): boolean {
  const number = Number(digits);
  return Number.isFinite(number) && BigInt(number) === BigInt(digits);
}
