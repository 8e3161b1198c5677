import { imports, isLinked, lacksMain, mayImport } from '../../discovery/candidate.ts';
import { withoutTxt } from '../../discovery/file-names.ts';
import {
  filesToOffer,
  findCandidates,
  isScaffolding,
  kindFor,
  passesIfReadable,
} from '../../discovery/function-entry.ts';
import { CLIMBS_OUT } from '../../files/archive/names.ts';
import { INTAKE } from '../../messages/class.ts';
import { FILE_REASONS, SOURCE_FAULTS } from '../../messages/files.ts';
import type { Message } from '../../messages/message.ts';
import { store } from '../../messages/stored.ts';
import type { FileRecord } from '../../model/class/class.ts';
import { type Source, SourceError } from '../../model/problem.ts';
import { ambiguous, failed, findFilesNamed, listOf, type MatchInput, type ProblemMatch } from './choices.ts';
import { sameItemsIn, withOtherHandIns } from './earlier-hand-ins.ts';
import { type HandInMatch, holdsSolution, matchEarlier } from './earlier-match.ts';
import { withPolicyLine } from './policy-line.ts';
import { buildSource, collectSourceFiles } from './source-files.ts';
import type { StudentFile } from './student-files.ts';
import type { ProblemAttempt } from './submission.ts';

type FileUse = Pick<FileRecord, 'fate'> & { readonly reason?: Message };

const MOST_FILES = 2000;
const FILE_USES = {
  found: { fate: 'used' },
  ambiguous: { fate: 'unmatched', reason: FILE_REASONS.candidate() },
  error: { fate: 'unmatched', reason: FILE_REASONS.partOfUnreadable() },
  leftover: { fate: 'unmatched', reason: FILE_REASONS.noProblem() },
} as const;

export interface MatchedFiles {
  readonly attempts: Map<string, ProblemAttempt>;
  readonly records: FileRecord[];
  /** Says whether the files may lack a problem's solution. */
  hasGap(): boolean;
}

export function matchFiles(input: MatchInput): MatchedFiles {
  const { matches, leftover, used } = matchHandIn(input);
  const earlier = input.earlier.map((files) => matchHandIn({ ...input, files, earlier: [], entryOf: () => undefined }));
  const all = input.problems.flatMap((problem) => {
    const last = matches.get(problem) ?? matchLeftovers(input, problem, leftover);
    const match = matchEarlier(input, problem, last, earlier, used) ?? last;
    return match ? [[problem, match] as const] : [];
  });
  const attempts = withPolicyLine(new Map(all), input);
  const fileUses = new Map<StudentFile, FileUse>();
  for (const { attempt, files } of [...matches.values()].flatMap((match) => match ?? [])) {
    for (const file of files) if (fileUses.get(file) !== FILE_USES.found) fileUses.set(file, FILE_USES[attempt.state]);
  }
  for (const file of leftover) if (fileUses.get(file)?.fate !== 'unmatched') fileUses.set(file, FILE_USES.leftover);
  const records = input.files.map((file) => recordOf(file, input.student, fileUses.get(file)));
  const hasGap = (): boolean => input.problems.some((problem) => !holdsSolution(matches.get(problem), input, problem));
  return { attempts, records, hasGap };
}

function matchHandIn(input: MatchInput): HandInMatch {
  const matches = new Map(input.problems.map((problem) => [problem, matchOrFail(input, problem)]));
  const used = [...matches.values()].flatMap((one) => (one?.attempt.state === 'found' ? [one.files] : []));
  return { matches, used, leftover: input.files.filter((file) => isLeftover(file, used, input)) };
}

function recordOf({ item, fault, ignored }: StudentFile, student: string, known: FileUse | undefined): FileRecord {
  const { fate, reason } = known ?? { fate: 'ignored', reason: ignored ?? FILE_REASONS.notNeeded() };
  const said = fate === 'unmatched' ? (fault ?? reason) : reason;
  return { path: item.path, student, fate, ...(said && store('reason', said)) };
}

