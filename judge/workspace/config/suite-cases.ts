// The entries of a cases file that name a file of unit tests.
import { dirname, join } from 'node:path';
import { kindOf } from '../../discovery/source-tree.ts';
import { relativePath } from '../../files/paths.ts';
import { readOptional } from '../../files/text.ts';
import { findBuiltIn } from '../../languages/registry.ts';
import { type Diagnostic, messageOf } from '../../model/diagnostic.ts';
import type { CaseHeading, ListedSuite, SuiteFile } from '../../model/problem.ts';
import type { SourceKind } from '../../model/settings.ts';
import { findPath } from '../paths.ts';
import type { YamlFile } from '../yaml/file.ts';
import { type KeyPath, quoted } from '../yaml/schema-errors.ts';
import type { CaseSpec } from './cases-schema.ts';
import { readSuiteFiles } from './suite-files.ts';

const OWN_KEYS = ['tests', 'solution'];
const ALLOWED_KEYS = ['suite', ...OWN_KEYS, 'group', 'sample', 'hint'];

export interface SuiteEntry {
  readonly spec: CaseSpec;
  readonly heading: CaseHeading;
  /** The entry's position in the cases file. */
  readonly index: number;
}

export function checkSuiteKeys(
  file: YamlFile<unknown>,
  item: KeyPath,
  declared: { readonly hasReference: boolean; readonly hasInteractor: boolean },
): Diagnostic[] {
  const has = (key: string): boolean => file.has([...item, key]);
  const report = (key: string, message: string): Diagnostic => file.diagnosticAt([...item, key], message);
  if (!has('suite')) {
    return OWN_KEYS.filter(has).map((key) => report(key, `"${key}" goes with "suite". Add that, or remove this key.`));
  }
  const faults = file
    .keysAt(item)
    .filter((key) => !ALLOWED_KEYS.includes(key))
    .map((key) => report(key, `The tests of a suite have their own names and data. Remove "${key}".`));
  if (declared.hasInteractor)
    faults.push(report('suite', 'A problem with an interactor cannot have a suite. Remove one.'));
  if (!declared.hasReference && !(has('solution') && has('tests'))) {
    faults.push(
      report('suite', 'A suite needs a solution that passes it. Name one under "reference" in the problem\'s file.'),
    );
  }
  return faults;
}

/** `shownAs` is the path of the cases file in the workspace. Each entry's file is known to exist. */
export function readSuites(
  entries: readonly SuiteEntry[],
  file: YamlFile<{ readonly cases: readonly CaseSpec[] }>,
  { root, shownAs, kinds }: { root: string; shownAs: string; kinds: readonly SourceKind[] },
): { suites: ListedSuite[]; diagnostics: Diagnostic[] } {
  const pathOf = ({ spec }: SuiteEntry): string => findPath(dirname(join(root, shownAs)), spec.suite ?? '') ?? '';
  const hidden = entries.filter(({ heading }) => !heading.sample).map(pathOf);
  const hiddenData = file.itemsAt(['cases']).flatMap((item, index) => {
    const typed = file.value?.cases[index]?.sample
      ? []
      : ['inputFile', 'outputFile'].flatMap((key) => file.textAt([...item, key]) ?? []);
    return typed.flatMap((one) => findPath(dirname(join(root, shownAs)), one.trim()) ?? []);
  });
  const known = new Map<string, SuiteFile>();
  const read = (path: string, isSample: boolean): SuiteFile => {
    const name = quoted(relativePath(root, path));
    if (isSample && hidden.includes(path)) {
      throw new Error(
        `${name} has both samples and hidden tests, but students can read a sample's file. Split it in two.`,
      );
    }
    const kind = kindOf(path, kinds);
    const framework = kind && findBuiltIn(kind.id)?.frameworkOf?.(readOptional(path) ?? '');
    if (!kind || !framework) {
      throw new Error(`${name} holds no tests of unittest, pytest, JUnit, vitest or Jest. Name a file that does.`);
    }
    const files = readSuiteFiles(path, kind, isSample ? [...hidden, ...hiddenData] : []);
    return { path: relativePath(root, path), language: kind.id, framework, ...files };
  };
  const diagnostics: Diagnostic[] = [];
  const suites = entries.flatMap((entry, earlier): ListedSuite[] => {
    const { spec, heading, index } = entry;
    const at = (message: string): Diagnostic => file.diagnosticAt(['cases', index, 'suite'], message);
    try {
      const key = `${heading.sample} ${pathOf(entry)}`;
      const suite = known.get(key) ?? read(pathOf(entry), heading.sample);
      known.set(key, suite);
      const place = `${shownAs}:${at('').line ?? 1}`;
      return [
        { ...heading, file: suite, tests: spec.tests, solutionName: spec.solution, place, after: index - earlier },
      ];
    } catch (error) {
      diagnostics.push(at(messageOf(error)));
      return [];
    }
  });
  return { suites, diagnostics };
}
