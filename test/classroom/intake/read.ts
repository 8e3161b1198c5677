import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type IntakeOptions, readIntake } from '../../../judge/classroom/intake/intake.ts';
import { languagesOf } from '../../../judge/languages/registry.ts';
import { type Files, folderOf } from '../../support/folder.ts';
import { inEnglish } from '../../support/words.ts';

export const CODE = 'console.log(1);\n';
export const TWO = {
  problems: [
    { id: '9663', title: 'N-Queen' },
    { id: '1799', title: 'Bishop' },
  ],
};

/** Reads a zip, a folder of these files, or a path. `entries` has each student's entry or state, by problem. */
export async function read(input: Buffer | Files | string, options: Partial<IntakeOptions> = {}) {
  const place = (files: Buffer | Files) =>
    Buffer.isBuffer(files) ? join(folderOf({ 'hw.zip': files }), 'hw.zip') : folderOf(files);
  const problems = options.problems ?? [{ id: 'sum', title: 'Sum' }];
  const intake = await readIntake(typeof input === 'string' ? input : place(input), {
    problems,
    kinds: languagesOf({ languages: {} }),
    entryOf: () => undefined,
    signal: new AbortController().signal,
    ...options,
  });
  onTestFinished(intake.close);
  const attemptOf = (id: string, problem = 'sum') =>
    intake.submissions.find((one) => one.id === id)?.attempts.get(problem);
  const sourceOf = (id: string, problem?: string) => {
    const attempt = attemptOf(id, problem);
    return attempt?.state === 'found' ? attempt.readSource() : undefined;
  };
  const messageOf = (id: string, problem?: string) => {
    const attempt = attemptOf(id, problem);
    return attempt?.state === 'found' ? undefined : inEnglish(attempt?.message);
  };
  const entryOf = (id: string, problem: string) =>
    sourceOf(id, problem)?.entry ?? attemptOf(id, problem)?.state ?? 'absent';
  const entries = Object.fromEntries(
    intake.submissions.map(({ id }) => [id, problems.map((problem) => entryOf(id, problem.id)).join(' ')]),
  );
  const unmatched = intake.files.filter(({ fate }) => fate === 'unmatched').map(({ path }) => path);
  return { ...intake, warnings: inEnglish(intake.warnings), entries, unmatched, attemptOf, sourceOf, messageOf };
}

export function codeAt(...paths: string[]) {
  return Object.fromEntries(paths.map((path) => [path, CODE]));
}
