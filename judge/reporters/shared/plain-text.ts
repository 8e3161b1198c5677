/** Spaces of other widths than the usual one. Names hold them: BaekjoonHub puts U+2005 in every folder's name. */
const OTHER_SPACES = /[\u2000-\u200a\u205f\u3000]/g;
/** Characters that control a terminal, reorder text, are invisible, only look like a space, or are not allowed in XML. */
const HIDDEN =
  /[\p{Cc}\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}\u2800]|[\xa0\u1680\u2028\u2029\u202f]/gu;
/** This skips line breaks: a large report has a million, and a match for each would take more memory than its text. */
const HIDDEN_IN_JSON = new RegExp(`(?![\\n -~])(?:${HIDDEN.source})`, HIDDEN.flags);
/** CI runners obey `##[`, `##vso[` and `##teamcity[` anywhere in a line, and `::` at its start. */
const BRACKET_COMMAND = /(##[a-z]*)\[/gi;
const COLON_COMMAND = /^(\p{Zs}*:):/u;
const SHORT_ESCAPES: Readonly<Record<string, string>> = { '\t': '\\t', '\n': '\\n', '\r': '\\r' };

/**
 * Turns untrusted text into one line. Control and invisible characters are written as escapes, such as `\x1b`.
 * Each format adds its own escaping. A second call changes nothing. A prefix of a text gives a prefix of its result.
 */
export function plainText(text: string): string {
  return plainStart(text.replace(HIDDEN, escapeOf).replace(BRACKET_COMMAND, '$1\\x5b'));
}

/** Makes the rest of a wrapped plain text safe at the start of a line. It reads only the first characters. */
export function plainStart(text: string): string {
  return text.replace(COLON_COMMAND, '$1\\x3a');
}

/** Like `plainText`, for data such as an output, in which an unusual space may be the whole mistake. */
export function plainData(text: string): string {
  return plainText(text.replace(OTHER_SPACES, escapeOf));
}

/** Splits data in which every character matters, such as an input. A final line break starts no new line. */
export function plainLines(text: string): string[] {
  return splitLines(text).map(plainData);
}

/** Splits text for people, such as source code or a compiler's message, in which tabs and CRLF are only layout. */
export function proseLines(text: string): string[] {
  return splitLines(text.trimEnd().replaceAll('\r\n', '\n').replaceAll('\t', '    ')).map(plainText);
}

/** Does what `plainText` does for the output of `JSON.stringify`, with escapes that parse back to the same value. */
export function plainJson(json: string): string {
  return json
    .replace(HIDDEN_IN_JSON, (character) => character.split('').map(unitEscapeOf).join(''))
    .replace(BRACKET_COMMAND, '$1\\u005b');
}

function splitLines(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

function escapeOf(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  if (code > 0xffff) return `\\u{${code.toString(16)}}`;
  if (code > 0xff) return unitEscapeOf(character);
  return SHORT_ESCAPES[character] ?? `\\x${code.toString(16).padStart(2, '0')}`;
}

function unitEscapeOf(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
