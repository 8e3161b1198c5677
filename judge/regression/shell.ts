import { plainText } from '../reporters/shared/plain-text.ts';

/** One word of a POSIX shell's command. */
export function shellWord(word: string): string {
  return /^[\p{L}\d_./:@,+-][\p{L}\d_./:@,+=-]*$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A command that is safe to print and to paste. What a terminal would act on is spelled in bytes. */
export function shownCommand(words: readonly string[]): string {
  const inBytes = (word: string): string => `$'${Buffer.from(word).toString('hex').replace(/../g, '\\x$&')}'`;
  return words.map((word) => (plainText(word) === word ? shellWord(word) : inBytes(word))).join(' ');
}
