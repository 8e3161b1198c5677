import type { Mark, Status, Student } from '../model/class/class.ts';
import { studentLabel } from '../model/class/named.ts';
import type { Problem } from '../model/problem.ts';
import type { Result } from '../model/report/report.ts';
import { decidingCase } from '../model/report/result.ts';
import { roundScore, scoreOf, sum } from '../model/score.ts';
import type { ProblemAttempt } from './intake/submission.ts';
import type { ClassMember } from './members.ts';
import type { Grade } from './out-folder.ts';
import { forProblem } from './policy.ts';
import type { StudentPolicy } from './policy-schema.ts';

export interface ScoringOptions {
  readonly problems: readonly Problem[];
  readonly latePenalty: number;
  readonly decisions: ReadonlyMap<string, StudentPolicy>;
  /** A dry run has no results, and leaves this out. */
  readonly resultOf?: (student: string, problem: string) => Result | undefined;
}

type RawMark = Pick<Mark, 'state' | 'solution' | 'rawScore' | 'message'>;

/** A student has a total only if every problem has a score that was judged or that the policy sets. */
export function scoreStudent(
  member: ClassMember,
  { problems, latePenalty, decisions, resultOf }: ScoringOptions,
): Student {
  const { id, name, submission, unlisted } = member;
  const decision = decisions.get(id) ?? {};
  const late = decision.late ?? submission?.late ?? false;
  const rawMarks = problems.map((problem) => ({
    problem,
    override: forProblem(decision.score, problem.id),
    rawMark: rawMarkOf(submission?.attempts.get(problem.id), resultOf && (() => resultOf(id, problem.id))),
  }));
  const open = rawMarks.filter(({ override }) => override === undefined).map(({ rawMark }) => rawMark.state);
  const status = statusOf(member, open, open.length < rawMarks.length);
  // The penalty applies only to work that was handed in, and whose score the policy does not set.
  const penalty = late && open.some((state) => state !== 'absent') ? latePenalty : 0;
  const isScored = status === 'graded' && resultOf !== undefined;

  const marks = rawMarks.map(({ problem, override, rawMark }): Mark => {
    const rawScore = rawMark.state === 'absent' && isScored ? 0 : rawMark.rawScore;
    const score = override ?? (rawScore === null ? null : rawScore * (1 - penalty));
    const { maxScore } = scoreOf(problem.groups, []);
    return { problem: problem.id, ...rawMark, rawScore, score, maxScore, overridden: override !== undefined };
  });
  return {
    id,
    name,
    status,
    late,
    total: isScored ? totalOf(marks.map(({ score }) => score)) : null,
    rawTotal: isScored ? totalOf(marks.map(({ rawScore }) => rawScore)) : null,
    maxTotal: roundScore(sum(marks.map(({ maxScore }) => maxScore))),
    penalty,
    ...(decision.reason && { reason: decision.reason.trim() }),
    ...(unlisted && { unlisted }),
    marks: marks.map((mark) => ({ ...mark, score: mark.score === null ? null : roundScore(mark.score) })),
  };
}

/** An override stays in force after a regrade, so it can end up lower than the score that the student earns. */
export function overrideWarnings(students: readonly Student[], latePenalty: number): string[] {
  return students.flatMap((student) =>
    student.marks.flatMap(({ problem, rawScore, score, overridden }) => {
      const earned = roundScore((rawScore ?? 0) * (student.late ? 1 - latePenalty : 1));
      if (!overridden || Number(score) >= earned) return [];
      const facts = `the policy sets the score for ${problem} to ${score}, but the work earns ${earned} without it`;
      return `Student ${studentLabel(student)}: ${facts}. If that is not meant, remove the score from the policy file.`;
    }),
  );
}

/** Adds the earlier grade to each student whose grade has changed. */
export function withMoves(students: readonly Student[], earlier: readonly Grade[]): Student[] {
  const before = new Map(earlier.map(({ id, status, total }) => [id, { status, total }]));
  return students.map((student) => {
    const previous = before.get(student.id);
    const hasMoved = previous && (previous.status !== student.status || previous.total !== student.total);
    return hasMoved ? { ...student, previous } : student;
  });
}

function rawMarkOf(attempt: ProblemAttempt | undefined, judged: (() => Result | undefined) | undefined): RawMark {
  if (!attempt) return { state: 'absent', rawScore: null };
  if (attempt.state !== 'found') return { state: attempt.state, rawScore: null, message: attempt.message };
  const result = judged?.();
  const rawScore = result?.score ?? null;
  if (!judged || rawScore !== null) return { state: 'found', solution: attempt.path, rawScore };
  const cause = result?.verdict === 'JE' && (result.message ?? decidingCase(result.cases)?.message);
  const message = cause ? `A judge error: ${cause}` : 'Grading was interrupted. Run the command again to resume.';
  return { state: 'error', solution: attempt.path, rawScore, message };
}

/** `open` holds the states of the problems whose score the policy does not set. */
function statusOf({ submission }: ClassMember, open: readonly Mark['state'][], hasOverride: boolean): Status {
  if (open.includes('error')) return 'error';
  if (open.includes('ambiguous')) return 'ambiguous';
  if (hasOverride || open.includes('found')) return 'graded';
  return submission ? 'empty' : 'missing';
}

function totalOf(scores: readonly (number | null)[]): number | null {
  return scores.every((score) => score !== null) ? roundScore(sum(scores)) : null;
}
