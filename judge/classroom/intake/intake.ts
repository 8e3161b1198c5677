import { setImmediate } from 'node:timers/promises';
import type { FileRecord } from '../../model/class/class.ts';
import { InputError } from '../../model/diagnostic.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Problem } from '../../model/problem.ts';
import { compareText } from '../../model/report/result.ts';
import type { SourceKind } from '../../model/settings.ts';
import { Handout, type HandoutParts } from '../../workspace/solutions/handout.ts';
import type { LibraryAdder } from '../../workspace/solutions/libraries.ts';
import type { StudentPolicy } from '../policy-schema.ts';
import { matchFiles } from './attempts.ts';
import { withoutGivenFiles } from './called.ts';
import { listDownload, withoutOuterZip } from './download.ts';
import { createProblemNamer } from './file-names.ts';
import type { DownloadItem } from './items.ts';
import type { LayoutContext, OwnedItem } from './layouts/layout.ts';
import { patternLayout } from './layouts/pattern.ts';
import { openNestedZips } from './nested-zips.ts';
import { findOwners } from './owners.ts';
import { createUnpackStore, type UnpackStore } from './store.ts';
import { describeFiles } from './student-files.ts';
import type { Intake, Owner, Submission, Teams } from './submission.ts';

export interface IntakeOptions {
  readonly problems: readonly (Pick<Problem, 'id' | 'title'> & HandoutParts)[];
  readonly addLibraries?: LibraryAdder;
  readonly kinds: readonly SourceKind[];
  readonly pattern?: string;
  /** Returns the file that the policy names as `entry`. `ids` are all the ids in the download. */
  entryOf(student: string, problem: string, ids?: readonly string[]): string | undefined;
  decisionOf?(student: string, ids?: readonly string[]): StudentPolicy | undefined;
  /** This is called for a site with a worksheet, whose file names alone do not tell teams from students. */
  teamsOf?(owners: readonly Owner[]): Teams | undefined;
  /** These absolute paths are skipped if they lie in the input folder. */
  readonly skip?: readonly string[];
  readonly signal: AbortSignal;
}

const TO_JUDGE_IT = 'To judge it, name it as an entry in the policy.';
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
    const shared = layout.usesWorksheet ? shareWithinTeams(ownedItems, options) : ownedItems;
    const owners = groupBy(shared, ({ student }) => student.id.normalize().trim());
    const ids = [...owners.keys()];
    const handouts = new Map(options.problems.map((problem) => [problem.id, new Handout(problem)]));
    const submissions: Submission[] = [];
    const records = [unownedRecords(items, ownedItems)];
    for (const [id, own] of [...owners].sort(([a], [b]) => compareText(a, b))) {
      const read = await readSubmission(id, own, {
        ...options,
        ids,
        handouts,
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

/** Gives each member of a team the team's files. */
function shareWithinTeams(ownedItems: readonly OwnedItem[], { teamsOf }: IntakeOptions): readonly OwnedItem[] {
  const teams = teamsOf?.([...new Map(ownedItems.map(({ student }) => [student.id, student])).values()]);
  return ownedItems.flatMap(
    (ownedItem) => teams?.get(ownedItem.student.id)?.map((student) => ({ ...ownedItem, student })) ?? ownedItem,
  );
}

interface SubmissionOptions extends IntakeOptions {
  /** All the student ids in the download. */
  readonly ids: readonly string[];
  readonly handouts: ReadonlyMap<string, Handout>;
  readonly context: LayoutContext;
  readonly store: UnpackStore;
  readonly isIdKnown: boolean;
}

async function readSubmission(
  id: string,
  own: readonly OwnedItem[],
  options: SubmissionOptions,
): Promise<{ submission: Submission; records: FileRecord[] }> {
  const { ids, handouts, kinds, addLibraries, context, store, isIdKnown } = options;
  const entries = new Map(options.problems.map((problem) => [problem.id, options.entryOf(id, problem.id, ids)]));
  const name = own.find(({ student }) => student.name)?.student.name?.normalize();
  const late = own.some(({ student, ignored }) => student.late && !ignored);
  const submittedAt = own.find(({ student, ignored }) => student.submittedAt && !ignored)?.student.submittedAt;
  const ownedItems = await openNestedZips(
    own.filter(({ item }) => item.type !== 'folder'),
    store,
  );
  const described = describeFiles(ownedItems, [...(isIdKnown ? [id] : []), ...(name ? [name] : [])], context);
  const files = withoutGivenFiles(described, [...handouts.values()]);
  const { attempts, records } = matchFiles({
    handouts,
    kinds,
    addLibraries,
    student: id,
    files,
    problems: options.problems.map((problem) => problem.id),
    entryOf: (problem) => entries.get(problem),
    decision: options.decisionOf?.(id, ids),
    store,
  });
  for (const { item, role, ignored, problems = [] } of files) {
    const lost = role === 'source' && ignored && problems.find((problem) => !attempts.has(problem));
    if (lost) context.warnings.push(`${id} has nothing for ${lost} but ${item.path} (${ignored}). ${TO_JUDGE_IT}`);
  }
  store.closeZips();
  return { submission: { id, name, late, ...(submittedAt && { submittedAt }), attempts }, records };
}

function unownedRecords(items: readonly DownloadItem[], ownedItems: readonly OwnedItem[]): FileRecord[] {
  const owned = new Set(ownedItems.map(({ item }) => item));
  return items
    .filter((item) => item.type !== 'folder' && !owned.has(item))
    .map(({ path, type, fault }) =>
      type === 'clutter' || (!fault && NOT_A_SUBMISSION.test(path))
        ? { path, fate: 'ignored', reason: 'not a submission' }
        : { path, fate: 'unmatched', reason: fault ?? "is not named as a student's submission" },
    );
}

function lookalikeWarnings(ids: readonly string[]): string[] {
  return [...groupBy(ids, (id) => id.toLowerCase()).values()]
    .filter((alike) => alike.length > 1)
    .map((alike) => `The ids ${alike.join(' and ')} differ only in case. If they are one student's, remove one.`);
}
