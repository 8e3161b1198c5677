import type { Diagnostic } from '../../model/diagnostic.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Owner } from '../intake/submission.ts';

export interface NamedRow {
  readonly id: string;
  readonly line: number;
  /** The name in this row. */
  readonly name: string;
  /** The name that another file has for this id. */
  readonly known: string | undefined;
}

const LONGEST_NAME = 200;
const MOST_NAMED = 10;
const MOST_SEARCHED = 50;

/** Finds the rows that have another student's name, as they do after one column was sorted alone. */
export function findMisplacedNames(file: string, rows: readonly NamedRow[], students: readonly Owner[]): Diagnostic[] {
  const byName = groupBy(students, ({ name = '' }) => nameKeyOf(name));
  let searched = 0;
  const ownerOf = ({ name, known = '' }: NamedRow): Owner | undefined => {
    const key = nameKeyOf(name);
    if (key === '' || nameKeyOf(known) === '' || key === nameKeyOf(known)) return undefined;
    const [exact] = byName.get(key) ?? [];
    if (exact || namesAgree(name, known) || ++searched > MOST_SEARCHED) return exact;
    return students.find((student) => namesAgree(name, student.name ?? ''));
  };
  const diagnostics = rows.flatMap((row) => {
    const owner = ownerOf(row);
    const fix = 'If one column was sorted alone, undo that. Otherwise correct the id or the name.';
    const message = `The id ${row.id} belongs to "${row.known}", but the name "${row.name}" belongs to ${owner?.id}. ${fix}`;
    return owner ? { file, line: row.line, message } : [];
  });
  return diagnostics.slice(0, MOST_NAMED);
}

/** Two names have the same key if they have the same words, in any order. */
export function nameKeyOf(name: string): string {
  const words = wordsOf(name);
  // A Korean or Chinese name is written with or without a space, and in an English account the family name is last.
  const isUnspaced = words.every((word) => /^[\p{sc=Hangul}\p{sc=Han}]+$/u.test(word));
  return isUnspaced ? words.toSorted((a, b) => a.length - b.length).join('') : words.sort().join(' ');
}

/**
 * True if two spellings name the same person. Word order, accents, spaces and middle names may differ.
 * Returns undefined if the spellings cannot be compared, such as when they use two alphabets.
 */
export function namesAgree(one: string, other: string): boolean | undefined {
  const isLatin = (name: string): boolean => /\p{sc=Latin}/u.test(name);
  if (!/\p{L}/u.test(one) || !/\p{L}/u.test(other)) return undefined;
  // Canvas may drop a letter that has an accent.
  const spellings = [wordsOf, (name: string): string[] => wordsOf(name.normalize().replace(/[^ -~]/g, ''))];
  if (spellings.some((spell) => wordsAgree(spell(one), spell(other)))) return true;
  return isLatin(one) === isLatin(other) ? false : undefined;
}

function wordsAgree(a: readonly string[], b: readonly string[]): boolean {
  if (a.length === 0 || b.length === 0) return false;
  const letters = (words: readonly string[]): string => [...words.join('')].sort().join('');
  return letters(a) === letters(b) || accountsFor(a, b.join('')) || accountsFor(b, a.join(''));
}

/** True if the words spell all of `joined`, or are a whole name that lies within it. */
function accountsFor(words: readonly string[], joined: string): boolean {
  const rest = words.toSorted((a, b) => b.length - a.length).reduce((left, word) => left.replace(word, ''), joined);
  const long = words.filter(({ length }) => length > 1);
  return rest === '' || (long.length > 1 && long.every((word) => joined.includes(word)));
}

function wordsOf(name: string): string[] {
  const plain = name.slice(0, LONGEST_NAME).normalize('NFKD').replace(/\p{M}/gu, '').normalize().toLowerCase();
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}
