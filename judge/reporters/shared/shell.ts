import { plainText } from './plain-text.ts';

/** Quotes one word for a POSIX shell. */
export function shellWord(word: string): string {
  return /^[\p{L}\d_./:@,+-][\p{L}\d_./:@,+=-]*$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Formats a word that is safe to print and paste. A character that cannot be printed is written as escaped bytes. */
export function shownWord(word: string): string {
  if (plainText(word) === word) return shellWord(word);
  const inBytes = (character: string): string => Buffer.from(character).toString('hex').replace(/../g, '\\x$&');
  const isPlain = (character: string): boolean =>
    /[\p{L}\d_./ -]/u.test(character) && plainText(character) === character;
  return `$'${[...word].map((character) => (isPlain(character) ? character : inBytes(character))).join('')}'`;
}

export function shownCommand(words: readonly string[]): string {
  return words.map(shownWord).join(' ');
}
