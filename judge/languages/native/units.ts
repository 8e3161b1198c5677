import { basename, extname } from 'node:path';
import { codeOf } from '../../files/code.ts';
import type { BuildContext } from '../language.ts';
import { NATIVE_IMPORTS } from './imports.ts';

/** The files that one run of the compiler gets, with the options that they need. */
export interface Attempt {
  readonly units: readonly string[];
  readonly options?: readonly string[];
  /** Its errors would only mislead, so the attempt before it is reported. */
  readonly isGuess?: boolean;
}

/** Lists the entry alone first. Other files may be drafts, so they are added only when a symbol is missing. */
export function planProgram({ source, texts }: BuildContext, extensions: readonly string[]): Attempt[] {
  const others = findUnits(texts, source.entry, extensions).filter((path) => !hasMain(texts.get(path) ?? ''));
  const provided = others.filter((path) => source.provided?.includes(path));
  return growUnits([source.entry], [provided, others]).map((units) => ({ units }));
}

/** Gives the first units alone, and then with each addition that is larger than the one before it. */
export function growUnits(first: readonly string[], additions: readonly (readonly string[])[]): string[][] {
  const larger = additions.filter((addition, index) => addition.length > (additions[index - 1]?.length ?? 0));
  return [[], ...larger].map((addition) => [...first, ...addition]);
}

/** Lists the files besides the entry that are compiled by themselves, because no file includes them. */
export function findUnits(texts: ReadonlyMap<string, string>, entry: string, extensions: readonly string[]): string[] {
  const included = new Set([...texts.values()].flatMap(includedNames));
  return [...texts.keys()].filter(
    (path) => path !== entry && extensions.includes(extname(path).toLowerCase()) && !included.has(basename(path)),
  );
}

export function hasMain(text: string): boolean {
  return /\bmain\s*\(/.test(codeOf(text));
}

export function includedNames(text: string): string[] {
  return NATIVE_IMPORTS.importsIn(text, '').map(({ name }) => basename(name));
}
