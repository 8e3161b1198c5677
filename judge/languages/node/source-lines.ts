// The harness shares this file, so it imports only types, and calls no method of an array that a solution may replace.
import type { SourceMap, SourceMapPayload } from 'node:module';
import type { SourceLine } from '../../model/execution.ts';

/** Matches a place in the translated script, with its line and column. */
export const PLACE = /(?:file:\/\/)?\bmain\.[cm]js:(\d+)(?::(\d+))?/g;
/** Matches esbuild's way of writing a name that a driver imports from the solution. */
const BRIDGED_NAME = /\(0 ?, solution_exports\.([\w$]+)\)|\bsolution_exports\.([\w$]+)/g;
const END_OF_LINE = 1e6;

/** A source map whose `ignoreList` has the indices of the sources that are not the student's work. */
export type MapPayload = SourceMapPayload & { readonly ignoreList?: readonly number[] };

export type Locator = (line?: string, column?: string) => (SourceLine & { readonly isOwn: boolean }) | undefined;

export function createLocator(payload: MapPayload, Reader: typeof SourceMap): Locator {
  const map = new Reader(payload);
  const { sources, ignoreList = [] } = payload;
  return (line, column) => {
    const found = map.findEntry(Number(line) - 1, Number(column ?? END_OF_LINE) - 1);
    if (!('originalSource' in found)) return undefined;
    let isOwn = true;
    for (let index = 0; index < ignoreList.length; index += 1) {
      if (sources[ignoreList[index] as number] === found.originalSource) isOwn = false;
    }
    return { file: pathOfSource(found.originalSource), line: found.originalLine + 1, isOwn };
  };
}

/** Turns a URL in the map, which lies in the output folder, into a path of the source. */
export function pathOfSource(url: string): string {
  return decodeURIComponent(url).replace(/^\.\.\//, '');
}

export function withPlainNames(message: string): string {
  return message.replace(BRIDGED_NAME, '$1$2');
}

/** Finds the innermost line of the student's own files on a stack. */
export function findOwnLine(stack: string, locate: Locator): SourceLine | undefined {
  const places = new RegExp(PLACE);
  for (let place = places.exec(stack); place; place = places.exec(stack)) {
    const found = locate(place[1], place[2]);
    if (found?.isOwn) return { file: found.file, line: found.line };
  }
  return undefined;
}
