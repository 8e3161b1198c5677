import { accessSync, constants } from 'node:fs';
import { dirname, join } from 'node:path';
import { normaliseCaseData } from '../../files/case-data.ts';
import { contentOf, contentOfFile } from '../../files/content.ts';
import type { Content } from '../../model/content.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import {
  type Case,
  type CaseHeading,
  DEFAULT_GROUP,
  type GeneratedCase,
  type ListedCase,
} from '../../model/problem.ts';
import { didYouMean } from '../../model/suggest.ts';
import { findPath, statOf, suggestPath } from '../paths.ts';
import { readYamlFile, sortDiagnostics, type YamlFile } from '../yaml/file.ts';
import { type KeyPath, quoted } from '../yaml/schema-errors.ts';
import { type CaseSpec, casesSchema } from './cases-schema.ts';

const SIDES = ['input', 'output'] as const;
type Side = (typeof SIDES)[number];

export interface CasesFile {
  /** Empty where there are faults. */
  readonly cases: readonly ListedCase[];
  readonly faults: readonly Diagnostic[];
  /** The groups that cases name, in NFC. Undefined where faults leave that in doubt. */
  readonly usedGroups?: ReadonlySet<string>;
}

/** What the problem's file says that bears on its cases. */
export interface Declared {
  /** Undefined where the problem's own faults hide them. */
  readonly groups: readonly string[] | undefined;
  readonly hasGenerator: boolean;
  readonly hasReference: boolean;
  /** A checker program or an interactor, which may do without answers. */
  readonly hasArbiter: boolean;
}

export function readCasesFile(root: string, shownAs: string, declared: Declared): CasesFile {
  const { groups } = declared;
  const path = join(root, shownAs);
  const folder = dirname(path);
  const file = readYamlFile(path, shownAs, casesSchema, { dataKeys: SIDES });
  // An item that is no table has its one fault already.
  const items = file.itemsAt(['cases']).filter((item) => file.keysAt(item).length > 0 || file.value);
  const groupFaults = groups ? items.flatMap((item) => checkGroup(file, item, groups)) : [];
  const faults = sortDiagnostics([
    ...file.diagnostics,
    ...checkNames(file, items),
    ...groupFaults,
    ...items.flatMap((item) => checkPresence(file, item, declared)),
    ...items.flatMap((item) => SIDES.flatMap((side) => checkData(file, item, side, folder))),
  ]);
  const named = items.flatMap(
    (item) =>
      file
        .textAt([...item, 'group'])
        ?.trim()
        .normalize() ?? [],
  );
  const usedGroups = file.value && groupFaults.length === 0 ? new Set(named) : undefined;
  if (!file.value || !groups || faults.length > 0) return { cases: [], faults, usedGroups };
  const cases = file.value.cases.map((spec, index) => ({
    name: spec.name ?? String(index + 1),
    group: groups.length === 0 ? DEFAULT_GROUP : (declaredName(spec.group, groups) ?? null),
    sample: spec.sample ?? false,
    ...contentsOf(spec, folder),
  }));
  return { cases, faults, usedGroups };
}

function checkNames(file: YamlFile<unknown>, items: readonly KeyPath[]): Diagnostic[] {
  const owners = new Map<string, KeyPath>();
  return items.flatMap((item) => {
    const path = [...item, 'name'];
    const name = file.textAt(path)?.trim().normalize() ?? String(Number(item.at(-1)) + 1);
    const owner = owners.get(name);
    owners.set(name, owner ?? path);
    if (owner === undefined) return [];
    const note = file.has(path) && file.has(owner) ? '' : ' A case without a name is named by its position.';
    const { line } = file.diagnosticAt(owner, '');
    return [
      file.diagnosticAt(path, `The case on line ${line} is also named ${quoted(name)}.${note} Rename one of them.`),
    ];
  });
}

