import { filesWithin, hasExtension, peekAt } from '../../discovery/source-tree.ts';
import { bytesOf } from '../../files/content.ts';
import { realPathOf, statOf } from '../../files/paths.ts';
import { decodeText } from '../../files/text.ts';
import { SIMILARITY } from '../../messages/class.ts';
import type { Message } from '../../messages/message.ts';
import { storeList } from '../../messages/stored.ts';
import type { Copies, Similarity, SimilarPair } from '../../model/class/similarity.ts';
import { InputError } from '../../model/diagnostic.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Problem, Solution } from '../../model/problem.ts';
import { compareText } from '../../model/report/result.ts';
import type { SourceKind } from '../../model/settings.ts';
import { MB } from '../../model/units.ts';
import { type FingerprintedSource, fingerprintSolution, hashEveryRun, type LanguageSetup } from './fingerprints.ts';
import { loadSyntax } from './grammars.ts';
import {
  type Fingerprinter,
  type HashedSolution,
  hashSolutions,
  namesOf,
  studentOf,
  studentsOf,
} from './hashed-solutions.ts';
import { findMatches, mostAlikeFirst, type SolutionMatch } from './matches.ts';
import { findPassages } from './passages.ts';

interface SimilarityOptions {
  /** Absolute paths of starter code: files or folders. */
  readonly templates: readonly string[];
  /** A problem's starter and provided files are starter code for its own solutions. */
  readonly problems?: readonly Pick<Problem, 'id' | 'starter' | 'provided'>[];
  readonly kinds: readonly SourceKind[];
  readonly signal: AbortSignal;
}

/** This limit is shared equally among the problems. */
const MAX_PAIRS = 100;
const MAX_LISTING_CHARACTERS = 20_000;
const MAX_LISTING_LINES = 600;

/** Finds pairs of students with similar solutions to a problem. Rejects with the signal's reason if it is aborted. */
export async function findSimilar(solutions: readonly Solution[], options: SimilarityOptions): Promise<Similarity> {
  const read = await createFingerprinter(solutions, options);
  const ordered = solutions.toSorted((a, b) => compareText(studentOf(a), studentOf(b)) || compareText(a.path, b.path));
  const problems = [...new Set(solutions.map(({ problem }) => problem))].sort(compareText);
  const byProblem = groupBy(ordered, ({ problem }) => problem);
  const shown: SolutionMatch[] = [];
  const copies: Copies[] = [];
  const notes: Message[] = [];
  for (const problem of problems) {
    const note = (text: Message): void => void notes.push(SIMILARITY.ofProblem({ problem, text }));
    const own = byProblem.get(problem) ?? [];
    const { ranked, count, largeSets } = await findMatches(
      await hashSolutions(own, read, note, options.signal),
      options.signal,
    );
    const kept = ranked.slice(0, Math.ceil(MAX_PAIRS / problems.length));
    shown.push(...kept);
    const seen = new Set([...largeSets.flat(), ...kept.flatMap(({ left, right }) => [left, right])]);
    copies.push(...findCopies(problem, [...seen]));
    if (count <= kept.length) continue;
    note(SIMILARITY.someShown({ kept: kept.length, count }));
    for (const set of largeSets) note(SIMILARITY.largeSet({ count: set.length, ids: namesOf(set) }));
    const unseen = ranked.flatMap(({ left, right }) => [left, right]).filter((hashed) => !seen.has(hashed));
    if (unseen.length > 0) note(SIMILARITY.unseen({ ids: namesOf(unseen) }));
  }
  return {
    ...present(shown.sort(mostAlikeFirst), read),
    ...(copies.length > 0 && { copies }),
    ...storeList('notes', notes),
  };
}

async function createFingerprinter(
  solutions: readonly Solution[],
  { templates, kinds, problems = [] }: SimilarityOptions,
): Promise<Fingerprinter> {
  const starterCode = readStarterCode(templates, kinds);
  const setups = new Map<string, LanguageSetup>();
  const keyOf = ({ problem, language }: Solution): string => `${problem}/${language}`;
  for (const [key, { problem, language }] of new Map(solutions.map((solution) => [keyOf(solution), solution]))) {
    const syntax = await loadSyntax(language);
    const { starter = {}, provided = {} } = problems.find(({ id }) => id === problem) ?? {};
    const given = [...Object.values(starter), ...Object.values(provided)].map((file) =>
      decodeText(bytesOf(file, 0, MB)),
    );
    const hashes = [...starterCode, ...given].flatMap((text) => hashEveryRun(text, syntax));
    setups.set(key, { syntax, starter: new Set(hashes) });
  }
  return (solution) => {
    const setup = setups.get(keyOf(solution));
    try {
      return setup && fingerprintSolution(solution, setup);
    } catch {
      return undefined;
    }
  };
}

/** Groups the listed solutions that have the same text, and those that have the same tokens. */
function findCopies(problem: string, listed: readonly HashedSolution[]): Copies[] {
  const groupsBy = (key: 'text' | 'tokens', among: readonly HashedSolution[]): HashedSolution[][] =>
    [...groupBy(among, ({ digests }) => digests?.[key])].flatMap(([digest, same]) =>
      digest && studentsOf(same).length > 1 ? [same] : [],
    );
  return groupsBy('tokens', listed).flatMap((alike) => {
    const identical = groupsBy('text', alike).map((same) => ({ problem, students: studentsOf(same), exact: true }));
    const students = studentsOf(alike);
    const isAllIdentical = identical[0]?.students.length === students.length;
    return isAllIdentical ? identical : [...identical, { problem, students, exact: false }];
  });
}

function present(matches: readonly SolutionMatch[], read: Fingerprinter): Omit<Similarity, 'notes'> {
  const listings: Similarity['listings'] = [];
  const sideOf = ({
    student,
    solution,
  }: HashedSolution): Pick<FingerprintedSource, 'fingerprints'> & { side: SimilarPair['left'] } => {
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
    const left = sideOf(match.left);
    const right = sideOf(match.right);
    return {
      problem: match.left.solution.problem,
      similarity: Math.floor(match.similarity * 1000) / 1000,
      left: left.side,
      right: right.side,
      passages: findPassages(left.fingerprints, right.fingerprints),
    };
  });
  return { pairs, listings };
}

/** Returns the text of each file that is named, and of the source files in each folder. */
function readStarterCode(templates: readonly string[], kinds: readonly SourceKind[]): string[] {
  const extensions = kinds.flatMap((kind) => [...kind.extensions, ...kind.companions]);
  return templates.flatMap((template) => {
    const isFolder = statOf(template)?.isDirectory();
    const files = isFolder ? filesWithin(template).filter((path) => hasExtension(path, extensions)) : [template];
    const texts = files.map((path) => peekAt(realPathOf(path) ?? path)).filter(Boolean);
    if (texts.length > 0) return texts;
    const message =
      'No starter code can be read here. Give --template a source file of up to 1 MB, or a folder of them.';
    throw new InputError({ file: template, message });
  });
}
