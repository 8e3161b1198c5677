import { bytesOf, contentOf } from '../../files/content.ts';
import { keyOf } from '../../files/hash.ts';
import { ownFilesOf } from '../../files/own-files.ts';
import { decodeText } from '../../files/text.ts';
import { findBuiltIn } from '../../languages/registry.ts';
import type { Mutation } from '../../model/commands/mutants.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Source } from '../../model/problem.ts';
import { compareText } from '../../model/report/result.ts';
import { findReplacements, type Replacement } from './rules.ts';
import { tokenise } from './tokens.ts';

/** The reference with one small change. */
export interface Mutant {
  readonly mutation: Mutation;
  readonly readSource: () => Source;
}

/**
 * Lists the mutants of the author's own files. The order is always the same, and it takes turns among the kinds of
 * change and among the lines, so a search that is cut short is still spread over the whole program.
 */
export function listMutants(source: Source): Mutant[] {
  const syntax = findBuiltIn(source.language)?.syntax;
  if (!syntax) return [];
  const files = ownFilesOf(source).filter(([file]) => !file.endsWith('.json'));
  const mutants = files.flatMap(([file, content]) => {
    const text = decodeText(bytesOf(content)).replace(/\r\n?/g, '\n');
    const lineStarts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
    return findReplacements(tokenise(text, syntax), source.language).map((replacement) => {
      const readSource = (): Source => {
        const changed = text.slice(0, replacement.start) + replacement.text + text.slice(replacement.end);
        return { ...source, files: { ...source.files, [file]: contentOf(changed) } };
      };
      return { mutation: describe(replacement, file, text, lineStarts), readSource, rank: keyOf([file, replacement]) };
    });
  });
  mutants.sort((a, b) => compareText(a.rank, b.rank));
  const kinds = [...groupBy(mutants, ({ mutation }) => mutation.kind).values()];
  return [...interleave(kinds.map((ofKind) => interleave([...groupBy(ofKind, placeOf).values()])))];
}

/** Yields the first item of each list, then the second of each, and so on. */
export function* interleave<Item>(lists: readonly Iterable<Item>[]): Generator<Item> {
  const open = new Set(lists.map((list) => list[Symbol.iterator]()));
  while (open.size > 0) {
    for (const iterator of open) {
      const next = iterator.next();
      if (next.done) open.delete(iterator);
      else yield next.value;
    }
  }
}

function placeOf({ mutation }: Mutant): string {
  return `${mutation.file}:${mutation.line}`;
}

function describe(replacement: Replacement, file: string, text: string, lineStarts: readonly number[]): Mutation {
  const { kind, start, end } = replacement;
  const index = lineStarts.findLastIndex((lineStart) => lineStart <= start);
  const lineEnd = text.indexOf('\n', end);
  const head = text.slice(lineStarts[index], start);
  const tail = text.slice(end, lineEnd < 0 ? undefined : lineEnd);
  const linesWith = (middle: string): string => (head + middle + tail).trim();
  return { kind, file, line: index + 1, before: linesWith(text.slice(start, end)), after: linesWith(replacement.text) };
}
