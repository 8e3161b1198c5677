import { basename, dirname, extname, join, relative } from 'node:path';
import { BUILD_FAULTS } from '../messages/builds.ts';
import { MessageError } from '../messages/error.ts';
import { driverTextsOf, THE_DRIVER } from './driver-files.ts';
import type { BuildContext } from './language.ts';

/** A shorter line of a driver, such as `end`, may occur in any message. */
const SHORTEST_QUOTE = 8;

/** Puts the driver's files beside the entry, which is renamed to `solution`. `start` is the driver's path. */
export function joinDriver(
  { source, texts }: BuildContext,
  driverEntry: string,
): { start: string; texts: ReadonlyMap<string, string> } {
  const besideEntry = (path: string): string => join(dirname(source.entry), path);
  const solution = besideEntry(`solution${extname(source.entry)}`);
  const start = besideEntry(basename(driverEntry));
  if (start === solution) throw new MessageError(BUILD_FAULTS.driverName({ name: basename(start) }));
  const joined = new Map([...texts].filter(([path]) => path !== source.entry));
  for (const [path, text] of driverTextsOf(source)) joined.set(besideEntry(relative(dirname(driverEntry), path)), text);
  return { start, texts: joined.set(solution, texts.get(source.entry) ?? '') };
}

/** Gives the entry its real name in a tool's messages, and removes the lines that quote the driver. */
export function hideDriver(output: string, entry: string, driverPath: string, driverText: string): string {
  const quotes = driverText
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line.length >= SHORTEST_QUOTE);
  const names = new Map([
    [basename(driverPath), THE_DRIVER],
    [`solution${extname(entry)}`, basename(entry)],
  ]);
  return output
    .split('\n')
    .filter((line) => !quotes.some((quote) => line.includes(quote)))
    .join('\n')
    .replace(/[\p{L}\p{N}_.-]+/gu, (word) => names.get(word) ?? word);
}