function matchOrFail(input: MatchInput, problem: string): ProblemMatch | undefined {
  try {
    return matchProblem(input, problem);
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    const sources = input.files.filter(
      ({ role, ignored, problems }) =>
        role === 'source' && !ignored && (!problems?.length || problems.includes(problem)),
    );
    return failed(INTAKE.askAgain({ cause: error.data }), sources);
  }
}

function matchProblem(input: MatchInput, problem: string): ProblemMatch | undefined {
  const { files } = input;
  const mayServe = (file: StudentFile): boolean => !file.problems?.length || file.problems.includes(problem);
  const unreadable = files.find((file) => file.item.isUnreadable && !file.ignored && mayServe(file));
  if (unreadable) return failed(INTAKE.makeReadable({ cause: describeFault(unreadable) }), [unreadable]);
  const typed = input.entryOf(problem);
  if (typed !== undefined) return matchPolicyEntry(input, problem, typed);
  const doubt = files.find((file) => file.doubt)?.doubt;
  const sources = files.filter(({ role, ignored }) => role === 'source' && !ignored);
  if (doubt) return askForChoice(input, sources.filter(mayServe), doubt);
  if (sources.length > MOST_FILES)
    return failed(INTAKE.askAgain({ cause: INTAKE.tooManyFiles({ count: MOST_FILES }) }), sources);
  const { files: candidates, areDefining } = findCandidates(input, problem);
  const [entry, second] = candidates;
  const obstacle = files.find((file) => isObstacle(file, problem));
  if (obstacle) {
    const cause = describeFault(obstacle);
    if (!entry?.kind) return failed(INTAKE.askAgain({ cause }), [obstacle]);
    return failed(INTAKE.judgeAnyway({ cause, path: entry.item.path }), [obstacle], [entry]);
  }
  if (!entry) return matchProvided(input, problem, sources.filter(mayServe));
  if (second) return askForChoice(input, candidates, INTAKE.severalFiles());
  if (!areDefining && (entry.problems?.length ?? 0) > 1)
    return askForChoice(input, candidates, INTAKE.severalProblems());
  if (entry.fault && entry.kind && entry.item.data && withoutTxt(entry.name) !== entry.name) {
    return failed(INTAKE.judgeIt({ cause: describeFault(entry) }), [entry], [entry]);
  }
  return matchEntry(entry, input, problem);
}

/** A student who wrote into a provided file did hand in work, but the problem's own file would replace it. */
function matchProvided(input: MatchInput, problem: string, sources: readonly StudentFile[]): ProblemMatch | undefined {
  const edited = sources.find(({ name }) => input.givenFiles.get(problem)?.isProvided(name));
  const cause = FILE_REASONS.changedGiven();
  return (
    edited &&
    failed(INTAKE.askAgain({ cause: SOURCE_FAULTS.file({ path: edited.item.path, reason: cause }) }), [edited])
  );
}

/** A file that the policy gives to another problem is not offered as a choice. */
function askForChoice(input: MatchInput, candidates: readonly StudentFile[], cause: Message): ProblemMatch | undefined {
  const given = input.problems.flatMap((problem) => {
    const typed = input.entryOf(problem);
    return typed === undefined ? [] : findFilesNamed(input.files, typed);
  });
  const free = candidates.filter((file) => !given.includes(file));
  return free.length > 0 ? ambiguous(input, free, cause) : undefined;
}

/** True if the file blocks even a clear entry: its path leaves the archive, or it is a bad archive for the problem. */
function isObstacle({ role, ignored, fault, problems, item, isOnlineText }: StudentFile, problem: string): boolean {
  if (role !== 'opaque' || ignored || isOnlineText) return false;
  return fault?.id === CLIMBS_OUT.id || (/\.(zip|tar|rar|7z|t?gz)$/i.test(item.path) && !!problems?.includes(problem));
}

