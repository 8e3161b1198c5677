import { CLIMBS_OUT } from '../../files/zip-names.ts';
import type { FileRecord } from '../../model/class/class.ts';
import { type Source, SourceError } from '../../model/problem.ts';
import { entryCandidates, filesCalled } from './entry.ts';
import { withoutTxt } from './file-names.ts';
import { imports, isLinked, lacksMain, mayImport } from './imports.ts';
import { ASK_AGAIN, ambiguous, failed, listOf, type Outcome, type Work } from './outcome.ts';
import { withPolicyLine } from './policy-line.ts';
import { partsOf, sourceOf } from './source-files.ts';
import type { StudentFile } from './student-files.ts';
import type { Attempt } from './submission.ts';

type Fate = Pick<FileRecord, 'fate' | 'reason'>;

const MOST_FILES = 2000;
const MAKE_READABLE = 'Check its permissions, and run the command again.';
const FATES = {
  found: { fate: 'used' },
  ambiguous: { fate: 'unmatched', reason: 'is a candidate that the policy must choose' },
  error: { fate: 'unmatched', reason: 'is part of a solution that cannot be read' },
  loose: { fate: 'unmatched', reason: 'names no problem' },
} as const;

export function matchFiles(work: Work): { attempts: Map<string, Attempt>; records: FileRecord[] } {
  const outcomes = new Map(work.problems.map((problem) => [problem, guardedOutcome(work, problem)]));
  const used = [...outcomes.values()].flatMap((one) => (one?.attempt.state === 'found' ? [one.files] : []));
  const loose = work.files.filter((file) => isLoose(file, used, work));
  const all = work.problems.flatMap((problem) => {
    const outcome = outcomes.get(problem) ?? looseOutcome(work, problem, loose);
    return outcome ? [[problem, outcome] as const] : [];
  });
  const attempts = withPolicyLine(new Map(all), work);
  const fates = new Map<StudentFile, Fate>();
  for (const { attempt, files } of [...outcomes.values()].flatMap((outcome) => outcome ?? [])) {
    for (const file of files) if (fates.get(file) !== FATES.found) fates.set(file, FATES[attempt.state]);
  }
  for (const file of loose) if (fates.get(file)?.fate !== 'unmatched') fates.set(file, FATES.loose);
  return { attempts, records: work.files.map((file) => recordOf(file, work.student, fates.get(file))) };
}

function recordOf({ item, fault, ignored }: StudentFile, student: string, known: Fate | undefined): FileRecord {
  const { fate, reason } = known ?? { fate: 'ignored', reason: ignored ?? 'not needed by the entry' };
  return { path: item.path, student, fate, reason: fate === 'unmatched' ? (fault ?? reason) : reason };
}

function guardedOutcome(work: Work, problem: string): Outcome | undefined {
  try {
    return outcomeOf(work, problem);
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    const sources = work.files.filter(
      ({ role, ignored, problems }) =>
        role === 'source' && !ignored && (!problems?.length || problems.includes(problem)),
    );
    return failed(`${error.message} ${ASK_AGAIN}`, sources);
  }
}

function outcomeOf(work: Work, problem: string): Outcome | undefined {
  const { files, problems } = work;
  const mayServe = (file: StudentFile): boolean => !file.problems?.length || file.problems.includes(problem);
  const unreadable = files.find((file) => file.item.isUnreadable && !file.ignored && mayServe(file));
  if (unreadable) return failed(`${unreadable.item.path} ${unreadable.fault}. ${MAKE_READABLE}`, [unreadable]);
  const typed = work.entryOf(problem);
  if (typed !== undefined) return chosenOutcome(work, problem, typed);
  const doubt = files.find((file) => file.doubt)?.doubt;
  const sources = files.filter(({ role, ignored }) => role === 'source' && !ignored);
  if (doubt) return openChoice(work, sources.filter(mayServe), doubt);
  if (sources.length > MOST_FILES)
    return failed(`There are more than ${MOST_FILES} source files. ${ASK_AGAIN}`, sources);
  const candidates = entryCandidates(files, problem, problems.length === 1);
  const [entry, rival] = candidates;
  const obstacle = files.find((file) => isObstacle(file, problem));
  if (obstacle) {
    const cause = `${obstacle.item.path} ${obstacle.fault}.`;
    if (!entry?.kind) return failed(`${cause} ${ASK_AGAIN}`, [obstacle]);
    return failed(`${cause} To judge ${entry.item.path} all the same,`, [obstacle], [entry]);
  }
  if (!entry) return undefined;
  if (rival) return openChoice(work, candidates, 'More than one file could be the solution.');
  if ((entry.problems?.length ?? 0) > 1) return openChoice(work, candidates, 'The path names several problems.');
  if (entry.fault && entry.kind && entry.item.data && withoutTxt(entry.name) !== entry.name) {
    return failed(`${entry.item.path} ${entry.fault}. To judge it,`, [entry], [entry]);
  }
  return outcomeFrom(entry, work, problem);
}

