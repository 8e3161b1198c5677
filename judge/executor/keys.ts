// A key is a hash of all that a result depends on. A stored result is reused only while its key is the same.
// Each key lists the fields to leave out, so a new field of a problem, a case, a source or a job is hashed by default.
// A field that is undefined changes no key.
import { basename } from 'node:path';
import { bytesOf } from '../files/content.ts';
import { canonicalKeyOf } from '../files/hash.ts';
import { messageOf } from '../model/diagnostic.ts';
import {
  type Case,
  type CheckerProgram,
  isGenerated,
  type Limits,
  type Problem,
  type ProblemProgram,
  type Solution,
  type Source,
} from '../model/problem.ts';
import type { CaseResult } from '../model/report/report.ts';
import { worthOf } from '../model/score.ts';
import type { Settings } from '../model/settings.ts';
import type { BuildJob, RunJob } from './executor.ts';

/** The settings, with a key of the content of the files that a language's entry names. */
export interface SettingsWithFiles {
  readonly settings: Settings;
  filesKeyOf(language: string): string;
}

interface ShardRules {
  readonly settings: Settings;
  readonly cases?: readonly string[];
  readonly allCases?: boolean;
}

type CreditedVerdict = Pick<CaseResult, 'verdict' | 'credit'>;

const DESCRIPTION = ['title', 'url', 'statement', 'expect', 'expectedScores', 'starter', 'forbid', 'leftOut'] as const;
const CASE_MAKERS = ['referenceProgram', 'generators', 'validators'] as const;

const problemKeys = new WeakMap<Problem, string>();

/** For the cache. `toolchain` is the executor's key for the source's language. */
export function buildKeyOf(toolchain: string, job: BuildJob): string {
  return canonicalKeyOf([toolchain, job]);
}

/** For the cache, which keeps a program's runs together. */
export function programKeyOf(toolchain: string, programHash: string): string {
  return canonicalKeyOf([toolchain, programHash]);
}

/** For the cache, among one program's runs. The time limit decides only when a run is stopped, so it is omitted. */
export function runKeyOf(job: RunJob, interactorProgramKey?: string): string {
  const interactor = job.interactor && { ...job.interactor, program: interactorProgramKey };
  return canonicalKeyOf({
    ...omit(job, ['program', 'alone', 'fresh']),
    limits: omit(job.limits, ['cpuMs']),
    interactor,
  });
}

/** For a class's stored outcomes: one student's source, as it is built and limited. */
export function submissionKeyOf(
  setup: SettingsWithFiles,
  student: string | undefined,
  source: Source,
  limits: Limits,
): string {
  // The limits already hold the allowances and the time scale, and the source holds its libraries.
  const rules = omit(setup.settings, ['jobs', 'timeScale', 'allowances', 'libraries', 'languages']);
  const parts = [student, source, limits, rules, languageWithFilesOf(setup, source.language)];
  // Earned points outlast an upgrade, but not those from when a helper was called in place of a method of `Solution`.
  const entry = source.callee?.kind === 'function' && source.files[source.entry];
  return canonicalKeyOf(entry && bytesOf(entry).includes('class Solution') ? [...parts, 'method first'] : parts);
}

/** For one run of a class: equal for the hand-ins that are built and judged alike. */
export function identicalKeyOf({ id }: Problem, source: Source): string {
  return canonicalKeyOf([id, source]);
}

/** For a class's stored outcomes: gives the key of each case, with all that judges it. */
export function caseKeysFor(setup: SettingsWithFiles, problem: Problem): (testCase: Case) => string {
  const languages = judgingLanguagesOf(problem).map((language) => languageWithFilesOf(setup, language));
  const judging = canonicalKeyOf([judgingPartOf(problem), languages]);
  // Earned points outlast an upgrade, but not those from when a slip satisfied `throws`.
  const rulesOf = ({ answer }: Case): string[] =>
    problem.callee && bytesOf(answer).includes('throws {') ? ['no slips'] : [];
  // Nor do those from when prompts were guessed from their wording.
  const prompts = problem.ignorePrompts ? ['observed prompts'] : [];
  return (testCase) => canonicalKeyOf([judging, dataOf(testCase), ...rulesOf(testCase), ...prompts]);
}

/**
 * The worth that a case must keep for this outcome to hold, if there is one. A Kattis score is in points, so its
 * credit depends on the worth, and a case that is worth nothing passes whatever the score.
 */
