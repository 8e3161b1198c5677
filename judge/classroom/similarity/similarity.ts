import { setImmediate } from 'node:timers/promises';
import { filesWithin, hasExtension, peekAt } from '../../discovery/source-tree.ts';
import { bytesOf } from '../../files/content.ts';
import { realPathOf, statOf } from '../../files/paths.ts';
import { decodeText } from '../../files/text.ts';
import { SIMILARITY } from '../../messages/class.ts';
import type { Message } from '../../messages/message.ts';
import { countOf } from '../../messages/phrases.ts';
import { storeList } from '../../messages/stored.ts';
import type { Similarity, SimilarPair } from '../../model/class/similarity.ts';
import { InputError } from '../../model/diagnostic.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Problem, Solution } from '../../model/problem.ts';
import { compareText } from '../../model/report/result.ts';
import type { SourceKind } from '../../model/settings.ts';
import { MB } from '../../model/units.ts';
import { type FingerprintedSource, fingerprintSolution, hashEveryRun, type LanguageSetup } from './fingerprints.ts';
import { loadSyntax } from './grammars.ts';
import { findMatches, type HashedSolution, MIN_FINGERPRINTS, mostAlikeFirst, type SolutionMatch } from './matches.ts';
import { findPassages } from './passages.ts';

interface SimilarityOptions {
  /** Absolute paths of starter code: files or folders. */
  readonly templates: readonly string[];
  /** A problem's starter and provided files are starter code for its own solutions. */
  readonly problems?: readonly Pick<Problem, 'id' | 'starter' | 'provided'>[];
  readonly kinds: readonly SourceKind[];
  readonly signal: AbortSignal;
}

/** Returns undefined for a solution that cannot be read. */
type Fingerprinter = (solution: Solution) => FingerprintedSource | undefined;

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
    if (count <= kept.length) continue;
    note(SIMILARITY.someShown({ kept: kept.length, count }));
    for (const set of largeSets) note(SIMILARITY.largeSet({ count: set.length, ids: namesOf(set) }));
    const seen = new Set([...largeSets.flat(), ...kept.flatMap(({ left, right }) => [left, right])]);
    const unseen = ranked.flatMap(({ left, right }) => [left, right]).filter((hashed) => !seen.has(hashed));
    if (unseen.length > 0) note(SIMILARITY.unseen({ ids: namesOf(unseen) }));
  }
  return { ...present(shown.sort(mostAlikeFirst), read), ...storeList('notes', notes) };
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

/** Only the hashes are kept, so that the source of a whole class does not have to fit in memory. */
async function hashSolutions(
  solutions: readonly Solution[],
  read: Fingerprinter,
  note: (text: Message) => void,
  signal: AbortSignal,
): Promise<HashedSolution[]> {
  const hashedSolutions: HashedSolution[] = [];
  const unread: HashedSolution[] = [];
  const short: HashedSolution[] = [];
  const partial: HashedSolution[] = [];
  for (const solution of solutions) {
    await setImmediate();
    signal.throwIfAborted();
    const fingerprinted = read(solution);
    const hashes = Uint32Array.from(new Set(fingerprinted?.fingerprints.map(({ hash }) => hash))).sort();
    const hashed = { student: studentOf(solution), solution, hashes };
    (!fingerprinted ? unread : hashes.length < MIN_FINGERPRINTS ? short : hashedSolutions).push(hashed);
    if (fingerprinted?.isPartial) partial.push(hashed);
  }
  const tell = (apart: readonly HashedSolution[], why: typeof SIMILARITY.unread): void => {
    if (apart.length > 0) note(why({ count: countOf(apart.length, 'solution'), ids: namesOf(apart) }));
  };
  tell(unread, SIMILARITY.unread);
  tell(short, SIMILARITY.tooShort);
  tell(partial, SIMILARITY.tooLong);
  return hashedSolutions;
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

function studentOf({ student, path }: Solution): string {
  return student ?? path;
}

function namesOf(hashedSolutions: readonly HashedSolution[]): string {
  return [...new Set(hashedSolutions.map(({ student }) => student))].sort(compareText).join(', ');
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
