import { basename, dirname, join, relative } from 'node:path';
import { BUILD_ERRORS } from '../messages/builds.ts';
import type { Message } from '../messages/message.ts';
import { joinParts } from '../messages/message.ts';
import { DRIVER_FOLDER, driverTextsOf, restoreSolutionPaths, writeFiles } from './driver-files.ts';
import type { BuildContext } from './language.ts';

const MODULE = /(?:\bpub(?:\([a-z]+\))?\s+)?\bmod\s+(\w+)\s*;/g;
const ITEM = /\b(?:mod|fn|struct|enum|trait|type|const|static)\s+(\w+)/g;
/** Matches a comment or a literal, which is skipped, or else a bracket, a semicolon or a word. */
const TOKEN =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|\bb?r(#*)"[\s\S]*?(?:"\1|$)|"(?:\\[\s\S]|[^"\\])*"?|'(?:\\.[^']{0,8}|[^\\'])'|([()[\]{};]|\w+)/gu;
const ITEM_WORD = /^(?:fn|struct|enum|trait|type|const|static)$/;
const DRIVER_PLACE = /^ *(?:-->|:::) \.driver\//m;

/** Writes the driver into the build, with the entry as its module `solution`, and returns the crate's root. */
export function addDriver({ source, texts, folder }: BuildContext, driverEntry: string): string {
  const root = join(DRIVER_FOLDER, driverEntry);
  const driverTexts = driverTextsOf(source);
  const modules = new Map(source.provided?.map((path) => [basename(path, '.rs'), path])).set('solution', source.entry);
  // With #[path], the entry stays where it is, so its own `mod` lines still find the files beside it.
  const linked = driverTexts.get(driverEntry)?.replace(MODULE, (line, name: string) => {
    const path = modules.get(name);
    return path ? `#[path = ${JSON.stringify(relative(dirname(root), path))}] ${line}` : line;
  });
  writeFiles(join(folder, DRIVER_FOLDER), driverTexts.set(driverEntry, linked ?? ''));
  // The entry was written as a crate's root, so `crate::` must still lead to its items.
  const items = new Set([...(texts.get(source.entry) ?? '').matchAll(ITEM)].map(([, name]) => name));
  const moveRoot = (text: string): string =>
    text.replace(/\bcrate::(?=\{?\s*(\w+))/g, (path, name) => (items.has(name) ? 'crate::solution::' : path));
  writeFiles(
    folder,
    [...texts]
      .filter(([path]) => path.endsWith('.rs'))
      .map(([path, text]) => [path, moveRoot(path === source.entry ? makePublic(text) : text)]),
  );
  return root;
}

/** Puts `pub` before the entry's functions, types and methods, which need none in a program of one file. */
function makePublic(text: string): string {
  let depth = 0;
  /** The words, outside brackets, of the top-level item that is being read. */
  let heading: string[] = [];
  let isAtStart = true;
  return text.replace(TOKEN, (token: string, _hashes, code: string | undefined, offset: number) => {
    if (code === undefined) return token;
    const isInOwnImpl = depth === 1 && heading[0] === 'impl' && !heading.includes('for');
    const isPrivate = isAtStart && ITEM_WORD.test(code) && (depth === 0 || isInOwnImpl);
    if ('([{'.includes(code)) depth += 1;
    else if (')]}'.includes(code)) depth -= 1;
    else if (depth === 0) heading.push(code);
    if (depth === 0 && ';}'.includes(code)) heading = [];
    // An item starts after another one, after the brace of an `impl`, or after an attribute on the line above.
    isAtStart = '{;}'.includes(code) || (code === ']' && /^\][ \t]*\r?\n/.test(text.slice(offset, offset + 40)));
    return isPrivate ? `pub ${token}` : token;
  });
}

/** Cuts each of rustc's messages that quotes the driver down to its first line and its places in the solution. */
export function hideDriver(output: string): Message {
  const messages = restoreSolutionPaths(output)
    .replaceAll('crate::solution::', 'crate::')
    .split(/^(?=error|warning)/m);
  const shown = messages.map((message) => {
    if (!DRIVER_PLACE.test(message)) return message;
    const [heading = '', ...rest] = message.split('\n');
    const places = rest.filter((line) => /^ *(-->|:::) /.test(line) && !DRIVER_PLACE.test(line));
    return joinParts([BUILD_ERRORS.driverError({ error: heading }), ...places, ''], '\n');
  });
  return joinParts(shown, '');
}
