import { join } from 'node:path';
import type { Fault } from '../model/fault.ts';
import { DEFAULT_GROUP, type Problem } from '../model/problem.ts';
import { type CasesFile, readCasesFile } from './cases-file.ts';
import { findPath, relativePath, statOf, suggestPath } from './paths.ts';
import { DEFAULT_OUTPUT_BYTES, type ProblemSpec, problemSchema } from './problem-schema.ts';
import { type KeyPath, quoted } from './schema-faults.ts';
import { orderFaults, readYamlFile, type YamlFile } from './yaml-file.ts';

/** A problem's two files, relative to the workspace. */
export interface ProblemFiles {
  readonly id: string;
  readonly spec: string;
  readonly cases: string | undefined;
}

/** The problem is absent where there are faults. */
export function readProblem(root: string, files: ProblemFiles): { problem?: Problem; faults: Fault[] } {
  const { id } = files;
  const file = readYamlFile(join(root, files.spec), files.spec, problemSchema);
  const noCases = `The problem has no cases. Write them in testcases/${id}.yaml.`;
  const { cases, usedGroups, ...casesFile }: CasesFile = files.cases
    ? readCasesFile(root, files.cases, groupNames(file))
    : { cases: [], faults: [{ file: files.spec, message: noCases }] };
  const solutions = findPath(join(root, 'solutions'), id) ?? join(root, 'solutions', id);
  const ownFaults = orderFaults([
    ...file.faults,
    ...checkGroups(file, usedGroups),
    ...checkStatement(file, join(root, 'problems')),
    ...checkSolutionNames(file, solutions, id),
  ]);
  const faults = [...ownFaults, ...casesFile.faults];
  return file.value && faults.length === 0
    ? { problem: { ...problemOf(id, file.value, solutions), cases }, faults }
    : { faults };
}

function problemOf(id: string, spec: ProblemSpec, solutions: string): Omit<Problem, 'cases'> {
  const { limits, scoring = 'all', groups = [], expect = {}, url, reference } = spec;
  const onDisk = (name: string): string => solutionName(solutions, name) ?? name;
  return {
    id,
    title: spec.title?.replace(/[\s\p{Cc}]+/gu, ' ').trim() || id,
    ...(url && { url }),
    limits: { cpuMs: limits.time, memoryBytes: limits.memory, outputBytes: limits.output ?? DEFAULT_OUTPUT_BYTES },
    checker: spec.checker ?? { kind: 'lines' },
    groups:
      groups.length === 0
        ? [{ name: DEFAULT_GROUP, points: 100, scoring }]
        : groups.map((group) => ({ ...group, scoring: group.scoring ?? scoring })),
    expect: new Map(Object.entries(expect).map(([name, verdicts]) => [onDisk(name), verdicts])),
    ...(reference && { reference: onDisk(reference) }),
  };
}

/** Undefined where faults hide them, so that the cases are not blamed for those. */
function groupNames(file: YamlFile<ProblemSpec>): string[] | undefined {
  if (file.value) return file.value.groups?.map(({ name }) => name) ?? [];
  const names = file.itemsAt(['groups']).map((item) => file.textAt([...item, 'name'])?.trim());
  return names.length > 0 && names.every((name) => name !== undefined) ? names : undefined;
}

function checkGroups(file: YamlFile<unknown>, used: ReadonlySet<string> | undefined): Fault[] {
  const seen = new Set<string>();
  return file.itemsAt(['groups']).flatMap((item) => {
    const path = [...item, 'name'];
    const name = file.textAt(path)?.trim().normalize();
    if (!name) return [];
    if (seen.has(name)) return [file.faultAt(path, `Two groups are named ${quoted(name)}. Rename one of them.`)];
    seen.add(name);
    if (used === undefined || used.has(name)) return [];
    return [file.faultAt(path, `The group ${quoted(name)} has no cases. Give a case "group: ${name}", or remove it.`)];
  });
}

function checkStatement(file: YamlFile<unknown>, folder: string): Fault[] {
  const typed = file.textAt(['statement'])?.trim();
  if (!typed || statOf(findPath(folder, typed) ?? '')?.isFile()) return [];
  const mend = suggestPath(folder, typed, ' "statement" is a path, relative to problems/.');
  return [file.faultAt(['statement'], `There is no file ${quoted(typed)}.${mend}`)];
}

function checkSolutionNames(file: YamlFile<unknown>, solutions: string, id: string): Fault[] {
  const uses: [KeyPath, string][] = file.keysAt(['expect']).map((name) => [['expect', name], name]);
  const reference = file.textAt(['reference'])?.trim();
  if (reference) uses.push([['reference'], reference]);
  return uses.flatMap(([path, name]) => {
    if (solutionName(solutions, name) !== undefined) return [];
    const mend = suggestPath(solutions, name, ' Correct the name, or remove it.');
    return [file.faultAt(path, `There is no ${quoted(name)} in solutions/${id}/.${mend}`)];
  });
}

/** The name as it is spelled on disk, if it lies inside the folder. */
function solutionName(solutions: string, typed: string): string | undefined {
  const path = findPath(solutions, typed);
  const name = path && relativePath(solutions, path);
  return name && name.split('/')[0] !== '..' ? name : undefined;
}
