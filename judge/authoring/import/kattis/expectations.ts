import * as z from 'zod';
import { roundScore } from '../../../model/score.ts';
import type { Verdict } from '../../../model/verdict.ts';
import { filesAt, type Package, readYaml, textOf } from './package.ts';

export const RULES_FILE = 'submissions/submissions.yaml';
const NARROW_RANGE = 0.0101;
const ANY = ['AC', 'WA', 'TLE', 'RTE'] as const;
const FAILURES = ['WA', 'TLE', 'RTE'] as const;
const verdicts = z.array(z.enum(ANY)).optional();

const ruleSchema = z.looseObject({
  permitted: verdicts,
  required: verdicts,
  score: z.union([z.tuple([z.coerce.number(), z.coerce.number()]), z.coerce.number()]).optional(),
  language: z.string().optional(),
  entrypoint: z.string().optional(),
  model_solution: z.string().optional(),
  use_for_time_limit: z.string().optional(),
  authors: z.unknown().optional(),
});

export type SubmissionRule = z.infer<typeof ruleSchema>;
type RulesByGlob = ReadonlyMap<string, SubmissionRule>;

const CURRENT_RULES: Readonly<Record<string, SubmissionRule>> = {
  accepted: { permitted: ['AC'] },
  rejected: { required: [...FAILURES] },
  partially_accepted: { required: [...FAILURES] },
  wrong_answer: { permitted: ['AC', 'WA'], required: ['WA'] },
  time_limit_exceeded: { permitted: ['AC', 'TLE'], required: ['TLE'] },
  run_time_error: { permitted: ['AC', 'RTE'], required: ['RTE'] },
  brute_force: { permitted: ['AC', 'TLE', 'RTE'], required: ['TLE', 'RTE'] },
};

/** In the legacy format, a folder names the worst verdict, so an earlier case may get a less serious failure. */
const LEGACY_RULES: Readonly<Record<string, SubmissionRule>> = {
  ...CURRENT_RULES,
  time_limit_exceeded: { permitted: ['AC', 'TLE', 'WA'], required: ['TLE'] },
  run_time_error: { permitted: ['AC', 'RTE', 'TLE', 'WA'], required: ['RTE'] },
};

/**
 * Kattis and DOMjudge have no verdict for memory: a program that runs out of it crashes. They let an endless loop that
 * prints run until the time limit, where it is an OLE here.
 */
const OUR_VERDICTS: readonly (readonly [names: RegExp, verdicts: readonly Verdict[]])[] = [
  [/^(AC|ACCEPTED|CORRECT)$/, ['AC']],
  [/^(WA|WRONG.ANSWER|NO.OUTPUT)$/, ['WA']],
  [/^(TLE|TIMELIMIT|TIME.LIMIT.EXCEEDED)$/, ['TLE', 'OLE']],
  [/^(RTE|RUN.ERROR|RUN.TIME.ERROR)$/, ['RE', 'MLE']],
  [/^OUTPUT.LIMIT(.EXCEEDED)?$/, ['OLE']],
  [/^COMPILER?.ERROR$/, ['CE']],
];

/** Returns the rules by glob. An entry in submissions.yaml that names a standard folder changes that folder's rule. */
export function readRules(pack: Package, isLegacy: boolean): RulesByGlob {
  const rules = new Map(Object.entries(isLegacy ? LEGACY_RULES : CURRENT_RULES));
  for (const [glob, rule] of Object.entries(readYaml(pack, RULES_FILE, z.record(z.string(), ruleSchema)))) {
    rules.set(glob, { ...rules.get(glob), ...rule });
    const unchecked = Object.keys(rule).filter((key) => !(key in ruleSchema.shape));
    if (unchecked.length > 0)
      pack.notes.push(`Left out what ${RULES_FILE} asks of ${glob} under ${unchecked.join(', ')}.`);
  }
  return rules;
}

/** Returns the rules that apply to a submission. `name` is relative to submissions/. */
export function rulesFor(rules: RulesByGlob, name: string): SubmissionRule[] {
  return [...rules].filter(([glob]) => matchesGlob(glob, name)).map(([, rule]) => rule);
}

/** Returns the verdicts that a submission may get, or [] if unknown. DOMjudge's tag has priority over the rules. */
export function expectedOf(pack: Package, path: string, rules: readonly SubmissionRule[]): Verdict[] {
  const tags = filesAt(pack, path).flatMap((file) => [...textOf(pack, file).matchAll(/@EXPECTED_RESULTS@:(.*)/gi)]);
  const names = tags.length > 0 ? tags.flatMap(([, list = '']) => namesIn(list)) : permittedBy(rules);
  const lists = names.map((name) => OUR_VERDICTS.find(([pattern]) => pattern.test(name))?.[1]);
  return lists.includes(undefined) ? [] : [...new Set(lists.flatMap((list) => list ?? []))];
}

/** Returns the one score that a rule allows. Scores here are rounded to hundredths, so a narrow range is one score. */
export function exactScoreOf({ score }: SubmissionRule): number | undefined {
  if (score === undefined) return undefined;
  const [low, high] = typeof score === 'number' ? [score, score] : score;
  return Math.abs(high - low) <= NARROW_RANGE ? roundScore((low + high) / 2) : undefined;
}

function namesIn(list: string): string[] {
  return list.toUpperCase().match(/[A-Z][A-Z_-]*/g) ?? [];
}

function permittedBy(rules: readonly SubmissionRule[]): string[] {
  if (!rules.some(({ permitted, required, score }) => (permitted ?? required ?? score) !== undefined)) return [];
  const mayPass = rules.every(({ required = ANY }) => required.some((name) => name === 'AC'));
  const order = new Set([...rules.flatMap(({ required = [] }) => required), ...ANY]);
  return [...order].filter(
    (name) => (name !== 'AC' || mayPass) && rules.every(({ permitted = ANY }) => permitted.some((one) => one === name)),
  );
}

/**
 * Whether a glob matches a submission, or a folder that holds it. This follows all positions that the glob can reach
 * in the name at once, because a regular expression could backtrack for hours on a glob with many `*`.
 */
function matchesGlob(glob: string, name: string): boolean {
  const advance = (starts: number[], character: string): number[] => {
    if (character !== '*') return starts.filter((at) => name[at] === character).map((at) => at + 1);
    const reached = new Set(starts);
    for (const at of reached) if (at < name.length && name[at] !== '/') reached.add(at + 1);
    return [...reached];
  };
  let positions = [0];
  for (const part of glob.replace(/\/$/, '').split(/(\{[^{}]*\})/)) {
    const choices = /^\{([^{}]*)\}$/.exec(part)?.[1]?.split(',') ?? [part];
    positions = [...new Set(choices.flatMap((choice) => choice.split('').reduce(advance, positions)))];
  }
  return positions.some((at) => at === name.length || name[at] === '/');
}
