import { setImmediate } from 'node:timers/promises';
import type { FileRecord } from '../../model/class/class.ts';
import { InputError } from '../../model/diagnostic.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Problem } from '../../model/problem.ts';
import { compareText } from '../../model/report/result.ts';
import type { SourceKind } from '../../model/settings.ts';
import type { StudentPolicy } from '../policy-schema.ts';
import { matchFiles } from './attempts.ts';
import { listDownload, withoutOuterZip } from './download.ts';
import type { Item } from './items.ts';
import type { Claim, Context } from './layouts/layout.ts';
import { patternLayout } from './layouts/pattern.ts';
import { openNestedZips } from './nested-zips.ts';
import { findOwners } from './owners.ts';
import { problemNamer } from './problem-names.ts';
import { createStore, type Store } from './store.ts';
import { studentFiles } from './student-files.ts';
import type { Intake, Owner, Submission, Teams } from './submission.ts';

export interface IntakeOptions {
  readonly problems: readonly Pick<Problem, 'id' | 'title'>[];
  readonly kinds: readonly SourceKind[];
  readonly pattern?: string;
  /** The policy's `entry`. `ids` are all the download's. */
  entryOf(student: string, problem: string, ids?: readonly string[]): string | undefined;
  decisionOf?(student: string, ids?: readonly string[]): StudentPolicy | undefined;
  /** Asked of a Moodle download, whose names alone do not tell teams from students. */
  teamsOf?(owners: readonly Owner[]): Teams | undefined;
  /** Absolute paths that may lie in the input folder and are no part of it. */
  readonly skip?: readonly string[];
  readonly signal: AbortSignal;
}

const TO_JUDGE_IT = 'To judge it, name it as an entry in the policy.';
const PAPERWORK = /(^|\/)(readme[^/]*|index\.html?|[^/]*\.(csv|tsv|xlsx?|ya?ml|json))$/i;

/** Finds each student's solutions in a zip or folder, whose path is absolute. */
export async function readIntake(input: string, options: IntakeOptions): Promise<Intake> {
  const downloadStore = createStore(options.signal);
  const store = createStore(options.signal);
  try {
    const pattern = options.pattern === undefined ? undefined : patternLayout(options.pattern);
    const listed = await listDownload(input, options.skip ?? [], downloadStore);
    const context: Context = { kinds: options.kinds, problemsIn: problemNamer(options.problems), warnings: [] };
    const items = await withoutOuterZip(listed, { ...context, input, pattern }, downloadStore);
    const { layout, claims } = findOwners(items, { ...context, input, pattern });
    if (claims.length === 0) {
      throw new InputError({ file: input, message: 'It holds no folder, zip or source file of any student.' });
    }
    const shared = layout.name === 'moodle' ? shareWithinTeams(claims, options) : claims;
    const owners = groupBy(shared, ({ student }) => student.id.normalize().trim());
    const ids = [...owners.keys()];
    const submissions: Submission[] = [];
    const records = [unownedRecords(items, claims)];
    for (const [id, own] of [...owners].sort(([a], [b]) => compareText(a, b))) {
      const read = await readSubmission(id, own, { ...options, ids, context, store, isIdKnown: layout.isIdKnown });
      submissions.push(read.submission);
      records.push(read.records);
      // Lets Ctrl-C be heard.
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
function shareWithinTeams(claims: readonly Claim[], { teamsOf }: IntakeOptions): readonly Claim[] {
  const teams = teamsOf?.([...new Map(claims.map(({ student }) => [student.id, student])).values()]);
  return claims.flatMap((claim) => teams?.get(claim.student.id)?.map((student) => ({ ...claim, student })) ?? claim);
}

interface Reading extends IntakeOptions {
  /** All the download's. */
  readonly ids: readonly string[];
  readonly context: Context;
  readonly store: Store;
  readonly isIdKnown: boolean;
}

async function readSubmission(
  id: string,
  own: readonly Claim[],
  options: Reading,
): Promise<{ submission: Submission; records: FileRecord[] }> {
  const { ids, context, store, isIdKnown } = options;
  const entries = new Map(options.problems.map((problem) => [problem.id, options.entryOf(id, problem.id, ids)]));
  const name = own.find(({ student }) => student.name)?.student.name?.normalize();
  const late = own.some(({ student, ignored }) => student.late && !ignored);
  const claims = await openNestedZips(
    own.filter(({ item }) => item.type !== 'folder'),
    store,
  );
  const files = studentFiles(claims, [...(isIdKnown ? [id] : []), ...(name ? [name] : [])], context);
  const { attempts, records } = matchFiles({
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
  return { submission: { id, name, late, attempts }, records };
}

function unownedRecords(items: readonly Item[], claims: readonly Claim[]): FileRecord[] {
  const owned = new Set(claims.map(({ item }) => item));
  return items
    .filter((item) => item.type !== 'folder' && !owned.has(item))
    .map(({ path, type, fault }) =>
      type === 'clutter' || (!fault && PAPERWORK.test(path))
        ? { path, fate: 'ignored', reason: 'not a submission' }
        : { path, fate: 'unmatched', reason: fault ?? "is not named as a student's submission" },
    );
}

function lookalikeWarnings(ids: readonly string[]): string[] {
  return [...groupBy(ids, (id) => id.toLowerCase()).values()]
    .filter((alike) => alike.length > 1)
    .map((alike) => `The ids ${alike.join(' and ')} differ only in case. If they are one student's, remove one.`);
}
