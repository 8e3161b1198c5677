// Tells a student's work from the problem's own files, and finds the entry where a function or a class is asked for.

import { posix } from 'node:path';
import { implementsHeader } from '../languages/native/imports.ts';
import { FILE_REASONS } from '../messages/files.ts';
import { SourceError } from '../model/problem.ts';
import { type Candidate, type CandidateSet, imports, isLinked, lacksMain, NOT_SOURCE } from './candidate.ts';
import { findEntryCandidates, isOlderCopy, uses } from './entry.ts';
import { type GivenFiles, isHeader } from './given-files.ts';

export interface Candidates<File> {
  readonly files: readonly File[];
  /** They define what the problem asks for, so their paths need not name it. */
  readonly areDefining?: boolean;
}

/** Marks the unchanged copies of drivers and provided files as ignored. */
export function withoutGivenFiles<File extends Candidate>(
  files: readonly File[],
  givenFiles: readonly GivenFiles[],
): File[] {
  return files.map((file) => {
    const isOpen = file.role === 'source' ? !file.ignored : isUsableHeader(file);
    const isCopy = isOpen && passesIfReadable(() => givenFiles.some((given) => given.isCopy(file.text)));
    return isCopy ? { ...file, role: 'other', ignored: FILE_REASONS.copyOfGiven() } : file;
  });
}

export function findCandidates<File extends Candidate>(input: CandidateSet<File>, problem: string): Candidates<File> {
  const isOnly = input.problems.length === 1;
  const given = input.givenFiles.get(problem);
  const own = input.files.filter((file) => !given?.isProvided(file.name));
  const work = own.filter((file) =>
    file.role === 'source' ? !file.ignored : isUsableHeader(file) && kindFor(file, input, problem),
  );
  const isCalled = (file: File): boolean => !!given?.isCalledIn(kindFor(file, input, problem)?.id ?? '');
  if (!given || !work.some(isCalled)) {
    return { files: findEntryCandidates(withoutStarters(own, given, problem, isOnly), problem, isOnly) };
  }
  const isNamed = (file: File): boolean => isOnly || !!file.problems?.includes(problem);
  const changed = work.filter((file) => !given.isStarter(file.text));
  const tested = given.namedLikeTested(changed.filter(isCalled), ({ name }) => name);
  const isUnclaimedOrNamed = (file: File): boolean => isNamed(file) || !file.problems?.length;
  if (tested.length === 1 && tested.every(isUnclaimedOrNamed)) return { files: tested, areDefining: true };
  const defining = findDefining(changed, input, problem);
  if (defining.length > 0) return { files: defining, areDefining: true };
  // Nothing that the student wrote defines it, so only a single file leaves no doubt.
  const rivals = withoutHelpersOfNamed(withUnits(changed.filter(isNamed), changed));
  const starters = work.filter((file) => !changed.includes(file));
  const definingStarters = findDefining(starters, input, problem);
  if (rivals.length > 0) return { files: [...rivals, ...definingStarters] };
  const isUnclaimed = (file: File): boolean =>
    !file.problems?.length && input.problems.every((id) => namesIn(file, input, id).length === 0);
  const alone = definingStarters.length > 0 ? definingStarters : withUnits(starters.filter(isNamed), starters);
  const callable = changed.filter((file) => given.hasHarnessFor(file.kind?.id ?? '') && !hasDefault(file));
  const mentioning = callable.filter((file) => given.isMentionedIn(file.text(), file.kind?.id ?? ''));
  if (alone.length > 0) return { files: [...new Set([...alone, ...mentioning, ...changed.filter(isUnclaimed)])] };
  // The text leaves doubt, so the likeliest file is judged. The harness finds the name, or says that it is missing.
  const askedIn = (file: File): string[] => input.problems.flatMap((id) => namesIn(file, input, id));
  const claimed = callable.filter((file) => !isUnclaimed(file));
  const misspelling = claimed.filter((file) => given.isMisspeltIn(file.text(), file.kind?.id ?? '', askedIn(file)));
  const shared = changed.length === 1 ? claimed.filter(({ problems }) => !problems?.length) : [];
  const [only] = [misspelling, shared].filter(({ length }) => length === 1);
  return { files: mentioning.length > 0 ? mentioning : (only ?? []), areDefining: true };
}

