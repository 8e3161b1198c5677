import { type Diagnostic, InputError } from '../../model/diagnostic.ts';
import type { Problem } from '../../model/problem.ts';
import { didYouMean } from '../../model/suggest.ts';
import { readYamlFile, sortDiagnostics, type YamlFile } from '../../workspace/yaml/file.ts';
import { quoted } from '../../workspace/yaml/schema-errors.ts';
import type { NamedFile, PolicyFile } from '../course-files.ts';
import type { Due } from './due.ts';
import { checkEmptyKeys } from './empty-keys.ts';
import { checkRubric } from './rubric.ts';
import { type LatePenalty, type PolicyKeys, policySchema, type Rubric, type StudentPolicy } from './schema.ts';
import { resolveFrom } from './typed-path.ts';
import { maxScoreOf, type Weights } from './weights.ts';

type FindStudent = (typed: string) => { readonly id: string } | undefined;
/** The key is a student's id. */
export type Decisions = ReadonlyMap<string, StudentPolicy>;

/** The teacher's decisions for one assignment. */
export interface Policy {
  readonly latePenalty: LatePenalty;
  readonly due?: Due;
  /** The maximum of each manual mark, by its name. */
  readonly manual: Readonly<Record<string, number>>;
  readonly rubric: Rubric;
  readonly marks?: NamedFile;
  /** For each key that is set, the file that sets it. */
  readonly sources: Readonly<Record<string, string>>;
  /** Leaves out the decisions whose id names nobody. It is for use before the whole class is known. */
  guessDecisions(find: FindStudent): Decisions;
  /** Throws if a decision's id names nobody, since that is surely a mistake. */
  resolveDecisions(find: FindStudent): Decisions;
}

export function readPolicyFile(file: NamedFile): PolicyFile {
  return { ...file, yaml: readYamlFile(file.path, file.shownAs, policySchema) };
}

/** Checks the files and joins them. A later file outranks an earlier one, key by key, also within a student's lines. */
export function createPolicy(files: readonly PolicyFile[], problems: readonly Problem[], weights?: Weights): Policy {
  const fileWith = (key: keyof PolicyKeys): PolicyFile | undefined => files.findLast(({ yaml }) => yaml.has([key]));
  const diagnostics = files.flatMap(({ yaml }) =>
    sortDiagnostics([
      ...yaml.diagnostics,
      ...checkEmptyKeys(yaml),
      ...checkRubric(yaml, fileWith('manual')?.yaml.keysAt(['manual']) ?? []),
      ...yaml.keysAt(['students']).flatMap((id) => checkDecision(yaml, id, problems, weights)),
    ]),
  );
  if (diagnostics.length > 0) throw new InputError(diagnostics);
  const read = <Key extends keyof PolicyKeys>(key: Key): PolicyKeys[Key] | undefined =>
    fileWith(key)?.yaml.value?.[key];
  const namesMarks = fileWith('marks');
  const sources = policySchema.keyof().options.map((key) => [key, fileWith(key)?.shownAs]);
  return {
    latePenalty: read('latePenalty') ?? 0,
    due: read('due'),
    manual: read('manual') ?? {},
    rubric: Object.assign({}, ...files.map(({ yaml }) => yaml.value?.rubric)),
    marks: namesMarks && resolveFrom(namesMarks, read('marks') ?? ''),
    sources: Object.fromEntries(sources.filter(([, file]) => file !== undefined)),
    guessDecisions: (find) => joinDecisions(files, find).decisions,
    resolveDecisions(find) {
      const joined = joinDecisions(files, find);
      if (joined.diagnostics.length > 0) throw new InputError(sortDiagnostics(joined.diagnostics));
      return joined.decisions;
    },
  };
}

export function forProblem<Value>(table: Record<string, Value> | undefined, problem: string): Value | undefined {
  return Object.entries(table ?? {}).find(([id]) => id.normalize() === problem.normalize())?.[1];
}

function joinDecisions(
  files: readonly PolicyFile[],
  find: FindStudent,
): { decisions: Decisions; diagnostics: Diagnostic[] } {
  const decisions = new Map<string, StudentPolicy>();
  const diagnostics: Diagnostic[] = [];
  for (const { yaml } of files) {
    const typedIds = new Map<string, string>();
    for (const typed of yaml.keysAt(['students'])) {
      try {
        const { id } = find(typed) ?? refuseUnknownId(typed);
        const twin = typedIds.get(id);
        if (twin !== undefined) {
          throw new InputError(`${quoted(twin)} and ${quoted(typed)} are the same student. Join their lines into one.`);
        }
        typedIds.set(id, typed);
        decisions.set(id, mergeDecisions(decisions.get(id), yaml.value?.students?.[typed]));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        diagnostics.push(yaml.diagnosticAt(['students', typed], error.message));
      }
    }
  }
  return { decisions, diagnostics };
}

function mergeDecisions(earlier: StudentPolicy = {}, later: StudentPolicy = {}): StudentPolicy {
  return {
    ...earlier,
    ...Object.fromEntries(Object.entries(later).filter(([, value]) => value !== undefined)),
    ...(earlier.entry && { entry: { ...earlier.entry, ...later.entry } }),
    ...(earlier.score && { score: { ...earlier.score, ...later.score } }),
  };
}

function checkDecision(
  file: YamlFile<unknown>,
  student: string,
  problems: readonly Problem[],
  weights: Weights | undefined,
): Diagnostic[] {
  const at = (...keys: string[]): string[] => ['students', student, ...keys];
  const ids = problems.map(({ id }) => id);
  const diagnostics = ['entry', 'score'].flatMap((key) =>
    file.keysAt(at(key)).flatMap((id) => {
      const problem = problems.find((one) => one.id.normalize() === id.normalize());
      if (!problem) {
        const fix = didYouMean(id, ids, ` Add it to the assignment's problems, or use one of ${ids.join(', ')}.`);
        return [file.diagnosticAt(at(key, id), `The problem ${quoted(id)} is not being graded.${fix}`)];
      }
      const maxScore = maxScoreOf(problem, weights);
      const isTooHigh = key === 'score' && Number(file.textAt(at(key, id))) > maxScore;
      const message = `${id} is worth ${maxScore} points. Give at most that, and use "adjust" for a bonus.`;
      return isTooHigh ? [file.diagnosticAt(at(key, id), message)] : [];
    }),
  );
  if (file.keysAt(at('score')).length === 0 || file.has(at('reason'))) return diagnostics;
  return [
    ...diagnostics,
    file.diagnosticAt(at('score'), 'A score that overrules the judge needs a reason. Add "reason: …".'),
  ];
}

function refuseUnknownId(id: string): never {
  const fix = 'Correct the id, as --dry-run shows it without this line, or give a --roster that lists it.';
  throw new InputError(`No student has the id ${quoted(id)}. ${fix}`);
}
