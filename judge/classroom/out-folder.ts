import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as z from 'zod';
import { contentOf } from '../files/content.ts';
import { keyOf } from '../files/hash.ts';
import { writeOutput } from '../files/output-folder.ts';
import { isSameFile, statOf } from '../files/paths.ts';
import { writeAtomically } from '../files/write.ts';
import { type Rules, rulesSchema, type Student, studentSchema } from '../model/class/class.ts';
import { STATUSES } from '../model/class/status.ts';
import { InputError } from '../model/diagnostic.ts';
import type { NamedFile } from './course-files.ts';
import { isOutcomeLog, OUTCOME_LOG } from './hidden-data.ts';
import {
  FEEDBACK_ZIP,
  FILLED_GRADEBOOK,
  GRADES,
  KEPT,
  ASSIGNMENT_RECORD as RECORD,
  reportFolder,
  WRITTEN_RECORD,
} from './report-folder.ts';

export const DEFAULT_MARKS = 'marks.csv';
const NAME_CHARACTERS = 60;
const OURS = [
  RECORD,
  OUTCOME_LOG,
  'report.*',
  'junit.xml',
  'results.json',
  GRADES,
  FILLED_GRADEBOOK,
  'feedback/',
  FEEDBACK_ZIP,
  WRITTEN_RECORD,
  `${KEPT}/`,
  DEFAULT_MARKS,
];

const recordSchema = z.object({
  input: z.string(),
  problems: z.array(z.string()),
  students: z.array(z.string()),
  grades: z.array(z.object({ id: z.string(), status: z.enum(STATUSES), total: z.number().nullable() })).optional(),
  rules: rulesSchema.optional(),
  filled: z.record(z.string(), z.record(z.string(), z.array(z.number()))).optional(),
  /** A key for each comment that the judge has written into Moodle's worksheet. */
  comments: z.array(z.string()).optional(),
});

/** The assignment that an output folder belongs to. After a complete run, the record also has the grades. */
export type AssignmentRecord = z.infer<typeof recordSchema>;
export type Grade = Pick<Student, 'id' | 'status' | 'total'>;

export function defaultFolderName(input: string, problems: readonly string[]): string {
  const stem = withoutCopyMark(basename(input)).replace(/\.(zip|tgz|tar(\.gz)?)$/i, '');
  const name = [stem, ...problems.toSorted()].join('-').normalize();
  const characters = [...name.replace(/[^\p{L}\p{N}_]+/gu, '-').replace(/^-|-$/g, '')];
  // Long names often differ only at their ends, so a name that is cut gets a hash.
  const tail = characters.length > NAME_CHARACTERS ? `-${keyOf(name).slice(0, 6)}` : '';
  return characters.slice(0, NAME_CHARACTERS).join('') + tail;
}

/** The stored outcomes are added to their file, so that file must not be a user's own. */
export function refuseForeignLog(folder: string): void {
  const file = join(folder, OUTCOME_LOG);
  if (!statOf(file)?.size || readRecord(folder) || isOutcomeLog(file)) return;
  throw new InputError({
    file,
    message: 'The judge needs this name. Move your file, or name another folder with --out.',
  });
}

/** Returns the grades that the folder holds. Throws if the folder belongs to another assignment. */
export function earlierGrades(folder: string, shownAs: string, now: AssignmentRecord): Grade[] | undefined {
  const earlier = readRecord(folder);
  const difference = earlier && differenceOf(earlier, now);
  if (!difference) return earlier?.grades;
  const fix = `Name another folder with --out or, if it is this one after all, delete its ${RECORD}.`;
  throw new InputError(`${shownAs} holds another assignment: ${difference}. ${fix}`);
}

/** Returns the rules behind the grades that the folder holds. */
export function earlierRules(folder: string): Rules | undefined {
  const record = readRecord(folder);
  return record?.grades && (record.rules ?? inferRules(folder));
}

/** A record need not list its rules. The report beside it still shows what a policy did. */
function inferRules(folder: string): Rules {
  const students = reportedStudents(folder);
  const hasDecisions = students.some(({ reason, marks }) => reason || marks.some(({ overridden }) => overridden));
  return {
    ...(students.some(({ penalty }) => penalty > 0) && { latePenalty: '' }),
    ...(hasDecisions && { students: '' }),
  };
}

/** Returns the students of the folder's report, or none if it cannot be read. */
export function reportedStudents(folder: string): Student[] {
  try {
    return z.array(studentSchema).parse(JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8')).students);
  } catch {
    return [];
  }
}

export function writeRecord(folder: string, record: AssignmentRecord): void {
  keepOutOfGit(folder);
  const files = new Map([[RECORD, contentOf(`${JSON.stringify(record)}\n`)]]);
  writeOutput(reportFolder(folder), { files, refuses: ['user'], keepsAt: (path) => join(folder, KEPT, path) });
}

/** A shard's reports must not replace the reports of a whole class. */
export function refuseWholeClass(folder: string, shownAs: string): void {
  if (!readRecord(folder)?.grades) return;
  throw new InputError(`${shownAs} holds the grades of a whole class. Give each shard a folder of its own with --out.`);
}

export function refuseOverwriting(folder: string, sheets: readonly (NamedFile | undefined)[]): void {
  const written = [FILLED_GRADEBOOK, GRADES, 'report.csv'].map((name) => join(folder, name));
  const sheet = sheets.find((file) => written.some((to) => file && isSameFile(file.path, to)));
  if (sheet) throw new InputError(`${sheet.shownAs} would be written over. Name another folder with --out.`);
}

export function readRecord(folder: string): AssignmentRecord | undefined {
  try {
    return recordSchema.parse(JSON.parse(readFileSync(join(folder, RECORD), 'utf8')));
  } catch {
    return undefined;
  }
}

function differenceOf(earlier: AssignmentRecord, now: AssignmentRecord): string | undefined {
  const [was, is] = [earlier, now].map(({ problems }) => problems.toSorted().join(', '));
  if (was !== is) return `the problems ${was}`;
  if (withoutCopyMark(earlier.input) !== withoutCopyMark(now.input)) return `the download ${earlier.input}`;
  // A course site gives all its downloads the same name, so the students are compared too.
  const known = new Set(earlier.students);
  return known.size === 0 || now.students.some((id) => known.has(id)) ? undefined : 'other students';
}

/** A browser saves a second download as "submissions (1).zip", and Blackboard names each by its time. */
function withoutCopyMark(path: string): string {
  return path.replace(/(_\d{4}(-\d\d){5})?( ?\(\d+\))?(?=(\.(zip|tgz|tar(\.gz)?))?$)/i, '').normalize();
}

/** Writes a .gitignore. If the folder also holds the user's own files, it lists only the judge's files. */
export function keepOutOfGit(folder: string): void {
  const path = join(folder, '.gitignore');
  // Latin-1 keeps every byte of a user's own file.
  const text = existsSync(path) ? readFileSync(path, 'latin1') : '';
  const lines = text.split(/\r?\n/);
  if (lines.includes('*')) return;
  const wanted = readdirSync(folder).length === 0 ? ['*'] : OURS.map((name) => `/${name}`);
  const missing = wanted.filter((line) => !lines.includes(line));
  if (missing.length > 0)
    writeAtomically(path, Buffer.from(`${text}${lines.at(-1) ? '\n' : ''}${missing.join('\n')}\n`, 'latin1'));
}