function matchPolicyEntry(input: MatchInput, problem: string, typed: string): ProblemMatch {
  const called = findFilesNamed(input.files, typed);
  const [entry, second] = called;
  if (second) return ambiguous(input, called, INTAKE.entryFitsSeveral({ entry: typed }));
  if (entry) return matchEarlierEntry(entry, input, problem) ?? matchEntry(entry, input, problem);
  const sources = input.files.filter(({ role }) => role === 'source');
  const others = sources.length > 0 ? INTAKE.chooseFrom({ files: listOf(sources, input) }) : INTAKE.noSource();
  return failed(INTAKE.entryFitsNone({ entry: typed, others }), []);
}

/** An entry of an earlier hand-in is built with that hand-in's helpers. */
function matchEarlierEntry(entry: StudentFile, input: MatchInput, problem: string): ProblemMatch | undefined {
  for (const handIn of input.earlier) {
    const [own] = sameItemsIn(handIn, [entry]);
    if (!own) continue;
    const match = matchEntry(own, { ...input, files: withOtherHandIns(handIn, input.files) }, problem);
    return { ...match, files: sameItemsIn(input.files, match.files) };
  }
  return undefined;
}

function matchEntry(entry: StudentFile, input: MatchInput, problem: string): ProblemMatch {
  const { files, store, addLibraries } = input;
  const { item } = entry;
  const kind = kindFor(entry, input, problem);
  if (!kind) return failed(INTAKE.askAgain({ cause: describeFault(entry) }), [entry]);
  const start = entry.kind ? entry : { ...entry, kind };
  const needed = collectSourceFiles(start, filesToOffer(start, input, problem), problem, input.givenFiles.get(problem));
  const parts = [entry, ...needed.parts.slice(1)];
  // A link with no extension may stand for a folder of helpers.
  const link = files.find(
    (file) => file.item.type === 'link' && !/\.\w+$/.test(file.name) && parts.some((user) => mayImport(user, file)),
  );
  if (link) return failed(INTAKE.askAgain({ cause: describeFault(link) }), [link]);
  const source = buildSource(parts, kind.id, store, needed.aliases);
  return { attempt: found(item.path, addLibraries?.(source, kind) ?? source), files: parts };
}

// This is a separate function so that the closure keeps only the source in memory.
function found(path: string, source: Source): ProblemAttempt {
  return { state: 'found', path, language: source.language, readSource: () => source };
}

/** True if the file may be a solution, but was not used as one. A mention of its name does not make it a helper. */
function isLeftover(file: StudentFile, used: readonly (readonly StudentFile[])[], input: MatchInput): boolean {
  const { problems, entryOf } = input;
  if (file.role === 'other' || file.ignored) return false;
  if (file.role === 'opaque') return true;
  if (problems.length === 1 || file.problems?.length) return false;
  if (problems.every((problem) => entryOf(problem) !== undefined)) return false;
  const entries = used.flatMap(([entry]) => entry ?? []);
  if (passesIfReadable(() => isScaffolding(file, input, entries))) return false;
  const isHelper = (parts: readonly StudentFile[]): boolean =>
    parts[0] === file || (isLinked(file) && lacksMain(file)) || parts.some((user) => imports(user, file));
  return !used.some((parts) => parts.includes(file) && isHelper(parts));
}

function matchLeftovers(
  input: MatchInput,
  problem: string,
  leftover: readonly StudentFile[],
): ProblemMatch | undefined {
  const possible = leftover.filter(({ problems }) => !problems?.length || problems.includes(problem));
  const judgeable = possible.filter(({ role, kind }) => role === 'source' && kind);
  if (judgeable.length > 0) return ambiguous(input, judgeable, INTAKE.noneNamed({ problem }));
  const [first] = possible;
  return first && failed(INTAKE.askAgain({ cause: describeFault(first) }), []);
}

function describeFault({ item, fault = FILE_REASONS.notSourceFile() }: StudentFile): Message {
  return SOURCE_FAULTS.file({ path: item.path, reason: fault });
}
