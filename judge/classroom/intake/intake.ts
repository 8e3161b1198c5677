import { setImmediate } from 'node:timers/promises';
import { createProblemNamer } from '../../discovery/file-names.ts';
import { withoutGivenFiles } from '../../discovery/function-entry.ts';
import { GivenFiles, type GivenParts } from '../../discovery/given-files.ts';
import type { LibraryAdder } from '../../discovery/libraries.ts';
import { INTAKE } from '../../messages/class.ts';
import { FILE_REASONS } from '../../messages/files.ts';
import type { Message } from '../../messages/message.ts';
import { joinWithAnd } from '../../messages/phrases.ts';
import { store as storeMessage } from '../../messages/stored.ts';
import type { FileRecord } from '../../model/class/class.ts';
import { InputError } from '../../model/diagnostic.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Problem } from '../../model/problem.ts';
import { compareText } from '../../model/report/result.ts';
import type { SourceKind } from '../../model/settings.ts';
import type { StudentPolicy } from '../policy/schema.ts';
import { matchFiles } from './attempts.ts';
import { listDownload, withoutOuterZip } from './download.ts';
import { type HandIns, openEarlierHandIns } from './earlier-hand-ins.ts';
import type { DownloadItem } from './items.ts';
import type { LayoutContext, OwnedItem } from './layouts/layout.ts';
import { patternLayout } from './layouts/pattern.ts';
import { shareWithinTeams } from './layouts/teams.ts';
import { openNestedZips } from './nested-zips.ts';
import { findOwners } from './owners.ts';
import { createUnpackStore, type UnpackStore } from './store.ts';
import { describeFiles, type StudentFile } from './student-files.ts';
import type { DownloadOwners, Intake, OwnerFacts, Submission } from './submission.ts';

export interface IntakeOptions {
  readonly problems: readonly (Pick<Problem, 'id' | 'title'> & GivenParts)[];
  readonly addLibraries?: LibraryAdder;
  readonly kinds: readonly SourceKind[];
  readonly pattern?: string;
  /** Returns the file that the policy names as `entry`. `student` is any id of the student, and `ids` are all the class's. */
  entryOf(student: string, problem: string, ids?: readonly string[]): string | undefined;
  decisionOf?(student: string, ids?: readonly string[]): StudentPolicy | undefined;
  /** Looks the download's owners up in the roster and the gradebook. */
  lookUpOwners?(download: DownloadOwners): OwnerFacts | undefined;
  /** These absolute paths are skipped if they lie in the input folder. */
  readonly skip?: readonly string[];
  readonly signal: AbortSignal;
}

const NOT_A_SUBMISSION = /(^|\/)(readme[^/]*|index\.html?|[^/]*\.(csv|tsv|xlsx?|ya?ml|json))$/i;

/** Finds each student's solutions in a zip or folder. `input` is an absolute path. */
export async function readIntake(input: string, options: IntakeOptions): Promise<Intake> {
  const downloadStore = createUnpackStore(options.signal);
  const store = createUnpackStore(options.signal);
  try {
    const pattern = options.pattern === undefined ? undefined : patternLayout(options.pattern);
    const listed = await listDownload(input, options.skip ?? [], downloadStore);
    const context: LayoutContext = {
      kinds: options.kinds,
      problemsIn: createProblemNamer(options.problems),
      warnings: [],
    };
    const items = await withoutOuterZip(listed, { ...context, input, pattern }, downloadStore);
    const { layout, ownedItems } = findOwners(items, { ...context, input, pattern });
    if (ownedItems.length === 0) {
      throw new InputError({
        file: input,
        message: 'The download holds no folder, zip or source file of any student.',
      });
    }
    const named = [...groupBy(ownedItems, ownerIdOf)].map(([id, own]) => ({ id, name: own[0]?.student.name }));
    const facts = options.lookUpOwners?.({ layout: layout.name, owners: named });
    const owners = groupBy(shareWithinTeams(ownedItems, facts?.teams), ownerIdOf);
    const ids = [...owners.keys()];
    const policy = createPolicyLookup(options, ids, facts);
    const givenFiles = new Map(options.problems.map((problem) => [problem.id, new GivenFiles(problem)]));
    const submissions: Submission[] = [];
    const records = [unownedRecords(items, ownedItems)];
    for (const [id, own] of [...owners].sort(([a], [b]) => compareText(a, b))) {
      const read = await readSubmission(id, own, {
        ...options,
        policy,
        givenFiles,
        context,
        store,
        isIdKnown: layout.isIdKnown,
      });
      submissions.push(read.submission);
      records.push(read.records);
      // The pause lets the process handle Ctrl-C.
      await setImmediate();
      options.signal.throwIfAborted();
    }
    const files = records.flat().sort((a, b) => compareText(a.path, b.path));
    const warnings = [...context.warnings, ...lookalikeWarnings(ids)];
    return { layout: layout.name, submissions, files, warnings, close: store.close };
  } catch (error) {
    store.close();
    throw error;
  } finally {
    downloadStore.close();
  }
}

function ownerIdOf({ student }: OwnedItem): string {
  return student.id.normalize().trim();
}

type PolicyLookup = Required<Pick<IntakeOptions, 'entryOf' | 'decisionOf'>>;

