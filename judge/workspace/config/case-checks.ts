import { accessSync, constants } from 'node:fs';
import { statOf } from '../../files/paths.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Callee } from '../../model/problem.ts';
import { didYouMean } from '../../model/suggest.ts';
import { findPath, suggestPath } from '../paths.ts';
import type { YamlFile } from '../yaml/file.ts';
import { type KeyPath, quoted } from '../yaml/schema-errors.ts';
import { checkCallCase, hasCallKeys } from './call-cases.ts';
import { checkDemands, DEMAND_KEYS } from './case-demands.ts';
import { FILE_TABLES } from './case-extras.ts';
import { casesSchema } from './cases-schema.ts';

export const DATA_KEYS = ['input', 'output'] as const;
export type DataKey = (typeof DATA_KEYS)[number];

/** The parts of the problem's file that are needed to check its cases. */
export interface ProblemDeclarations {
  /** The group names are undefined if errors in the problem's file make them unreadable. */
  readonly groups: readonly string[] | undefined;
  readonly callee?: Callee['kind'];
  readonly shape?: Pick<Callee, 'types' | 'inPlace'>;
  readonly hasInteractor: boolean;
  readonly hasGenerator: boolean;
  /** The generators' paths as typed. They are undefined if the problem's file has errors. */
  readonly generators?: readonly string[];
  readonly hasReference: boolean;
  /** The reference also answers a typed input for a checker program, which is somebody else's and may need that. */
  readonly answersEveryInput?: boolean;
  /** With a checker program or an interactor, a case needs no answer. */
  readonly hasCheckerOrInteractor: boolean;
}

export function checkNames(file: YamlFile<unknown>, items: readonly KeyPath[]): Diagnostic[] {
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

export function checkGroup(file: YamlFile<unknown>, item: KeyPath, groups: readonly string[]): Diagnostic[] {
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
  const fix =
    groups.length === 0 ? ' Declare it under "groups" there, or remove this key.' : didYouMean(name, groups, choices);
  return [file.diagnosticAt(path, `The problem's file declares no group ${quoted(name)}.${fix}`)];
}

export function checkPresence(file: YamlFile<unknown>, item: KeyPath, declared: ProblemDeclarations): Diagnostic[] {
  const has = (key: DataKey): boolean => file.has([...item, key]) || file.has([...item, `${key}File`]);
  const path = [...item, 'generate'];
  const hasWrites = file.has([...item, 'writes']);
  const isCall = hasCallKeys(file, item);
  const demandErrors = checkDemands(file, item, declared);
  if (demandErrors.length > 0) return demandErrors;
  const hasDemand = DEMAND_KEYS.some((key) => file.has([...item, key]));
  const isAnswered =
    has('output') || isCall || hasWrites || hasDemand || declared.hasReference || declared.hasCheckerOrInteractor;
  if (hasWrites && declared.hasInteractor) {
    return [file.diagnosticAt([...item, 'writes'], 'An interactor decides the verdict by itself. Remove "writes".')];
  }
  // Without readable groups the problem's file has errors, so it may yet name a function.
  const callDiagnostics = isCall && (declared.callee || declared.groups) ? checkCallCase(file, item, declared) : [];
  if (callDiagnostics.length > 0) return callDiagnostics;
  if (!file.has(path)) {
    if (declared.callee && !isCall && !has('input') && !hasWrites) {
      const keys = declared.callee === 'class' ? '"steps"' : '"args" and "returns"';
      return [file.diagnosticAt(item, `This case makes no call. Add ${keys}.`)];
    }
    const isGiven = has('input') || isCall || ['argv', ...FILE_TABLES].some((key) => file.has([...item, key]));
    return DATA_KEYS.filter((key) => (key === 'input' ? !isGiven : !isAnswered)).map((key) => {
      const fix = `Add "${key}" or "${key}File"; for an empty one, write ${key}: ''.`;
      return file.diagnosticAt(item, `This case has no ${key === 'input' ? 'input' : 'answer'}. ${fix}`);
    });
  }
  const errors = [
    has('input') && 'This case has both an input and "generate". Remove one.',
    !declared.hasGenerator && 'The problem has no generator. Name one under "generator" in its file.',
    !isAnswered && 'This case has no answer. Name a solution under "reference" in the problem\'s file.',
  ];
  return errors.flatMap((error) => (error ? [file.diagnosticAt(path, error)] : []));
}

export function checkGenerator(
  file: YamlFile<unknown>,
  item: KeyPath,
  { generators }: ProblemDeclarations,
): Diagnostic[] {
  const name = file.textAt([...item, 'generator'])?.trim();
  if (!file.has([...item, 'generate'])) {
    const message = `This case names a generator, but no arguments. Add "generate"; for none, write generate: ''.`;
    return name === undefined ? [] : [file.diagnosticAt([...item, 'generator'], message)];
  }
  if (!generators?.length || findGenerators(name, generators).length === 1) return [];
  const message = `Say under "generator" which one makes this case: ${generators.join(', ')}.`;
  return [file.diagnosticAt([...item, name === undefined ? 'generate' : 'generator'], message)];
}

/** Gives the positions of the generators whose path ends in `name`. No name fits them all. */
export function findGenerators(name: string | undefined, paths: readonly string[]): number[] {
  const fits = (path: string): boolean => !name || `/${path}`.normalize().endsWith(`/${name.normalize()}`);
  return paths.flatMap((path, position) => (fits(path) ? [position] : []));
}

export function checkData(file: YamlFile<unknown>, item: KeyPath, key: DataKey, folder: string): Diagnostic[] {
  const path = [...item, `${key}File`];
  const typed = file.textAt(path)?.trim();
  if (typed !== undefined && file.textAt([...item, key]) !== undefined) {
    return [file.diagnosticAt(path, `This case has both "${key}" and "${key}File". Remove one.`)];
  }
  const error = typed ? checkDataFile(folder, typed) : undefined;
  return error ? [file.diagnosticAt(path, error)] : [];
}

export function checkSuitePath(file: YamlFile<unknown>, item: KeyPath, folder: string): Diagnostic[] {
  const typed = file.textAt([...item, 'suite'])?.trim();
  const error = typed && checkDataFile(folder, typed);
  return error ? [file.diagnosticAt([...item, 'suite'], error)] : [];
}

function checkDataFile(folder: string, typed: string): string | undefined {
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

export function declaredName(typed: string | undefined, groups: readonly string[]): string | undefined {
  const wanted = typed?.trim().normalize();
  return groups.find((name) => name.normalize() === wanted);
}
