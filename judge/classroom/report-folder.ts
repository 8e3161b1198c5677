import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { bytesOf, contentOfFile } from '../files/content.ts';
import type { Author, OutputFolder } from '../files/output-folder.ts';
import { statOf } from '../files/paths.ts';
import { decodeText, readOptional } from '../files/text.ts';

export const WRITTEN_RECORD = '.judge-written.json';
/** A file that is in a report's way, and may hold someone's edits, is moved to this folder. */
export const KEPT = 'judge-kept';
export const ASSIGNMENT_RECORD = 'assignment.json';
export const GRADES = 'grades.csv';
export const FILLED_GRADEBOOK = 'gradebook.csv';
export const FEEDBACK_ZIP = 'feedback.zip';

/** A run of fewer problems keeps the earlier report's files under these names. */
export const FULL_PREFIX = 'full-';

const START_BYTES = 1024;
/** How each of the judge's files starts. A folder from version 0.1.0, or a copy without hidden files, has no record. */
const STARTS: Readonly<Record<string, RegExp>> = {
  'report.json': /^\{\s*"format": ?\d+,/,
  'report.md': /^# (Judge|Class) report/,
  'report.html': /^<!doctype html>.{0,200}content="default-src 'none'; base-uri 'none'; form-action 'none'/,
  'report.csv': /^(student,student_name,)?problem,solution,language,verdict,/,
  'junit.xml': /<testsuites name="judge"/,
  // An autograder's script often writes a result of its own first, in case the judge never ends.
  'results.json': /^\{\s*"(score|output)":/,
  'changes.md': /^# (What moved|Check)\n\n\*\*/,
  [GRADES]: /^id.name.status.late./,
};

/** The folder that reports go to, whichever command writes them. */
export function reportFolder(path: string): OutputFolder {
  return { path, record: join(path, WRITTEN_RECORD), recognise: (name) => recognise(path, name) };
}

/** The paths that a report may have had in an earlier run. */
export function reportPathsIn(folder: string): string[] {
  const pages = statOf(join(folder, 'feedback'))?.isDirectory() ? readdirSync(join(folder, 'feedback')) : [];
  const names = Object.keys(STARTS).flatMap((name) => [name, FULL_PREFIX + name]);
  return [...names, FILLED_GRADEBOOK, FEEDBACK_ZIP, ...pages.map((name) => `feedback/${name}`)];
}

export function isFeedback(path: string): boolean {
  return path === FEEDBACK_ZIP || path.startsWith('feedback/');
}

function recognise(folder: string, name: string): Author {
  // An empty file holds nobody's work. A shell leaves one for `> report.json`.
  if (statOf(join(folder, name))?.size === 0) return 'judge';
  if (name === ASSIGNMENT_RECORD) return isGraded(folder) ? 'judge' : 'user';
  return looksLikeOurs(folder, name) ? 'unknown' : 'user';
}

function looksLikeOurs(folder: string, name: string): boolean {
  const path = join(folder, name);
  if (name === FEEDBACK_ZIP) return readOptional(path)?.endsWith('judge feedback') === true;
  if (isFeedback(name))
    return readOptional(path)?.includes(`<!-- judge feedback: ${basename(name).normalize()} -->`) === true;
  // A gradebook has the course site's form, and a spreadsheet may have saved either sheet in a form of its own.
  if (name === FILLED_GRADEBOOK) return isGraded(folder) && existsSync(join(folder, GRADES));
  if (name === GRADES && /"grades":/.test(readOptional(join(folder, ASSIGNMENT_RECORD)) ?? '')) return true;
  const start = STARTS[name.startsWith(FULL_PREFIX) ? name.slice(FULL_PREFIX.length) : name];
  return start?.test(decodeText(bytesOf(contentOfFile(path), 0, START_BYTES))) === true;
}

function isGraded(folder: string): boolean {
  return /^\{"input":.*"problems":.*"students":/.test(readOptional(join(folder, ASSIGNMENT_RECORD)) ?? '');
}