/** A file that the policy gives to another problem is no candidate. */
function openChoice(work: Work, candidates: readonly StudentFile[], cause: string): Outcome | undefined {
  const given = work.problems.flatMap((problem) => {
    const typed = work.entryOf(problem);
    return typed === undefined ? [] : filesCalled(work.files, typed);
  });
  const free = candidates.filter((file) => !given.includes(file));
  return free.length > 0 ? ambiguous(work, free, cause) : undefined;
}

/** What keeps even a clear entry from being judged: a path that climbs out, or a bad archive named for the problem. */
function isObstacle({ role, ignored, fault, problems, item, isOnlineText }: StudentFile, problem: string): boolean {
  if (role !== 'opaque' || ignored || isOnlineText) return false;
  return fault === CLIMBS_OUT || (/\.(zip|rar|7z|t?gz)$/i.test(item.path) && !!problems?.includes(problem));
}

function chosenOutcome(work: Work, problem: string, typed: string): Outcome {
  const called = filesCalled(work.files, typed);
  const [entry, rival] = called;
  if (rival) return ambiguous(work, called, `The policy's entry ${typed} fits more than one file.`);
  if (entry) return outcomeFrom(entry, work, problem);
  const sources = work.files.filter(({ role }) => role === 'source');
  const others = sources.length > 0 ? `Choose from: ${listOf(sources, work)}.` : 'There is no source file.';
  return failed(`The policy's entry ${typed} names no file of this student. ${others}`, []);
}

function outcomeFrom(entry: StudentFile, { files, store }: Work, problem: string): Outcome {
  const { item, kind, fault = 'is not a source file' } = entry;
  if (!kind) return failed(`${item.path} ${fault}. ${ASK_AGAIN}`, [entry]);
  const parts = partsOf(entry, files, problem);
  // A link with no extension may stand for a folder of helpers.
  const link = files.find(
    (file) => file.item.type === 'link' && !/\.\w+$/.test(file.name) && parts.some((user) => mayImport(user, file)),
  );
  if (link) return failed(`${link.item.path} ${link.fault}. ${ASK_AGAIN}`, [link]);
  return { attempt: found(item.path, sourceOf(parts, kind.id, store)), files: parts };
}

// Apart from its caller, so that the closure keeps no more than the source alive.
function found(path: string, source: Source): Attempt {
  return { state: 'found', path, language: source.language, readSource: () => source };
}

/** Whether it may be a solution, though it was not taken for one. A mere mention of its name does not make it a helper. */
function isLoose(file: StudentFile, used: readonly (readonly StudentFile[])[], { problems, entryOf }: Work): boolean {
  if (file.role === 'other' || file.ignored) return false;
  if (file.role === 'opaque') return true;
  if (problems.length === 1 || file.problems?.length) return false;
  if (problems.every((problem) => entryOf(problem) !== undefined)) return false;
  const isHelper = (parts: readonly StudentFile[]): boolean =>
    parts[0] === file || (isLinked(file) && lacksMain(file)) || parts.some((user) => imports(user, file));
  return !used.some((parts) => parts.includes(file) && isHelper(parts));
}

function looseOutcome(work: Work, problem: string, loose: readonly StudentFile[]): Outcome | undefined {
  const possible = loose.filter(({ problems }) => !problems?.length || problems.includes(problem));
  const judgeable = possible.filter(({ role, kind }) => role === 'source' && kind);
  if (judgeable.length > 0) return ambiguous(work, judgeable, `No file is named for ${problem}.`);
  const [first] = possible;
  return first && failed(`${first.item.path} ${first.fault}. ${ASK_AGAIN}`, []);
}