export function worthBehind(problem: Problem, testCase: Case, outcome: CreditedVerdict): number | undefined {
  const isInPoints = programsIn(judgingPartOf(problem)).some((one) => (one as CheckerProgram).protocol === 'kattis');
  if (!isInPoints) return undefined;
  const worth = worthOf(problem, testCase);
  return outcome.credit !== undefined || (worth === 0 && outcome.verdict === 'AC') ? worth : undefined;
}

/** What of a problem bears on the outcome of a case that is already made, under limits that are already known. */
export function judgingPartOf(problem: Problem): object {
  return omit(problem, [...DESCRIPTION, ...CASE_MAKERS, 'reference', 'cases', 'suites', 'groups', 'limits']);
}

/** What of a case bears on its outcome. */
export function dataOf(testCase: Case): object {
  return omit(testCase, ['name', 'group', 'sample', 'hint']);
}

/** The languages of the programs that judge a problem's cases. */
export function judgingLanguagesOf(problem: Problem): string[] {
  return programsIn(judgingPartOf(problem)).flatMap(({ readSource }) => {
    try {
      return readSource().language;
    } catch {
      // A program that cannot be read makes its cases JEs, which are never stored.
      return [];
    }
  });
}

/** For `check` and `--watch`: all in a workspace that a solution's result depends on. */
export function resultKeyOf(settings: Settings, problem: Problem | undefined, solution: Solution): string {
  return canonicalKeyOf([
    omit(settings, ['jobs', 'newSolution']),
    problem && problemKeyOf(problem),
    omit(solution, ['path']),
  ]);
}

/** For `check`, to follow a renamed solution: its code alone, under whatever names. */
export function codeKeyOf({ language, readSource }: Solution): string {
  const hashes = (): string[] => Object.values(readSource().files).map(({ hash }) => hash);
  return canonicalKeyOf([language, (): string[] => hashes().sort()]);
}

/** For shards, which may differ in the number of jobs, the time scale and where their files lie. */
export function shardKeyOf(version: string, work: unknown, rules: ShardRules): string {
  const { settings, cases = [], allCases = false } = rules;
  const languages = Object.entries(settings.languages).map(([id, entry]) => {
    return [id, [entry.extensions, languageKeyOf(settings, id)]];
  });
  const shared = { ...omit(settings, ['jobs', 'timeScale']), languages: Object.fromEntries(languages) };
  return canonicalKeyOf([version, work, shared, cases.toSorted(), allCases]);
}

/** For the queue, and within other keys: equal where two judge.yaml files build and run a language alike. */
export function languageKeyOf({ languages }: Settings, language: string): string {
  const entry = languages[language] ?? {};
  // These are absolute by now, and the folders that lead to them change when a workspace moves.
  const command = entry.command && basename(entry.command);
  const readable = entry.readable?.map((path) => basename(path));
  const junit = entry.junit && basename(entry.junit);
  return canonicalKeyOf({ env: {}, ...omit(entry, ['extensions', 'echo']), command, readable, junit });
}

function languageWithFilesOf({ settings, filesKeyOf }: SettingsWithFiles, language: string): string[] {
  return [languageKeyOf(settings, language), filesKeyOf(language)];
}

function problemKeyOf(problem: Problem): string {
  const key = problemKeys.get(problem) ?? keyOrFault(problem);
  problemKeys.set(problem, key);
  return key;
}

function keyOrFault(problem: Problem): string {
  try {
    // Only a case that is generated, or that has no typed answer, depends on the programs that make cases.
    // With `ignorePrompts`, typed answers lose the reference's prompts.
    return canonicalKeyOf(
      omit(
        { ...problem, suites: problem.suites?.map((suite) => omit(suite, ['place'])) },
        problem.ignorePrompts ||
          problem.suites ||
          problem.cases.some((listed) => isGenerated(listed) || listed.needsAnswer)
          ? DESCRIPTION
          : [...DESCRIPTION, ...CASE_MAKERS],
      ),
    );
  } catch (error) {
    // Data that cannot be read gets its verdict when it is judged.
    return messageOf(error);
  }
}

function programsIn(value: unknown): ProblemProgram[] {
  if (typeof value !== 'object' || value === null) return [];
  return 'readSource' in value ? [value as ProblemProgram] : Object.values(value).flatMap(programsIn);
}

function omit<Whole extends object>(whole: Whole, names: readonly (keyof Whole)[]): object {
  return Object.fromEntries(Object.entries(whole).filter(([name]) => !names.includes(name as keyof Whole)));
}
