import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { isWithin, realPathOf, relativePath, statOf } from '../../files/paths.ts';
import { BUILT_IN_LANGUAGES } from '../../languages/registry.ts';
import { type Diagnostic, InputError } from '../../model/diagnostic.ts';
import type { LanguageSettings, Settings } from '../../model/settings.ts';
import { didYouMean } from '../../model/suggest.ts';
import { findPath, suggestPath } from '../paths.ts';
import { readYamlFile, sortDiagnostics, type YamlFile } from '../yaml/file.ts';
import { quoted } from '../yaml/schema-errors.ts';
import { settingsSchema } from './settings-schema.ts';

const BUILT_IN_IDS = BUILT_IN_LANGUAGES.map(({ id }) => id);
const BUILT_IN_ONLY = ['command', 'flags'];
const DEFINITION_ONLY = ['build', 'run', 'version', 'home', 'echo'];

/** `name` is the settings file in `root`, if there is one. */
export function readSettings(root: string, name: string | undefined): Settings {
  const file = name === undefined ? undefined : readYamlFile(join(root, name), name, settingsSchema);
  if (file) {
    const languageErrors = file.keysAt(['languages']).flatMap((id) => checkLanguage(file, id));
    const diagnostics = [
      ...file.diagnostics,
      ...languageErrors,
      ...checkJUnit(file),
      ...checkAllowances(file),
      ...checkLibraries(file, root),
      ...checkSolutionFolders(file, root),
    ];
    if (diagnostics.length > 0) throw new InputError(sortDiagnostics(diagnostics));
  }
  const { jobs, timeScale = 1, typecheck = false, libraries = [], languages = {}, allowances = {} } = file?.value ?? {};
  const { solutions = [], newSolution } = file?.value ?? {};
  const asOnDisk = (typed: string): string => relativePath(root, findPath(root, typed) ?? resolve(root, typed)) || '.';
  return {
    ...(jobs && { jobs }),
    timeScale,
    typecheck,
    libraries: libraries.map(asOnDisk),
    solutions: [...new Set(solutions.map(asOnDisk))],
    ...(newSolution && { newSolution: asOnDisk(newSolution) }),
    languages: createRecord(Object.entries(languages).map(([id, language]) => [id, withAbsolutePaths(language, root)])),
    allowances: createRecord(Object.entries(allowances)),
  };
}

function checkLanguage(file: YamlFile<unknown>, id: string): Diagnostic[] {
  const path = ['languages', id];
  const given = (keys: readonly string[]): string[] =>
    keys.filter((key) => file.textAt([...path, key]) !== undefined || file.itemsAt([...path, key]).length > 0);
  const missing = ['extensions', 'run'].filter((key) => !file.has([...path, key]));
  if (BUILT_IN_IDS.includes(id) && missing.length > 0) {
    const fix = 'Use "command" and "flags", or replace it with a full definition that has "extensions" and "run".';
    return given(DEFINITION_ONLY).map((key) =>
      file.diagnosticAt([...path, key], `${id} is built in and takes no "${key}". ${fix}`),
    );
  }
  if (missing.length > 0) {
    const fix = didYouMean(id, BUILT_IN_IDS, ` The built-in ones are ${BUILT_IN_IDS.join(', ')}.`);
    const needs = missing.map(quoted).join(' and ');
    return [file.diagnosticAt(path, `${quoted(id)} is not a built-in language, so it needs ${needs}.${fix}`)];
  }
  if (!/^[\p{L}\d][\p{L}\d_+#.-]*$/u.test(id)) {
    return [file.diagnosticAt(path, `${quoted(id)} cannot be a language id. Use letters, digits and hyphens.`)];
  }
  return given(BUILT_IN_ONLY).map((key) =>
    file.diagnosticAt([...path, key], `"${key}" is only for built-in languages. Write it into "build" or "run".`),
  );
}

function checkJUnit(file: YamlFile<unknown>): Diagnostic[] {
  const paths = file.keysAt(['languages']).flatMap((id) => (id === 'java' ? [] : [['languages', id, 'junit']]));
  return paths.filter((path) => file.has(path)).map((path) => file.diagnosticAt(path, 'Move "junit" under "java".'));
}

function checkAllowances(file: YamlFile<unknown>): Diagnostic[] {
  const known = [...new Set([...BUILT_IN_IDS, ...file.keysAt(['languages'])])];
  const unknown = file.keysAt(['allowances']).filter((id) => !known.includes(id));
  return unknown.map((id) => {
    const fix = didYouMean(id, known, ` The languages are ${known.join(', ')}.`);
    return file.diagnosticAt(['allowances', id], `There is no language ${quoted(id)}.${fix}`);
  });
}

function checkLibraries(file: YamlFile<unknown>, root: string): Diagnostic[] {
  return [['libraries'], ...file.itemsAt(['libraries'])].flatMap((path) => {
    const typed = file.textAt(path)?.trim();
    if (!typed) return [];
    const found = findPath(root, typed);
    if (found && statOf(found)?.isDirectory()) return [];
    const fix = found ? ' Name the folder that holds it.' : suggestPath(root, typed, ' Create it, or remove it here.');
    return [file.diagnosticAt(path, `The library ${quoted(typed)} is not a folder.${fix}`)];
  });
}

function checkSolutionFolders(file: YamlFile<unknown>, root: string): Diagnostic[] {
  return [['solutions'], ...file.itemsAt(['solutions'])].flatMap((path) => {
    const typed = file.textAt(path)?.trim();
    const error = typed && checkSolutionFolder(root, typed);
    return error ? [file.diagnosticAt(path, error)] : [];
  });
}

/** Says why a folder cannot be listed under `solutions`, if it cannot. */
export function checkSolutionFolder(root: string, typed: string): string | undefined {
  const found = findPath(root, typed);
  if (!found) return `There is no folder ${quoted(typed)} of solutions.${suggestPath(root, typed, ' Check the name.')}`;
  if (!statOf(found)?.isDirectory()) return `${quoted(typed)} is a file. Name the folder that holds the solutions.`;
  if (isWithin(found, root) && isWithin(realPathOf(found) ?? found, realPathOf(root) ?? root)) return undefined;
  return `${quoted(typed)} is outside the workspace. Make the workspace in a folder that holds it, or judge it with \`judge run FOLDER\`.`;
}

function withAbsolutePaths(language: LanguageSettings, root: string): LanguageSettings {
  const { readable, command, junit } = language;
  const absolute = (typed: string): string => resolve(root, typed.replace(/^~(?=\/|$)/, homedir));
  return {
    ...language,
    ...(readable && { readable: readable.map(absolute) }),
    ...(junit && { junit: absolute(junit) }),
    // A bare name is looked up on the PATH.
    ...(command?.includes('/') && { command: absolute(command) }),
  };
}

/** Builds a record without a prototype, so that looking up an id such as `constructor` finds nothing. */
function createRecord<T>(entries: readonly (readonly [string, T])[]): Record<string, T> {
  return Object.assign(Object.create(null), Object.fromEntries(entries));
}
