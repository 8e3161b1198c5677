import { statSync } from 'node:fs';
import type { NamedFile } from '../../../classroom/course-files.ts';
import { resolveFrom } from '../../../classroom/policy/typed-path.ts';
import type { Weights } from '../../../classroom/policy/weights.ts';
import { type Diagnostic, InputError } from '../../../model/diagnostic.ts';
import { didYouMean } from '../../../model/suggest.ts';
import type { OpenedWorkspace } from '../../../workspace/workspace.ts';
import { readYamlFile, sortDiagnostics, type YamlFile } from '../../../workspace/yaml/file.ts';
import { type KeyPath, quoted } from '../../../workspace/yaml/schema-errors.ts';
import { resolveTypedPath } from '../../locate.ts';
import { type AssignmentKeys, assignmentFileSchema } from './assignment-schema.ts';
import { FLAG_KEYS } from './flag-keys.ts';
import type { GradeFlags } from './options.ts';

export interface AssignmentFile extends NamedFile {
  readonly yaml: YamlFile<AssignmentKeys>;
  readonly keys: AssignmentKeys;
  /** The flags that the file's keys stand for. Their paths are absolute. */
  readonly flags: GradeFlags;
  readonly weights: Weights;
}

/** Whether a command's argument names an assignment file, and not a download or a problem. */
export function isAssignmentFile(typed: string, workspace: OpenedWorkspace): boolean {
  if (!/\.ya?ml$/i.test(typed)) return false;
  return !statSync(resolveTypedPath(typed, workspace), { throwIfNoEntry: false })?.isDirectory();
}

/** Reads what students are told of an assignment. The download and the sheets need not exist yet. */
export function readAssignmentProblems(typed: string, workspace: OpenedWorkspace): readonly string[] {
  const { flags, yaml } = readAssignmentFile(typed, workspace);
  const problems = flags.problem ?? (workspace.problemIds.length === 1 ? workspace.problemIds : []);
  if (problems.length === 0) throw new InputError(yaml.diagnosticAt([], askForProblems(workspace)));
  return problems;
}

export function askForProblems({ problemIds }: OpenedWorkspace): string {
  return `List the assignment's problems under "problems". There are: ${problemIds.join(', ') || 'none'}.`;
}

export function readAssignmentFile(typed: string, workspace: OpenedWorkspace): AssignmentFile {
  const file = { path: resolveTypedPath(typed, workspace), shownAs: typed };
  const yaml = readYamlFile(file.path, typed, assignmentFileSchema);
  const diagnostics = [...yaml.diagnostics, ...checkProblems(yaml, workspace), ...checkConflicts(yaml)];
  const keys = yaml.value;
  if (!keys || diagnostics.length > 0) throw new InputError(sortDiagnostics(diagnostics));
  const { problems = [] } = keys;
  // An object lists keys such as 9663 and 1799 by their value, so the order is taken from the file.
  const ids = Array.isArray(problems) ? problems : yaml.keysAt(['problems']);
  const weighted = Array.isArray(problems) ? [] : Object.entries(problems);
  return {
    ...file,
    yaml,
    keys,
    flags: { ...readFlags(file, keys), ...(ids.length > 0 && { problem: ids }) },
    weights: new Map(weighted.map(([id, points]) => [id.normalize(), points])),
  };
}

/** Adds the file's flags to the typed ones. A typed flag outranks its key, and any key that it conflicts with. */
export function mergeFlags(typed: GradeFlags, written: GradeFlags): GradeFlags {
  const given = FLAG_KEYS.filter(({ name, unset }) => ![undefined, unset].includes(Reflect.get(typed, name)));
  const kept = FLAG_KEYS.filter(
    ({ name, conflicts }) =>
      name in written &&
      !given.some((other) => other.name === name || other.conflicts.includes(name) || conflicts.includes(other.name)),
  );
  return { ...typed, ...Object.fromEntries(kept.map(({ name }) => [name, Reflect.get(written, name)])) };
}

function readFlags(file: NamedFile, keys: AssignmentKeys): GradeFlags {
  const locate = (path: string | string[]): string | string[] =>
    Array.isArray(path) ? path.flatMap(locate) : resolveFrom(file, path).path;
  return Object.fromEntries(
    FLAG_KEYS.flatMap(({ key, name, isPath }) => {
      const value = Reflect.get(keys, key);
      return value === undefined ? [] : [[name, isPath ? locate(value) : value]];
    }),
  );
}

function checkProblems(yaml: YamlFile<unknown>, { problemIds }: OpenedWorkspace): Diagnostic[] {
  const known = new Set(problemIds.map((id) => id.normalize()));
  const check = (path: KeyPath, id: string | undefined): Diagnostic[] => {
    if (id === undefined || known.has(id.trim().normalize())) return [];
    const fix = didYouMean(id, problemIds, ` There are: ${problemIds.join(', ') || 'none'}.`);
    return [yaml.diagnosticAt(path, `There is no problem ${quoted(id)}.${fix}`)];
  };
  return ['problems', 'problem'].flatMap((key) => [
    ...[[key], ...yaml.itemsAt([key])].flatMap((path) => check(path, yaml.textAt(path))),
    ...yaml.keysAt([key]).flatMap((id) => check([key, id], id)),
  ]);
}

function checkConflicts(yaml: YamlFile<unknown>): Diagnostic[] {
  const given = [...FLAG_KEYS, { key: 'problems', name: 'problem', conflicts: [] }].filter(({ key }) =>
    yaml.has([key]),
  );
  return given.flatMap(({ key, name, conflicts }, index) =>
    given
      .filter(
        (other, otherIndex) =>
          conflicts.some((one) => one === other.name) || (other.name === name && otherIndex < index),
      )
      .map((other) => yaml.diagnosticAt([key], `"${key}" cannot be given with "${other.key}". Remove one.`)),
  );
}