/** The policy may name a student by any id. An entry that it gives one member of a team serves the others too. */
function createPolicyLookup(options: IntakeOptions, ids: readonly string[], facts?: OwnerFacts): PolicyLookup {
  const aliasesOf = (id: string): readonly string[] => facts?.aliases.get(id) ?? [id];
  const allIds = facts ? [...facts.aliases.values()].flat() : ids;
  const teams = [...(facts?.teams.values() ?? [])].map(({ members }) => members.map(({ id }) => id));
  const teamOf = new Map(teams.flatMap((team) => team.map((id) => [id, team])));
  return {
    entryOf: (id, problem) =>
      [id, ...(teamOf.get(id) ?? [])]
        .flatMap(aliasesOf)
        .map((alias) => options.entryOf(alias, problem, allIds))
        .find((entry) => entry !== undefined),
    decisionOf: (id) => aliasesOf(id).flatMap((alias) => options.decisionOf?.(alias, allIds) ?? [])[0],
  };
}

interface SubmissionOptions extends IntakeOptions {
  readonly policy: PolicyLookup;
  readonly givenFiles: ReadonlyMap<string, GivenFiles>;
  readonly context: LayoutContext;
  readonly store: UnpackStore;
  readonly isIdKnown: boolean;
}

async function readSubmission(
  id: string,
  own: readonly OwnedItem[],
  options: SubmissionOptions,
): Promise<{ submission: Submission; records: FileRecord[] }> {
  const { policy, givenFiles, kinds, addLibraries, context, store, isIdKnown } = options;
  const entries = new Map(options.problems.map((problem) => [problem.id, policy.entryOf(id, problem.id)]));
  const name = own.find(({ student }) => student.name)?.student.name?.normalize();
  const items = own.filter(({ item }) => item.type !== 'folder');
  const ownWords = [...(isIdKnown ? [id] : []), ...(name ? [name] : [])];
  const read = async (some: readonly OwnedItem[]): Promise<StudentFile[]> => {
    const described = describeFiles(await openNestedZips(some, store), ownWords, context, givenFiles);
    return withoutGivenFiles(described, [...givenFiles.values()]);
  };
  const match = (handIns: HandIns) => ({
    files: handIns.files,
    ...matchFiles({
      ...handIns,
      givenFiles,
      kinds,
      addLibraries,
      student: id,
      problems: [...entries.keys()],
      entryOf: (problem) => entries.get(problem),
      decision: policy.decisionOf(id),
      store,
    }),
  });
  const last = match({ files: await read(items), earlier: [] });
  // Opening archives takes time, so earlier hand-ins are read only if they can matter.
  const needsEarlier =
    items.some(({ earlierAt }) => earlierAt) && (last.hasGap() || [...entries.values()].some(Boolean));
  const { files, attempts, records } = needsEarlier ? match(await openEarlierHandIns(items, last.files, read)) : last;
  for (const { item, role, ignored, problems = [] } of files) {
    const lost = role === 'source' && ignored && problems.find((problem) => !attempts.has(problem));
    if (lost) context.warnings.push(INTAKE.onlyIgnored({ id, problem: lost, file: item.path, reason: ignored }));
  }
  store.closeZips();
  return { submission: { id, name, ...describeHandIn(own, files, attempts, records), attempts }, records };
}

/** Says when the work was handed in. Of several hand-ins, a team's or a student's, the one that is judged counts. */
function describeHandIn(
  own: readonly OwnedItem[],
  files: readonly OwnedItem[],
  attempts: Submission['attempts'],
  records: readonly FileRecord[],
): Pick<Submission, 'late' | 'submittedAt' | 'handedInBy'> {
  const paths = [...attempts.values()].flatMap((attempt) => (attempt.state === 'found' ? attempt.path : []));
  const judged = files.filter(({ item }) => paths.includes(item.path)).map(({ student }) => student.handedInBy);
  const counted = own
    .filter(({ student, ignored }) => !ignored && (judged.length === 0 || judged.includes(student.handedInBy)))
    .map(({ student }) => student);
  const used = new Set(records.filter(({ fate }) => fate === 'used').map(({ path }) => path));
  const times = files.filter(({ item }) => used.has(item.path)).map(({ earlierAt }) => earlierAt);
  const { submittedAt: lastAt, handedInBy } = counted[0] ?? {};
  const submittedAt = (times.includes(undefined) ? undefined : times.sort().at(-1)) ?? lastAt;
  return {
    late: counted.some(({ late }) => late),
    ...(submittedAt && { submittedAt }),
    ...(handedInBy && { handedInBy }),
  };
}

function unownedRecords(items: readonly DownloadItem[], ownedItems: readonly OwnedItem[]): FileRecord[] {
  const owned = new Set(ownedItems.map(({ item }) => item));
  return items
    .filter((item) => item.type !== 'folder' && !owned.has(item))
    .map(({ path, type, fault }) =>
      type === 'clutter' || (!fault && NOT_A_SUBMISSION.test(path))
        ? { path, fate: 'ignored', ...storeMessage('reason', FILE_REASONS.notSubmission()) }
        : { path, fate: 'unmatched', ...storeMessage('reason', fault ?? FILE_REASONS.unnamed()) },
    );
}

function lookalikeWarnings(ids: readonly string[]): Message[] {
  return [...groupBy(ids, (id) => id.toLowerCase()).values()]
    .filter((alike) => alike.length > 1)
    .map((alike) => INTAKE.lookalikeIds({ ids: joinWithAnd(alike) }));
}
