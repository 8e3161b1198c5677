/** A message cuts a value after 60 characters, or one fewer, and puts "…" there. */
const SHORTEST_CUT = 59;

/** The kinds of blank whose text is never translated, each with the test that such a text passes. */
export const QUOTED_KINDS = {
  text: () => true,
  path: () => true,
  number: (text) => /^\d+$/.test(text),
  amount: (text) => /^[\d.,]+ ?[A-Za-z]+$/.test(text),
  word: (text) => !text.includes(' '),
  signal: (text) => /^SIG\w+$/.test(text),
  token: (text) => /^"[^ ]*"$/.test(text),
  file: (text) => !/[ :]/.test(text) && /\.\w+$/.test(text),
  place: (text) => /\.\w+:\d+$/.test(text),
  value: (text) => measureValue(text) === text.length,
  call: (text) => text.includes('('),
} satisfies Record<string, (text: string) => boolean>;

export function isQuotedKind(kind: string): kind is keyof typeof QUOTED_KINDS {
  return Object.hasOwn(QUOTED_KINDS, kind);
}

/** The length of the blank that starts the text, for the kinds whose end can be seen. */
export function measureQuoted(kinds: readonly string[], text: string): number | undefined {
  if (kinds.includes('value')) return measureValue(text);
  if (kinds.includes('path')) return text.search(/ (is|looks|cannot|holds) /);
  if (!kinds.includes('call')) return undefined;
  const open = Math.max(0, text.indexOf('('));
  const end = open + measureValue(text.slice(open));
  return text[end] === ')' ? end + 1 : end;
}

/** The length of the JSON value, or the list of arguments, that starts the text. */
function measureValue(text: string): number {
  let depth = 0;
  let isInString = false;
  for (let index = 0; index < text.length; index++) {
    const character = text.charAt(index);
    if (character === '…' && index >= SHORTEST_CUT) return index + 1;
    if (character === '"') isInString = !isInString;
    else if (isInString) index += character === '\\' && text[index + 1] !== '…' ? 1 : 0;
    else if ('([{'.includes(character)) depth++;
    else if (')]}'.includes(character)) depth--;
    else if (depth === 0 && ' ,:'.includes(character)) return index;
  }
  return text.length;
}
