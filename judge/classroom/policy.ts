import { type Diagnostic, InputError } from '../model/diagnostic.ts';
import type { Problem } from '../model/problem.ts';
import { scoreOf } from '../model/score.ts';
import { didYouMean } from '../model/suggest.ts';
import { readYamlFile, sortDiagnostics, type YamlFile } from '../workspace/yaml/file.ts';
import { quoted } from '../workspace/yaml/schema-errors.ts';
import { policySchema, type StudentPolicy } from './policy-schema.ts';
import { joinIds } from './sheets/ids.ts';

/** The teacher's decisions for one assignment. */
export interface Policy {
  /** The share of a late student's score that is taken off, from 0 to 1. */
  readonly latePenalty: number;
  /** `ids` are all the ids in the download. */
  decisionOf(student: string, ids?: readonly string[]): StudentPolicy | undefined;
  entryOf(student: string, problem: string, ids?: readonly string[]): string | undefined;
  /** The keys are the given ids. Throws if a decision matches none of them, since its id is surely a mistake. */
  decisionsFor(ids: readonly string[]): ReadonlyMap<string, StudentPolicy>;
}

export const NO_POLICY: Policy = {
  latePenalty: 0,
  decisionOf: () => undefined,
  entryOf: () => undefined,
  decisionsFor: () => new Map(),
};

export function readPolicy(path: string, shownAs: string, problems: readonly Problem[]): Policy {
  const file = readYamlFile(path, shownAs, policySchema);
  const diagnostics = [
    ...file.diagnostics,
    ...file.keysAt(['students']).flatMap((id) => checkDecision(file, id, problems)),
  ];
  if (!file.value || diagnostics.length > 0) throw new InputError(sortDiagnostics(diagnostics));
  const decisions = new Map(Object.entries(file.value.students ?? {}));
  const keys = [...decisions.keys()];
  const decisionOf: Policy['decisionOf'] = (student, ids = [student]) => {
    // If the class has both 007 and 7, the policy's line for 007 does not apply to 7.
    const id = joinIds([student], keys).has(student) ? joinIds(ids, keys).get(student) : undefined;
    return id === undefined ? undefined : decisions.get(id);
  };
  return {
    latePenalty: file.value.latePenalty ?? 0,
    decisionOf,
    entryOf: (student, problem, ids) => forProblem(decisionOf(student, ids)?.entry, problem),
    decisionsFor(ids) {
      const joined = joinIds([...decisions.keys()], ids);
      const unknownIds = [...decisions.keys()].filter((id) => !joined.has(id));
      if (unknownIds.length > 0)
        throw new InputError(sortDiagnostics(unknownIds.map((id) => reportUnknownId(file, id))));
      return new Map([...decisions].map(([id, decision]) => [joined.get(id) ?? id, decision]));
    },
  };
}

export function forProblem<Value>(table: Record<string, Value> | undefined, problem: string): Value | undefined {
  return Object.entries(table ?? {}).find(([id]) => id.normalize() === problem.normalize())?.[1];
}

function checkDecision(file: YamlFile<unknown>, student: string, problems: readonly Problem[]): Diagnostic[] {
  const at = (...keys: string[]): string[] => ['students', student, ...keys];
  const ids = problems.map(({ id }) => id);
  const diagnostics = ['entry', 'score'].flatMap((key) =>
    file.keysAt(at(key)).flatMap((id) => {
      const problem = problems.find((one) => one.id.normalize() === id.normalize());
      if (!problem) {
        const fix = didYouMean(id, ids, ` Name it with --problem, or use one of ${ids.join(', ')}.`);
        return [file.diagnosticAt(at(key, id), `The problem ${quoted(id)} is not being graded.${fix}`)];
      }
      const { maxScore } = scoreOf(problem.groups, []);
      const isTooHigh = key === 'score' && Number(file.textAt(at(key, id))) > maxScore;
      return isTooHigh ? [file.diagnosticAt(at(key, id), `${id} is worth ${maxScore} points. Give at most that.`)] : [];
    }),
  );
  if (file.keysAt(at('score')).length === 0 || file.has(at('reason'))) return diagnostics;
  return [
    ...diagnostics,
    file.diagnosticAt(at('score'), 'A score that overrules the judge needs a reason. Add "reason: …".'),
  ];
}

function reportUnknownId(file: YamlFile<unknown>, id: string): Diagnostic {
  const fix = 'Correct the id, as --dry-run shows it without this policy, or give a --roster that lists it.';
  return file.diagnosticAt(['students', id], `No student has the id ${quoted(id)}. ${fix}`);
}
