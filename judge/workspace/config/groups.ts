import type { Diagnostic } from '../../model/diagnostic.ts';
import { DEFAULT_GROUP, type Group } from '../../model/problem.ts';
import { roundScore, sum } from '../../model/score.ts';
import { didYouMean } from '../../model/suggest.ts';
import type { YamlFile } from '../yaml/file.ts';
import { type KeyPath, quoted } from '../yaml/schema-errors.ts';
import { programOf, type WorkspaceLayout } from './problem-programs.ts';
import type { ProblemSpec } from './problem-schema.ts';

/** A name in a problem's file, in Unicode form NFC, with its place. */
interface TypedName {
  readonly name: string;
  readonly path: KeyPath;
}

/** The groups that each group includes directly. All names are in NFC. */
type Inclusions = ReadonlyMap<string, readonly string[]>;

const DEFAULT_POINTS = 100;

export function readGroups({ groups = [], scoring = 'all' }: ProblemSpec, layout: WorkspaceLayout): Group[] {
  if (groups.length === 0) return [{ name: DEFAULT_GROUP, points: DEFAULT_POINTS, scoring }];
  const inclusions = new Map(
    groups.map(({ name, includes = [] }) => [name.normalize(), includes.map((one) => one.normalize())]),
  );
  return groups.map((group) => {
    const reached = findIncluded(inclusions, group.name.normalize());
    const includes = groups.map(({ name }) => name).filter((name) => reached.has(name.normalize()));
    return {
      name: group.name,
      points: group.points,
      scoring: group.scoring ?? scoring,
      ...(includes.length > 0 && { includes }),
      ...(group.validator?.length && { validators: group.validator.map((one) => programOf(one, layout)) }),
    };
  });
}

/** Returns undefined if errors make the names unreadable, so that the cases get no errors about their groups. */
export function groupNames(file: YamlFile<ProblemSpec>): string[] | undefined {
  if (file.value) return file.value.groups?.map(({ name }) => name) ?? [];
  const names = file.itemsAt(['groups']).map((item) => file.textAt([...item, 'name'])?.trim());
  return names.length > 0 && names.every((name) => name !== undefined) ? names : undefined;
}

/** `used` holds the groups that the cases name. It is undefined if errors make them uncertain. */
export function checkGroups(file: YamlFile<ProblemSpec>, used: ReadonlySet<string> | undefined): Diagnostic[] {
  const seen = new Set<string>();
  const diagnostics = file.itemsAt(['groups']).flatMap((item) =>
    namesAt(file, [...item, 'name']).flatMap(({ name, path }) => {
      if (seen.has(name)) return [file.diagnosticAt(path, `Two groups are named ${quoted(name)}. Rename one of them.`)];
      seen.add(name);
      if (used === undefined || used.has(name) || file.has([...item, 'includes'])) return [];
      return [
        file.diagnosticAt(path, `The group ${quoted(name)} has no cases. Give a case "group: ${name}", or remove it.`),
      ];
    }),
  );
  return [...diagnostics, ...checkIncludes(file), ...checkExpectedScores(file)];
}

function checkIncludes(file: YamlFile<ProblemSpec>): Diagnostic[] {
  const names = groupNames(file)?.map((name) => name.normalize());
  if (!names) return [];
  const groups = names.map((name, index) => ({ name, includes: namesAt(file, ['groups', index, 'includes']) }));
  const inclusions = new Map(groups.map(({ name, includes }) => [name, includes.map((one) => one.name)]));
  const findError = (owner: string, name: string): string | undefined => {
    if (name === owner) return `The group ${quoted(owner)} includes itself. Remove it from "includes".`;
    if (!inclusions.has(name)) {
      const others = names.filter((one) => one !== owner);
      const choices = others.length > 0 ? ` The other groups are ${others.join(', ')}.` : ' Remove "includes".';
      return `There is no group ${quoted(name)} to include.${didYouMean(name, others, choices)}`;
    }
    // Every circle has a step to a group further down the list, so it is reported there.
    if (names.indexOf(name) < names.indexOf(owner) || !findIncluded(inclusions, name).has(owner)) return undefined;
    return `The groups ${quoted(owner)} and ${quoted(name)} include each other, in a circle. Remove one "includes" of that circle.`;
  };
  return groups.flatMap((group) =>
    group.includes.flatMap(({ name, path }) => {
      const error = findError(group.name, name);
      return error ? [file.diagnosticAt(path, error)] : [];
    }),
  );
}

function checkExpectedScores(file: YamlFile<ProblemSpec>): Diagnostic[] {
  const { groups = [], expect = {} } = file.value ?? {};
  const most = groups.length > 0 ? roundScore(sum(groups.map(({ points }) => points))) : DEFAULT_POINTS;
  return Object.entries(expect).flatMap(([name, { score = 0 }]) => {
    const message = `The problem is worth ${most}, so no solution can score ${score}. Lower "score".`;
    return score > most ? [file.diagnosticAt(['expect', name, 'score'], message)] : [];
  });
}

/** Returns the groups that a group includes, directly or through others. */
function findIncluded(inclusions: Inclusions, name: string): Set<string> {
  const reached = new Set(inclusions.get(name));
  // A loop over a set also visits the items that are added meanwhile.
  for (const one of reached) for (const next of inclusions.get(one) ?? []) reached.add(next);
  return reached;
}

/** Reads a key that holds one name or a list of names. */
function namesAt(file: YamlFile<unknown>, key: KeyPath): TypedName[] {
  return [key, ...file.itemsAt(key)].flatMap((path) => {
    const name = file.textAt(path)?.trim().normalize();
    return name ? [{ name, path }] : [];
  });
}