/** The harness calls a default export under any name, so it cannot tell which problem that function is for. */
function hasDefault({ text }: Candidate): boolean {
  return /^(export default |module\.exports ?= ?)[^{\s]/m.test(text());
}

/** test_pad.py is the entry for the problem test_pad, and the pad.py that it imports is its helper. */
function withoutHelpersOfNamed<File extends Candidate>(files: readonly File[]): File[] {
  const named = files.filter(({ isNamedExactly }) => isNamedExactly);
  return files.filter((file) => named.includes(file) || !named.some((user) => uses(user, file)));
}

/** A header has the language of the problem's driver. */
export function kindFor(file: Candidate, { givenFiles, kinds }: CandidateSet, problem: string): Candidate['kind'] {
  return file.kind ?? givenFiles.get(problem)?.kindOfHeader(file.name, file.text, kinds);
}

/** Returns the files that may be built with the entry: not the problem's own, and not the student's tests of it. */
export function filesToOffer<File extends Candidate>(
  entry: File,
  input: CandidateSet<File>,
  problem: string,
): readonly File[] {
  const given = input.givenFiles.get(problem);
  if (!given) return input.files;
  const defined = namesIn(entry, input, problem);
  const isCalled = given.isCalledIn(entry.kind?.id ?? '');
  const used = new Set(
    isCalled && isLinked(entry) ? [entry, ...input.files.filter(({ name }) => given.isUsedByTests(name))] : [],
  );
  // A loop over a Set also visits the files that the loop adds.
  for (const user of used) for (const file of input.files) if (uses(user, file)) used.add(file);
  return input.files.filter((file) => {
    if (file.item === entry.item) return false;
    if (!isLinked(file)) return !given.isProvided(file.name) || posix.dirname(file.name) !== posix.dirname(entry.name);
    if (given.isProvided(file.name) || given.isCopy(file.text)) return false;
    if (!isCalled || used.has(file)) return true;
    if (file.kind?.imports.style === 'classes' && imports(file, entry)) return false;
    const isTwin = namesIn(file, input, problem).some((name) => defined.includes(name));
    return !isTwin && !input.problems.some((id) => id !== problem && namesIn(file, input, id).length > 0);
  });
}

/** Whether a file that no solution uses is plainly no solution: an unchanged starter, or a trial of a function. */
export function isScaffolding(file: Candidate, { givenFiles }: CandidateSet, entries: readonly Candidate[]): boolean {
  const all = [...givenFiles.values()];
  if (all.some((given) => given.isProvided(file.name) || given.isStarter(file.text))) return true;
  return all.every(({ isCalled }) => isCalled) && entries.some((entry) => imports(file, entry));
}

function findDefining<File extends Candidate>(
  files: readonly File[],
  input: CandidateSet<File>,
  problem: string,
): File[] {
  const all = files.filter((file) => namesIn(file, input, problem).length > 0);
  const named = all.filter(({ problems }) => problems?.includes(problem));
  // Several problems may ask for the same name, such as `solution`. Then only a file's path tells them apart.
  const fitsAnother = (file: File): boolean => {
    const names = namesIn(file, input, problem);
    return input.problems.some(
      (id) => id !== problem && names.every((name) => namesIn(file, input, id).includes(name)),
    );
  };
  const unnamed = all.filter((file) => !named.includes(file) && !fitsAnother(file));
  const unclaimed = unnamed.filter(({ problems }) => !problems?.length);
  const likeliest = input.problems.length === 1 ? all : [...named, ...unclaimed];
  const found = withUnits(likeliest.length > 0 ? likeliest : unnamed, files);
  const exact = found.find(({ isNamedExactly }) => isNamedExactly);
  const latest = found.filter((file) => !exact || !isOlderCopy(file, exact));
  // Files that are compiled together, and define different things, are parts of one solution.
  const names = latest.flatMap((file) => namesIn(file, input, problem));
  const [first] = latest;
  const isPart = (file: File): boolean =>
    lacksMain(file) &&
    file.kind === first?.kind &&
    file.origin === first?.origin &&
    posix.dirname(file.name) === posix.dirname(first?.name ?? '');
  return latest.every(isPart) && new Set(names).size === names.length ? latest.slice(0, 1) : latest;
}

/** Replaces a header with the file that implements it, and drops one that another of the files includes. */
function withUnits<File extends Candidate>(chosen: readonly File[], files: readonly File[]): File[] {
  const units = chosen.flatMap((file) => {
    if (!isHeader(file.name)) return file;
    const own = files.filter((unit) => unit.origin === file.origin && implementsHeader(unit.name, file.name));
    return own.length > 0 ? own : chosen.some((user) => imports(user, file) && lacksMain(user)) ? [] : file;
  });
  return [...new Set(units)];
}

/** An unchanged starter gives way to the student's own program. It stays if it is the `main` that runs their files. */
function withoutStarters<File extends Candidate>(
  files: readonly File[],
  given: GivenFiles | undefined,
  problem: string,
  isOnly: boolean,
): readonly File[] {
  const sources = files.filter(({ role, ignored }) => role === 'source' && !ignored);
  const starters = sources.filter((file) => given?.isStarter(file.text));
  if (starters.length === 0) return files;
  const changed = sources.filter((file) => !starters.includes(file));
  const mayServe = ({ problems }: File): boolean => isOnly || !problems?.length || problems.includes(problem);
  if (!changed.some((file) => mayServe(file) && !lacksMain(file))) return files;
  return files.filter((file) => !starters.includes(file) || changed.some((one) => uses(file, one)));
}

const knownNames = new WeakMap<Candidate, Map<string, string[]>>();

function namesIn(file: Candidate, input: CandidateSet, problem: string): string[] {
  const known = knownNames.get(file) ?? new Map<string, string[]>();
  const given = input.givenFiles.get(problem);
  const kind = given?.isCalled && kindFor(file, input, problem);
  const names = known.get(problem) ?? (kind ? given.definedIn(file.text(), kind.id) : []);
  knownNames.set(file, known.set(problem, names));
  return names;
}

function isUsableHeader({ name, ignored, fault }: Candidate): boolean {
  return isHeader(name) && ignored?.id === NOT_SOURCE.id && !fault;
}

/** A student with too much source gets an error when the files are matched, so here the test merely fails. */
export function passesIfReadable(test: () => boolean): boolean {
  try {
    return test();
  } catch (error) {
    if (error instanceof SourceError) return false;
    throw error;
  }
}