function checkGroup(file: YamlFile<unknown>, item: KeyPath, groups: readonly string[]): Diagnostic[] {
  const path = [...item, 'group'];
  const name = file.textAt(path);
  const choices = ` The groups are ${groups.join(', ')}.`;
  if (name === undefined) {
    const sample = casesSchema.shape.cases.element.shape.sample.safeParse(file.textAt([...item, 'sample']));
    const maybeSample = file.has([...item, 'sample']) && sample.data !== false;
    if (groups.length === 0 || file.has(path) || maybeSample) return [];
    return [file.diagnosticAt(item, `This case has no group. Add "group", or "sample: true" for no points.${choices}`)];
  }
  if (declaredName(name, groups) !== undefined) return [];
  const mend =
    groups.length === 0 ? ' Declare it under "groups" there, or remove this key.' : didYouMean(name, groups, choices);
  return [file.diagnosticAt(path, `The problem's file declares no group ${quoted(name)}.${mend}`)];
}

function checkPresence(file: YamlFile<unknown>, item: KeyPath, declared: Declared): Diagnostic[] {
  const has = (side: Side): boolean => file.has([...item, side]) || file.has([...item, `${side}File`]);
  const path = [...item, 'generate'];
  if (!file.has(path)) {
    return SIDES.filter((side) => !has(side) && (side === 'input' || !declared.hasArbiter)).map((side) => {
      const mend = `Add "${side}" or "${side}File"; for an empty one, write ${side}: ''.`;
      return file.diagnosticAt(item, `This case has no ${side === 'input' ? 'input' : 'answer'}. ${mend}`);
    });
  }
  const isAnswered = has('output') || declared.hasReference || declared.hasArbiter;
  const refusals = [
    has('input') && 'This case has both an input and "generate". Remove one.',
    !declared.hasGenerator && 'The problem has no generator. Name one under "generator" in its file.',
    !isAnswered && 'Nothing answers this case. Name a solution under "reference" in the problem\'s file.',
  ];
  return refusals.flatMap((refusal) => (refusal ? [file.diagnosticAt(path, refusal)] : []));
}

function checkData(file: YamlFile<unknown>, item: KeyPath, side: Side, folder: string): Diagnostic[] {
  const path = [...item, `${side}File`];
  const typed = file.textAt(path)?.trim();
  if (typed !== undefined && file.textAt([...item, side]) !== undefined) {
    return [file.diagnosticAt(path, `This case has both "${side}" and "${side}File". Remove one.`)];
  }
  const refusal = typed ? refuseDataFile(folder, typed) : undefined;
  return refusal ? [file.diagnosticAt(path, refusal)] : [];
}

function refuseDataFile(folder: string, typed: string): string | undefined {
  const path = findPath(folder, typed);
  if (path === undefined) {
    return `There is no file ${quoted(typed)}.${suggestPath(folder, typed, ' The path is relative to testcases/.')}`;
  }
  if (!statOf(path)?.isFile()) return `${quoted(typed)} is not a regular file. Name the file that holds the data.`;
  try {
    accessSync(path, constants.R_OK);
    return undefined;
  } catch {
    return `${quoted(typed)} cannot be read. Check its permissions.`;
  }
}

function declaredName(typed: string | undefined, groups: readonly string[]): string | undefined {
  const wanted = typed?.trim().normalize();
  return groups.find((name) => name.normalize() === wanted);
}

function contentsOf(
  spec: CaseSpec,
  folder: string,
): Omit<Case, keyof CaseHeading> | Omit<GeneratedCase, keyof CaseHeading> {
  const { generate, output, outputFile, raw = false } = spec;
  const answer = dataOf(spec, 'output', folder);
  if (!generate) return { input: dataOf(spec, 'input', folder), answer };
  return { generate, raw, ...((output ?? outputFile) !== undefined && { answer }) };
}

function dataOf(spec: CaseSpec, side: Side, folder: string): Content {
  const typed = spec[`${side}File`];
  const content = typed ? contentOfFile(findPath(folder, typed) ?? join(folder, typed)) : contentOf(spec[side] ?? '');
  return spec.raw ? content : normaliseCaseData(content);
}
