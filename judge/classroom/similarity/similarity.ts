import { setImmediate } from 'node:timers/promises';
import type { Similarity, SimilarPair } from '../../model/class/similarity.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Solution } from '../../model/problem.ts';
import { compareText } from '../../model/report/result.ts';
import type { SourceKind } from '../../model/settings.ts';
import { counted } from '../../model/units.ts';
import { everyHashOf, type Reader, type Reading, readingOf } from './fingerprints.ts';
import { loadSyntax } from './grammars.ts';
import { type Entrant, type Match, MIN_FINGERPRINTS, matchesAmong, mostAlikeFirst } from './matches.ts';
import { passagesOf } from './passages.ts';
import { readStarterCode } from './starter.ts';

interface SimilarityOptions {
  /** Absolute paths of starter code: files or folders. */
  readonly templates: readonly string[];
  readonly kinds: readonly SourceKind[];
  readonly signal: AbortSignal;
}

/** Undefined for a solution that cannot be read. */
type Read = (solution: Solution) => Reading | undefined;

/** Shared equally among the problems. */
const MAX_PAIRS = 100;
const MAX_LISTING_CHARACTERS = 20_000;
const MAX_LISTING_LINES = 600;

/** Pairs of students whose solutions to a problem are alike. Rejects with the signal's reason once it is aborted. */
export async function findSimilar(solutions: readonly Solution[], options: SimilarityOptions): Promise<Similarity> {
  const read = await readerFor(solutions, options);
  const ordered = solutions.toSorted((a, b) => compareText(studentOf(a), studentOf(b)) || compareText(a.path, b.path));
  const problems = [...new Set(solutions.map(({ problem }) => problem))].sort(compareText);
  const byProblem = groupBy(ordered, ({ problem }) => problem);
  const shown: Match[] = [];
  const notes: string[] = [];
  for (const problem of problems) {
    const note = (text: string): void => void notes.push(`Problem ${problem}: ${text}`);
    const own = byProblem.get(problem) ?? [];
    const { ranked, count, crowds } = await matchesAmong(
      await entrantsOf(own, read, note, options.signal),
      options.signal,
    );
    const kept = ranked.slice(0, Math.ceil(MAX_PAIRS / problems.length));
    shown.push(...kept);
    if (count <= kept.length) continue;
    note(`${kept.length} of ${count} similar pairs are shown.`);
    for (const set of crowds)
      note(`${set.length} solutions are alike throughout, and one stands for all in other pairs: ${namesOf(set)}.`);
    const seen = new Set([...crowds.flat(), ...kept.flatMap(({ left, right }) => [left, right])]);
    const unseen = ranked.flatMap(({ left, right }) => [left, right]).filter((entrant) => !seen.has(entrant));
    if (unseen.length > 0) note(`only in pairs that were left out: ${namesOf(unseen)}.`);
  }
  return { ...present(shown.sort(mostAlikeFirst), read), notes };
}

async function readerFor(solutions: readonly Solution[], { templates, kinds }: SimilarityOptions): Promise<Read> {
  const starterCode = readStarterCode(templates, kinds);
  const readers = new Map<string, Reader>();
  for (const language of new Set(solutions.map((solution) => solution.language))) {
    const syntax = await loadSyntax(language);
    readers.set(language, { syntax, starter: new Set(starterCode.flatMap((text) => everyHashOf(text, syntax))) });
  }
  return (solution) => {
    const reader = readers.get(solution.language);
    try {
      return reader && readingOf(solution, reader);
    } catch {
      return undefined;
    }
  };
}

/** Only the hashes are kept, so that a class need not fit in memory. */
async function entrantsOf(
  solutions: readonly Solution[],
  read: Read,
  note: (text: string) => void,
  signal: AbortSignal,
): Promise<Entrant[]> {
  const [entrants, unread, short, partial]: [Entrant[], Entrant[], Entrant[], Entrant[]] = [[], [], [], []];
  for (const solution of solutions) {
    await setImmediate();
    signal.throwIfAborted();
    const reading = read(solution);
    const hashes = Uint32Array.from(new Set(reading?.fingerprints.map(({ hash }) => hash))).sort();
    const entrant = { student: studentOf(solution), solution, hashes };
    (!reading ? unread : hashes.length < MIN_FINGERPRINTS ? short : entrants).push(entrant);
    if (reading?.isPartial) partial.push(entrant);
  }
  const tell = (apart: readonly Entrant[], why: string): void => {
    if (apart.length > 0) note(`${counted(apart.length, 'solution')} ${why}: ${namesOf(apart)}.`);
  };
  tell(unread, 'could not be read');
  tell(short, 'had too little code to compare, starter code aside');
  tell(partial, 'had too much code, so only the beginning was compared');
  return entrants;
}

function present(matches: readonly Match[], read: Read): Omit<Similarity, 'notes'> {
  const listings: Similarity['listings'] = [];
  const sideOf = ({ student, solution }: Entrant): Pick<Reading, 'fingerprints'> & { side: SimilarPair['left'] } => {
    const { listing = '', fingerprints = [] } = read(solution) ?? {};
    const lines = listing.slice(0, MAX_LISTING_CHARACTERS).split('\n', MAX_LISTING_LINES);
    const text = lines.join('\n');
    const cut = text.length < listing.length;
    const known = listings.findIndex((other) => other.text === text && other.cut === cut);
    return {
      side: { student, solution: solution.path, listing: known >= 0 ? known : listings.push({ text, cut }) - 1 },
      fingerprints: fingerprints.filter(({ lines: [, last] }) => last <= lines.length),
    };
  };
  const pairs = matches.map((match) => {
    const [left, right] = [sideOf(match.left), sideOf(match.right)];
    return {
      problem: match.left.solution.problem,
      similarity: Math.floor(match.similarity * 1000) / 1000,
      left: left.side,
      right: right.side,
      passages: passagesOf(left.fingerprints, right.fingerprints),
    };
  });
  return { pairs, listings };
}

function studentOf({ student, path }: Solution): string {
  return student ?? path;
}

function namesOf(entrants: readonly Entrant[]): string {
  return [...new Set(entrants.map(({ student }) => student))].sort(compareText).join(', ');
}
