import { hash as digest } from 'node:crypto';
import { WinnowFilter } from '@dodona/dolos-core';
import { bytesOf } from '../../files/content.ts';
import { ownFilesOf } from '../../files/own-files.ts';
import { decodeText } from '../../files/text.ts';
import type { Solution } from '../../model/problem.ts';
import { KB } from '../../model/units.ts';
import type { Grammar } from './grammars.ts';
import { MAX_TOKENS, tokensOf } from './tokens.ts';

/** The hash of a run of tokens, with the first and last line of that run in the listing. */
export interface Fingerprint {
  readonly hash: number;
  readonly lines: readonly [number, number];
}

export interface FingerprintedSource {
  /** The text of the solution's files, joined together. */
  readonly listing: string;
  /** The fingerprints are in source order. Those of the starter code are left out. */
  readonly fingerprints: readonly Fingerprint[];
  /** Equal for solutions that differ only in names, values, comments and layout. */
  readonly tokenDigest: string;
  /** True if the solution is so long that only its beginning is compared. */
  readonly isPartial: boolean;
}

/** A language's syntax, and the hashes of the starter code when it is read in that language. */
export interface LanguageSetup {
  readonly syntax: Grammar;
  readonly starter: ReadonlySet<number>;
}

/** Two solutions that share RUN_TOKENS + WINDOW_RUNS - 1 tokens in a row always share a fingerprint. */
const RUN_TOKENS = 15;
const WINDOW_RUNS = 4;
const MAX_CHARACTERS = 1024 * KB;

/** Throws if the source cannot be read. */
export function fingerprintSolution(solution: Solution, { syntax, starter }: LanguageSetup): FingerprintedSource {
  const files = ownFilesOf(solution.readSource());
  const fingerprints: Fingerprint[] = [];
  let listing = '';
  let tokenDigest = '';
  let line = 1;
  let tokens = 0;
  const append = (text: string): void => {
    listing += text;
    line += text.split('\n').length - 1;
  };
  for (const [path, content] of files) {
    if (listing.length >= MAX_CHARACTERS || tokens >= MAX_TOKENS)
      return { listing, fingerprints, tokenDigest, isPartial: true };
    if (files.length > 1) append(`${listing === '' ? '' : '\n\n'}── ${path} ──\n`);
    const text = decodeText(bytesOf(content)).replace(/\r\n?/g, '\n').trimEnd();
    const { kinds, offsets } = tokensOf(text, syntax);
    const lines = linesAt(text, offsets, line);
    for (const { hash, start, stop } of new WinnowFilter(RUN_TOKENS, WINDOW_RUNS).fingerprints(kinds)) {
      if (!starter.has(hash)) fingerprints.push({ hash, lines: [lines[start] ?? 1, lines[stop] ?? 1] });
    }
    append(text);
    tokens += kinds.length;
    tokenDigest = digest('sha256', `${tokenDigest} ${kinds.join(' ')}`);
  }
  return { listing, fingerprints, tokenDigest, isPartial: tokens >= MAX_TOKENS };
}

/** Hashes every run of tokens, because the runs that winnowing picks depend on what a student writes around them. */
export function hashEveryRun(text: string, syntax: Grammar): number[] {
  const { kinds } = tokensOf(text.replace(/\r\n?/g, '\n'), syntax);
  return new WinnowFilter(RUN_TOKENS, 1).fingerprints(kinds).map(({ hash }) => hash);
}

function linesAt(text: string, offsets: readonly number[], firstLine: number): number[] {
  let line = firstLine;
  let lineEnd = text.indexOf('\n');
  return offsets.map((offset) => {
    for (; lineEnd >= 0 && lineEnd < offset; line++) lineEnd = text.indexOf('\n', lineEnd + 1);
    return line;
  });
}
