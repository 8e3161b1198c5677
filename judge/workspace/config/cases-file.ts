import { dirname, join } from 'node:path';
import { normaliseCaseData } from '../../files/case-data.ts';
import { contentOf, contentOfFile } from '../../files/content.ts';
import { BUILT_IN_LANGUAGES } from '../../languages/registry.ts';
import type { Content } from '../../model/content.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import {
  type Case,
  type CaseHeading,
  DEFAULT_GROUP,
  type GeneratedCase,
  type ListedCase,
  type ListedSuite,
} from '../../model/problem.ts';
import type { SourceKind } from '../../model/settings.ts';
import { findPath } from '../paths.ts';
import { readYamlFile, sortDiagnostics } from '../yaml/file.ts';
import type { KeyPath } from '../yaml/schema-errors.ts';
import { checkCallData, checkNodes, withCalls } from './call-cases.ts';
import {
  checkData,
  checkGenerator,
  checkGroup,
  checkNames,
  checkPresence,
  checkSuitePath,
  DATA_KEYS,
  type DataKey,
  declaredName,
  findGenerators,
  type ProblemDeclarations,
} from './case-checks.ts';
import { SEARCH_KEYS } from './case-demands.ts';
import { checkCaseFiles, FILE_TABLES, readCaseExtras } from './case-extras.ts';
import { type CaseSpec, casesSchema } from './cases-schema.ts';
import { checkSuiteKeys, readSuites } from './suite-cases.ts';

export interface CasesFile {
  /** The list is empty if there are diagnostics. */
  readonly cases: readonly ListedCase[];
  readonly suites?: readonly ListedSuite[];
  readonly diagnostics: readonly Diagnostic[];
  /** The groups that the cases name, in NFC. It is undefined if an error makes them uncertain. */
  readonly usedGroups?: ReadonlySet<string>;
}

export function readCasesFile(
  root: string,
  shownAs: string,
  declared: ProblemDeclarations,
  kinds: readonly SourceKind[] = BUILT_IN_LANGUAGES,
): CasesFile {
  const { groups } = declared;
  const path = join(root, shownAs);
  const folder = dirname(path);
  const file = readYamlFile(path, shownAs, casesSchema, {
    dataKeys: [
      ...DATA_KEYS,
      'tests',
      'tests[]',
      ...SEARCH_KEYS.flatMap((key) => [key, `${key}[]`]),
      ...FILE_TABLES.map((key) => `${key}.*`),
    ],
  });
  // An item that is not a table already has a diagnostic, so it is not checked further.
  const items = file.itemsAt(['cases']).filter((item) => file.keysAt(item).length > 0 || file.value);
  const groupDiagnostics = groups ? items.flatMap((item) => checkGroup(file, item, groups)) : [];
  const plain = items.filter((item) => !file.has([...item, 'suite']));
  const diagnostics = sortDiagnostics([
    ...file.diagnostics,
    ...checkNames(file, plain),
    ...groupDiagnostics,
    ...items.flatMap((item) => [...checkSuiteKeys(file, item, declared), ...checkSuitePath(file, item, folder)]),
    ...plain.flatMap((item) => checkPresence(file, item, declared)),
    ...items.flatMap((item) => checkGenerator(file, item, declared)),
    ...items.flatMap((item) => checkCaseFiles(file, item)),
    ...items.flatMap((item) => DATA_KEYS.flatMap((key) => checkData(file, item, key, folder))),
  ]);
  const groupOf = (item: KeyPath): string | undefined => file.textAt([...item, 'group'])?.trim();
  const named = items.flatMap((item) => groupOf(item)?.normalize() ?? []);
  const usedGroups = file.value && groupDiagnostics.length === 0 ? new Set(named) : undefined;
  if (!file.value || !groups || diagnostics.length > 0) return { cases: [], diagnostics, usedGroups };
  const all = file.value.cases.map((spec, index) => ({
    name: spec.name ?? String(index + 1),
    group: groups.length === 0 ? DEFAULT_GROUP : (declaredName(spec.group, groups) ?? null),
    sample: spec.sample ?? false,
    ...(spec.hint?.trim() && { hint: spec.hint.trim() }),
    ...contentsOf(spec, folder, declared),
  }));
  const specs = file.value.cases;
  const entries = all.flatMap(({ name, group, sample, hint }, index) => {
    const spec = specs[index];
    return spec?.suite ? [{ spec, heading: { name, group, sample, hint }, index }] : [];
  });
  const { suites, diagnostics: suiteFaults } = readSuites(entries, file, { root, shownAs, kinds });
  const finish = (cases: readonly ListedCase[], faults: readonly Diagnostic[]): CasesFile => {
    const found = sortDiagnostics([...suiteFaults, ...faults]);
    if (found.length > 0) return { cases: [], diagnostics: found, usedGroups };
    const others = cases.filter((_, index) => !specs[index]?.suite);
    return { cases: others, ...(suites.length > 0 && { suites }), diagnostics, usedGroups };
  };
  if (!declared.callee) return finish(all, []);
  // The name is no part of a case's data.
  const callee = { kind: declared.callee, name: '', ...declared.shape };
  const calls = withCalls(all, file, specs, callee, declared);
  const faults = calls.flatMap((one, index) =>
    specs[index]?.suite
      ? []
      : [
          ...checkCallData(one, file, ['cases', index], callee, declared),
          ...checkNodes(one, file, ['cases', index], callee),
        ],
  );
  return finish(calls, faults);
}

function contentsOf(
  spec: CaseSpec,
  folder: string,
  declared: ProblemDeclarations,
): Omit<Case, keyof CaseHeading> | Omit<GeneratedCase, keyof CaseHeading> {
  const { generate, output, outputFile, raw = false } = spec;
  const answer = dataOf(spec, 'output', folder);
  const hasAnswer = (output ?? outputFile) !== undefined;
  const [generator] = findGenerators(spec.generator, declared.generators ?? []);
  const extras = readCaseExtras(spec, declared.hasReference || declared.hasCheckerOrInteractor);
  if (generate) return { ...extras, generate, ...(generator && { generator }), raw, ...(hasAnswer && { answer }) };
  const needsAnswer =
    !hasAnswer && !extras.ignoresStdout && (!declared.hasCheckerOrInteractor || declared.answersEveryInput);
  return { ...extras, input: dataOf(spec, 'input', folder), answer, ...(needsAnswer && { needsAnswer: { raw } }) };
}

function dataOf(spec: CaseSpec, key: DataKey, folder: string): Content {
  const typed = spec[`${key}File`];
  const content = typed ? contentOfFile(findPath(folder, typed) ?? join(folder, typed)) : contentOf(spec[key] ?? '');
  return spec.raw ? content : normaliseCaseData(content);
}
