import { accessSync, constants, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { contentOf } from '../../files/content.ts';
import { statOf } from '../../files/paths.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Callee, Files, Problem } from '../../model/problem.ts';
import { didYouMean } from '../../model/suggest.ts';
import { formatBytes, MB } from '../../model/units.ts';
import { findPath, suggestPath } from '../paths.ts';
import type { YamlFile } from '../yaml/file.ts';
import { type KeyPath, quoted } from '../yaml/schema-errors.ts';
import { programOf, type WorkspaceLayout } from './problem-programs.ts';
import type { ProblemSpec } from './problem-schema.ts';

type AssignmentParts = Pick<Problem, 'callee' | 'drivers' | 'provided' | 'starter' | 'ignorePrompts' | 'forbid'>;

const LEETCODE_HOST = /(^|\.)leetcode(\.com|\.cn|-cn\.com)$/;
const MAX_FILE_BYTES = 16 * MB;
/** No problem can have both keys of a pair. */
const CONFLICTS = [
  ['function', 'class'],
  ['function', 'interactor'],
  ['class', 'interactor'],
  ['ignorePrompts', 'interactor'],
] as const;

/** Checks the keys that make a problem an assignment: its function or class, its drivers and its files. */
export function checkAssignmentKeys(file: YamlFile<ProblemSpec>, layout: WorkspaceLayout): Diagnostic[] {
  const conflicts = CONFLICTS.filter(([a, b]) => file.has([a]) && file.has([b])).map(([a, b]) =>
    file.diagnosticAt([b], `A problem cannot have both "${a}" and "${b}". Remove one.`),
  );
  if (file.value?.ignorePrompts && file.value.checker?.kind === 'program') {
    conflicts.push(
      file.diagnosticAt(['ignorePrompts'], 'A checker program reads the output as it is. Remove this key.'),
    );
  }
  const base = join(layout.root, 'problems');
  return [
    ...conflicts,
    ...checkCallKeys(file),
    ...checkDrivers(file, layout),
    ...checkFiles(file, 'provide', base),
    ...checkFiles(file, 'starter', base),
  ];
}

/** A key that the problem does not use is left out, so that it changes no stored key. */
export function readAssignmentKeys(spec: ProblemSpec, layout: WorkspaceLayout): AssignmentParts {
  const read = (paths: readonly string[]): Files =>
    Object.fromEntries(
      paths.map((typed) => {
        const path = findPath(join(layout.root, 'problems'), typed) ?? typed;
        return [basename(path).normalize(), contentOf(readFileSync(path))];
      }),
    );
  const drivers = Object.entries(spec.driver ?? {}).map(([id, program]) => [id, programOf({ program }, layout)]);
  const callee = calleeOf(spec);
  return {
    ...(callee && { callee }),
    ...(drivers.length > 0 && { drivers: Object.fromEntries(drivers) }),
    ...(spec.provide && { provided: read(spec.provide) }),
    ...(spec.starter && { starter: read(spec.starter) }),
    ...(spec.ignorePrompts && { ignorePrompts: true }),
    ...(spec.forbid && { forbid: spec.forbid }),
  };
}

function calleeOf(spec: ProblemSpec): Callee | undefined {
  const { types, inPlace, url } = spec;
  const name = spec.function ?? spec.class;
  if (!name) return undefined;
  return {
    kind: spec.function ? 'function' : 'class',
    name,
    ...(types && { types }),
    ...(inPlace !== undefined && { inPlace }),
    ...(url && LEETCODE_HOST.test(new URL(url).hostname) && { siteNames: true }),
  };
}

function checkCallKeys(file: YamlFile<ProblemSpec>): Diagnostic[] {
  const refuse = (path: KeyPath, message: string): Diagnostic[] =>
    file.has(path) ? [file.diagnosticAt(path, message)] : [];
  const returns = (message: string): Diagnostic[] =>
    file.value?.types?.returns ? refuse(['types', 'returns'], message) : [];
  if (file.has(['function'])) {
    if (!file.has(['inPlace'])) return [];
    return returns('With "inPlace", the answer has the type of that argument. Remove "returns".');
  }
  return [
    ...refuse(['inPlace'], '"inPlace" is for a function. Add "function: NAME", or remove this key.'),
    ...(file.has(['class'])
      ? returns('A constructor returns nothing. Remove "returns".')
      : refuse(['types'], '"types" is for a call. Add "function: NAME" or "class: NAME", or remove this key.')),
  ];
}

function checkDrivers(file: YamlFile<unknown>, { root, kinds }: WorkspaceLayout): Diagnostic[] {
  const ids = kinds.map(({ id }) => id);
  return file.keysAt(['driver']).flatMap((id) => {
    const report = (message: string): Diagnostic[] => [file.diagnosticAt(['driver', id], message)];
    const kind = kinds.find((one) => one.id === id);
    if (!kind)
      return report(`There is no language ${quoted(id)}.${didYouMean(id, ids, ` Use one of ${ids.join(', ')}.`)}`);
    const typed = file.textAt(['driver', id])?.trim() ?? '';
    const isFile = statOf(findPath(join(root, 'problems'), typed) ?? '')?.isFile();
    const extensions = [...kind.extensions, ...kind.companions];
    if (!isFile || extensions.some((extension) => typed.toLowerCase().endsWith(extension))) return [];
    return report(
      `${quoted(typed)} is not written in ${id}. Name a ${kind.extensions[0]} file, or change the language.`,
    );
  });
}

function checkFiles(file: YamlFile<unknown>, key: string, base: string): Diagnostic[] {
  const names = new Set<string>();
  const paths: KeyPath[] = [[key], ...file.itemsAt([key])];
  return paths.flatMap((keyPath) => {
    const typed = file.textAt(keyPath)?.trim();
    const error = typed && checkFile(base, typed, names);
    return error ? [file.diagnosticAt(keyPath, error)] : [];
  });
}

function checkFile(base: string, typed: string, names: Set<string>): string | undefined {
  const path = findPath(base, typed);
  if (path === undefined) {
    return `There is no file ${quoted(typed)}.${suggestPath(base, typed, ' The path is relative to problems/.')}`;
  }
  const stats = statOf(path);
  const name = basename(path).normalize();
  if (!stats?.isFile()) return `${quoted(typed)} is not a regular file. List each file by itself.`;
  if (stats.size > MAX_FILE_BYTES)
    return `${quoted(typed)} is larger than ${formatBytes(MAX_FILE_BYTES)}. Use a smaller file.`;
  if (name.startsWith('.')) return `The name ${quoted(name)} starts with a dot. Rename the file.`;
  if (names.has(name))
    return `Two of these files are named ${quoted(name)}, and they would lie side by side. Rename one.`;
  names.add(name);
  try {
    accessSync(path, constants.R_OK);
    return undefined;
  } catch {
    return `${quoted(typed)} cannot be read. Check its permissions.`;
  }
}
