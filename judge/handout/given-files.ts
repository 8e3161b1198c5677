// Refuses a starter or provided file that would give the answer away.

import { join } from 'node:path';
import { contentOfFile } from '../files/content.ts';
import { isWithin, realPathOf } from '../files/paths.ts';
import { InputError } from '../model/diagnostic.ts';
import type { Files, Problem } from '../model/problem.ts';
import { problemSchema } from '../workspace/config/problem-schema.ts';
import { giveawayFinder, isCopy, listPrograms } from '../workspace/giveaways.ts';
import { findPath } from '../workspace/paths.ts';
import type { OpenedWorkspace } from '../workspace/workspace.ts';
import { readYamlFile } from '../workspace/yaml/file.ts';
import { quoted } from '../workspace/yaml/schema-errors.ts';
import { pathsAt, type SecretTest } from './secrets.ts';

/** `problem` still has its hidden cases. */
export function checkGivenFiles(workspace: OpenedWorkspace, problem: Problem, isSecret: SecretTest): void {
  const { root } = workspace;
  const { id, starter = {}, provided = {} } = problem;
  const given = [...Object.values(starter), ...Object.values(provided)];
  if (given.length === 0) return;
  const base = join(root, 'problems');
  const name = workspace.specFiles.get(id.normalize())?.[0] ?? '';
  const file = readYamlFile(join(base, name), `problems/${name}`, problemSchema);
  const ownFolder = realPathOf(findPath(join(root, 'solutions'), id) ?? '\0');
  const findGiveaway = giveawayFinder(workspace, problem, given);

  const faults = ['starter', 'provide'].flatMap((owner) =>
    pathsAt(file, [owner]).flatMap(({ key, typed }) => {
      const path = findPath(base, typed) ?? typed;
      // The problem's own folder also holds its wrong solutions and shared files, so there the text decides.
      const isOwn = ownFolder !== undefined && isWithin(realPathOf(path) ?? path, ownFolder);
      const lying =
        !isOwn && isSecret(path) && 'a solution or a generator. If students may have it, copy it below problems/.';
      const what = findGiveaway(contentOfFile(path)) ?? lying;
      return what
        ? file.diagnosticAt(key, `Nothing was written, because ${quoted(typed)} would give away ${what}`)
        : [];
    }),
  );
  if (faults.length > 0) throw new InputError(faults);
}

/** Refuses a copy of a solution among the files that come along unnamed: a library's, or those that a checker imports. */
export function checkCopiedFiles(workspace: OpenedWorkspace, problem: Problem, files: Files): void {
  const entries = Object.entries(files);
  if (entries.length === 0) return;
  for (const { description, contents, language } of listPrograms(workspace, problem, Object.values(files))) {
    const [file] = entries.find(([, content]) => contents.some((one) => isCopy(one, content, language))) ?? [];
    if (file)
      throw new InputError({ file, message: `Nothing was written, because this file would give away ${description}` });
  }
}
