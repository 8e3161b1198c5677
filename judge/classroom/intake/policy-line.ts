import { lacksMain } from '../../discovery/candidate.ts';
import { uses } from '../../discovery/entry.ts';
import { INTAKE } from '../../messages/class.ts';
import { joinParts } from '../../messages/message.ts';
import { SourceError } from '../../model/problem.ts';
import { forProblem } from '../policy/policy.ts';
import { type MatchInput, nameForPolicy, type ProblemMatch } from './choices.ts';
import type { StudentFile } from './student-files.ts';
import type { ProblemAttempt } from './submission.ts';

const MOST_OFFERED = 20;
const ZERO_REASON = 'Not in the last attempt';

/** Ends each unfinished message with a policy line. One line covers all problems, as YAML allows an id only once. */
export function withPolicyLine(
  matches: ReadonlyMap<string, ProblemMatch>,
  input: MatchInput,
): Map<string, ProblemAttempt> {
  const { student, decision, files } = input;
  const suggested = suggestEntries(matches, input);
  const entry = Object.fromEntries([
    ...Object.entries(decision?.entry ?? {}),
    ...[...suggested].map(([problem, file]) => [problem, nameForPolicy(file, files)]),
  ]);
  const lineWith = (keys: object): string => `${toFlowYaml(student)}: ${toFlowYaml({ ...decision, ...keys })}`;
  const advice = (decision ? INTAKE.replaceLines : INTAKE.addLine)({ line: lineWith({ entry }) });
  const earlier = [...suggested.keys()].filter((problem) => matches.get(problem)?.isEarlier);
  const kept = Object.entries(entry).filter(([problem]) => !earlier.includes(problem));
  const zeroLine = lineWith({
    entry: kept.length > 0 ? Object.fromEntries(kept) : undefined,
    score: { ...decision?.score, ...Object.fromEntries(earlier.map((problem) => [problem, 0])) },
    reason: decision?.reason ?? ZERO_REASON,
  });
  return new Map(
    [...matches].map(([problem, { attempt, choices }]) => {
      if (attempt.state === 'found' || !choices) return [problem, attempt];
      const fix = suggested.has(problem) ? advice : INTAKE.lookFirst({ advice });
      const offered = choices
        .slice(0, MOST_OFFERED)
        .map((one) => ({ name: nameForPolicy(one, files), text: one.text }));
      const toChoose = joinParts([attempt.message, fix], ' ');
      const message = earlier.includes(problem)
        ? joinParts([toChoose, INTAKE.orZero({ line: zeroLine })], '\n')
        : toChoose;
      return [problem, { ...attempt, message, choices: offered }];
    }),
  );
}

/** No file is suggested for two problems. The problem with the fewest choices gets its file first. */
function suggestEntries(
  matches: ReadonlyMap<string, ProblemMatch>,
  { decision }: MatchInput,
): Map<string, StudentFile> {
  const taken = new Set([...matches.values()].map(({ attempt, files }) => attempt.state === 'found' && files[0]));
  const open = [...matches]
    .filter(([problem]) => forProblem(decision?.score, problem) === undefined)
    .map(([problem, { choices = [] }]) => ({ problem, choices }))
    .sort((a, b) => a.choices.length - b.choices.length);
  const suggested = new Map<string, StudentFile>();
  for (const { problem, choices } of open) {
    const free = choices.filter((file) => !taken.has(file));
    const programs = free.filter((one) => !isLibrary(one));
    const isHelper = (one: StudentFile): boolean =>
      programs.some((user) => !/test/i.test(user.name) && uses(user, one));
    const file = programs.find((one) => !isHelper(one)) ?? programs[0] ?? free[0];
    if (!file) continue;
    taken.add(file);
    suggested.set(problem, file);
  }
  return suggested;
}

function isLibrary(file: StudentFile): boolean {
  try {
    return lacksMain(file);
  } catch (error) {
    // The student's source is over the limit on how much is read.
    if (error instanceof SourceError) return false;
    throw error;
  }
}

/** Writes the value as YAML on one line. */
function toFlowYaml(value: unknown): string {
  if (typeof value === 'object' && value !== null) {
    const pairs = Object.entries(value).filter(([, inner]) => inner !== undefined);
    return `{ ${pairs.map(([key, inner]) => `${toFlowYaml(key)}: ${toFlowYaml(inner)}`).join(', ')} }`;
  }
  const text = String(value);
  return /^[\p{L}\p{N}_][\p{L}\p{N}_./+-]*$/u.test(text) && !/^null$/i.test(text) ? text : JSON.stringify(text);
}
