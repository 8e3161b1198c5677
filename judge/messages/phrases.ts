// Counts, lists and places, which many messages hold. The Korean is model-written.
import { defineMessages, joinParts, type Message, type Part } from './message.ts';

export const LISTS = defineMessages('list', {
  and: [' and ', ', '],
  more: ['<named> and <count> more', '<named> 외 <count>개'],
});

/** Each Korean text ends in 개, which the particle after it needs. */
export const COUNTS = defineMessages('count', {
  file: ['1 file', '파일 1개'],
  files: ['<count> files', '파일 <count>개'],
  changedFile: ['1 changed file', '바뀐 파일 1개'],
  changedFiles: ['<count> changed files', '바뀐 파일 <count>개'],
  folder: ['1 folder', '폴더 1개'],
  folders: ['<count> folders', '폴더 <count>개'],
  link: ['1 link', '링크 1개'],
  links: ['<count> links', '링크 <count>개'],
  path: ['1 path', '경로 1개'],
  paths: ['<count> paths', '경로 <count>개'],
  solution: ['1 solution', '풀이 1개'],
  solutions: ['<count> solutions', '풀이 <count>개'],
});

export type Noun = 'file' | 'changedFile' | 'folder' | 'link' | 'path' | 'solution';

export function countOf(count: number, noun: Noun): Message {
  return count === 1 ? COUNTS[noun]() : COUNTS[`${noun}s`]({ count });
}

/** Names the first few, and counts the others. */
export function nameSome(names: readonly string[], most: number): Part {
  const named = names.slice(0, most).join(', ');
  return names.length > most ? LISTS.more({ named, count: names.length - most }) : named;
}

export function joinWithAnd(parts: readonly (Part | undefined)[]): Message {
  return joinParts(parts, LISTS.and());
}

/** Starts a message with `file:line: `. */
export function atPlace(file: string, line: number | undefined, message: Message): Message {
  return joinParts([line === undefined ? file : `${file}:${line}`, message], ': ');
}
