import { plainText } from '../reporters/shared/plain-text.ts';

/** Quotes one word for a POSIX shell. */
export function shellWord(word: string): string {
  return /^[\p{L}\d_./:@,+-][\p{L}\d_./:@,+=-]*$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Formats a command that is safe to print and paste. A word with control characters is written as escaped bytes. */
export function shownCommand(words: readonly string[]): string {
  const inBytes = (word: string): string => `$'${Buffer.from(word).toString('hex').replace(/../g, '\\x$&')}'`;
  return words.map((word) => (plainText(word) === word ? shellWord(word) : inBytes(word))).join(' ');
}
