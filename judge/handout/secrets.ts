// Finds the files of the whole workspace that students must not get. A library may hold next week's generator.

import { dirname, join, resolve } from 'node:path';
import { peekAt } from '../discovery/source-tree.ts';
import { isWithin, realPathOf } from '../files/paths.ts';
import { type Diagnostic, InputError } from '../model/diagnostic.ts';
import { memoize, once } from '../model/memoize.ts';
import { problemSchema } from '../workspace/config/problem-schema.ts';
import { findPath } from '../workspace/paths.ts';
import type { OpenedWorkspace } from '../workspace/workspace.ts';
import { readYamlFile, type YamlFile } from '../workspace/yaml/file.ts';
import { type KeyPath, quoted } from '../workspace/yaml/schema-errors.ts';
import { readYamlText } from '../workspace/yaml/text.ts';

/** Tells whether a file, given by its absolute path, is secret. */
export type SecretTest = (path: string) => boolean;

export interface Secrets {
  /** A solution or a generator. No handout holds one. */
  readonly isSecret: SecretTest;
  /** The same, or any other program of a problem. A handout holds one only if its samples need it. */
  readonly isTeachers: SecretTest;
  /** Throws if a problem names a program that is not there, because any file may be the one that it means. */
  refuseLostPrograms(): void;
}

interface NamedPrograms {
  readonly generators: string[];
  readonly others: string[];
  readonly lost: Diagnostic[];
}

const MAKER_KEYS = /generator|reference/;
const PROGRAM_KEYS = /generator|reference|program|interactor|validator|driver/;
/** A key in quotes can be spelled with escapes. An empty text is one that could not be read. */
const MAY_HIDE_KEY = /\\|^$/;

/** Reads only the problems' own files, not their cases, and only when the first question is asked. */
export function findSecrets(workspace: OpenedWorkspace, warn: (text: string) => void): Secrets {
  const { root, problemIds } = workspace;
  const isListed = createListedTest(workspace);
  const names = [...workspace.specFiles.values()].flat();
  const programsOf = memoize((name: string) => readPrograms(root, name, warn));
  const textOf = memoize((name: string) => readYamlText(join(root, 'problems', name)).text ?? '');
  // Parsing thousands of files takes seconds, so one that cannot add anything is only searched.
  const programsIn = (mayAdd: (text: string) => boolean): NamedPrograms[] =>
    names.filter((name) => MAY_HIDE_KEY.test(textOf(name)) || mayAdd(textOf(name))).map(programsOf);
  const listAll = once(() => programsIn((text) => PROGRAM_KEYS.test(text) || guessNamedFiles(root, text).length > 0));
  const secret = once(() => {
    const solutions = problemIds.flatMap((id) => findPath(join(root, 'solutions'), id) ?? []);
    const makers = programsIn((text) => MAKER_KEYS.test(text)).flatMap(({ generators }) => generators);
    return new Set(realPathsOf(root, [...solutions, ...makers]));
  });
  const teachers = once(() => {
    const programs = listAll().flatMap(({ others }) => others);
    return new Set([...secret(), ...realPathsOf(root, programs)]);
  });
  const isAmong = (listed: () => ReadonlySet<string>, path: string): boolean => {
    const real = realPathOf(path) ?? path;
    for (let one = real; one !== dirname(one); one = dirname(one)) if (listed().has(one)) return true;
    return isListed(real);
  };
  return {
    isSecret: (path) => isAmong(secret, path),
    isTeachers: (path) => isAmong(teachers, path),
    refuseLostPrograms() {
      const lost = listAll().flatMap((one) => one.lost);
      if (lost.length > 0) throw new InputError(lost);
    },
  };
}

/** The texts at a key that takes one path or a list of them, each by itself or under `program`. */
export function pathsAt(file: YamlFile<unknown>, key: KeyPath): { key: KeyPath; typed: string }[] {
  const keys = [key, ...file.itemsAt(key)].flatMap((one) => [one, [...one, 'program']]);
  return keys.flatMap((one) => {
    const typed = file.textAt(one)?.trim();
    return typed ? { key: one, typed } : [];
  });
}

function readPrograms(root: string, name: string, warn: (text: string) => void): NamedPrograms {
  const base = join(root, 'problems');
  const shownAs = `problems/${name}`;
  const file = readYamlFile(join(base, name), shownAs, problemSchema);
  const lost: Diagnostic[] = [];
  const locate = ({ key, typed }: { key: KeyPath; typed: string }): string[] => {
    const path = findPath(base, typed);
    const message = `There is no ${quoted(typed)}, so the handout cannot tell whether a library holds this program. Correct the path.`;
    if (!path) lost.push(file.diagnosticAt(key, message));
    return path ? [path] : [];
  };
  const otherKeys = [
    ['checker', 'program'],
    ['interactor'],
    ...[[], ...file.itemsAt(['groups'])].map((owner) => [...owner, 'validator']),
    ...file.keysAt(['driver']).map((language) => ['driver', language]),
  ];
  // A reference that is not in problems/ is a solution, and is secret as one.
  const references = pathsAt(file, ['reference']).flatMap(({ typed }) => findPath(base, typed) ?? []);
  const generators = [...pathsAt(file, ['generator']).flatMap(locate), ...references];
  const others = otherKeys.flatMap((key) => pathsAt(file, key)).flatMap(locate);
  if (file.value) return { generators, others, lost };

  // The mistake may be in the very key that names a program, so every file that the text names counts as one.
  const guessed = guessNamedFiles(root, peekAt(realPathOf(join(base, name)) ?? ''));
  if (guessed.length > 0) warn(`${shownAs} has a mistake, so the libraries go without the files that it names.`);
  return { generators, others: [...others, ...guessed], lost };
}

function guessNamedFiles(root: string, text: string): string[] {
  const base = join(root, 'problems');
  const phrases = [/[^\s,:[\]{}"']+/g, /[^\n,:[\]{}"'#]+/g].flatMap((pattern) => text.match(pattern) ?? []);
  const words = new Set(
    phrases.map((phrase) => phrase.trim().replace(/^- +/, '')).filter((word) => /[./\\]/.test(word)),
  );
  const named = [...words].flatMap((word) => findPath(base, word) ?? findPath(root, word) ?? []);
  return named.filter((path) => !isWithin(base, path));
}

function realPathsOf(root: string, paths: readonly string[]): string[] {
  return paths.flatMap((path) => realPathOf(resolve(root, path)) ?? []);
}

/** All of a folder that `solutions` lists is secret, except a library or problems/ that lies further down in it. */
function createListedTest({ root, settings }: OpenedWorkspace): SecretTest {
  const folders = realPathsOf(root, settings.solutions);
  const open = realPathsOf(root, ['problems', ...settings.libraries]);
  return (path) =>
    folders.some(
      (folder) =>
        isWithin(path, folder) && !open.some((one) => one !== folder && isWithin(one, folder) && isWithin(path, one)),
    );
}
