// A line of the column `notes` is `sum.ts:12 item`, `sum.ts:12 Free text.`, or an item alone.
import type { Note } from '../../../model/class/class.ts';
import { didYouMean } from '../../../model/suggest.ts';
import type { ClassMember } from '../../members.ts';
import { foldName } from '../../policy/rubric.ts';
import type { Rubric } from '../../policy/schema.ts';
import { findPlace, nameOfFile } from './note-places.ts';

const PLACED = /^(.+?\.[a-z][\w+]*) ?[:：] ?(\d+)(?:[:,]\s*|\s+|$)(.*)$/is;
const IN_QUOTES = /^["“](.*)["”]$/s;
const AS_TEXT = 'If it is free text, put it in quotation marks.';

export function noteLines(cell: string): string[] {
  return cell
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
}

export function hasPlacedNote(cell: string): boolean {
  return noteLines(cell).some((line) => PLACED.test(line));
}

/** Returns the note, or else the cause and the fix, worded to follow the note. */
export function readNote(written: string, rubric: Rubric, member: ClassMember): Note | string {
  const [, file, line, words = written] = PLACED.exec(written) ?? [];
  const content = readWords(words, rubric);
  if (file === undefined) {
    if (typeof content !== 'string' && content.item !== undefined) return content;
    const own = 'Put other words for the student under "comment", and your own in a column with another heading.';
    return `does not start with a file and one line, as in "main.py:12 Well put."${didYouMean(words, Object.keys(rubric), ` ${own}`)}`;
  }
  const place = findPlace(member, file, Number(line));
  if (typeof place === 'string') return place;
  return typeof content === 'string' ? content : { ...place, ...content };
}

/** Writes a note as the line that `readNote` reads back. Free text becomes one line. */
export function writeNote(
  { problem, file, line, item, text = '' }: Partial<Note>,
  rubric: Rubric,
  member: ClassMember,
): string {
  const plain = text.replace(/\s+/g, ' ').trim();
  const read = readWords(plain, rubric);
  // Text that starts in lower case is quoted too, so that no later item can be mistaken for its first word.
  const isClear = typeof read !== 'string' && !read.item && read.text === plain && /^\P{Ll}.* /u.test(plain);
  const words = item ?? (isClear || plain === '' ? plain : `"${plain}"`);
  return file === undefined ? words : `${nameOfFile(member, file, problem)}:${line} ${words}`;
}

function readWords(words: string, rubric: Rubric): Note | string {
  if (words === '') return "says nothing. Add a rubric's item or your own words after the line's number.";
  const quotedText = IN_QUOTES.exec(words)?.[1];
  if (quotedText) return { text: quotedText };
  const names = Object.keys(rubric);
  const itemNamed = (word: string): string | undefined => names.find((name) => foldName(name) === foldName(word));
  const item = itemNamed(words);
  const found = item === undefined ? undefined : rubric[item];
  if (found) return { text: found.text, item, mark: found.mark, points: found.points };
  const parts = words.split(/[\s,;+()]+/).map((part) => part.replace(/^\p{P}+|\p{P}+$/gu, ''));
  // A slip must not pass as free text, because the item's points would be lost without a word.
  const [first = '', ...rest] = parts.filter((part) => /\p{L}/u.test(part));
  if (names.includes(first) || itemNamed(parts.join('-')) || (rest.length === 0 && itemNamed(first))) {
    const name = itemNamed(first) ?? itemNamed(parts.join('-'));
    return `is not just the item "${name}". Write an item's name alone, and each note on a line of its own. ${AS_TEXT}`;
  }
  if (itemNamed(PLACED.exec(words)?.[3] ?? '')) return `holds a second note. Give each a line of its own. ${AS_TEXT}`;
  const guess = rest.length === 0 && !/[.!?]$/.test(words) ? didYouMean(first, names) : '';
  if (!guess && !/^[a-z][\w-]*$/.test(words)) return { text: words };
  return `names no item of the rubric.${guess || ' Add the item under "rubric".'} ${AS_TEXT}`;
}
