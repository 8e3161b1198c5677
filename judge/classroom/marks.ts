import { basename } from 'node:path';
import { MARKS } from '../messages/class.ts';
import type { Message } from '../messages/message.ts';
import { messageIn, store } from '../messages/stored.ts';
import type { Mark, Student } from '../model/class/class.ts';
import { studentLabel } from '../model/class/named.ts';
import type { Status } from '../model/class/status.ts';
import type { Problem } from '../model/problem.ts';
import type { Result } from '../model/report/report.ts';
import { decidingCase } from '../model/report/result.ts';
import { roundScore, scoreOf, sum } from '../model/score.ts';
import type { ProblemAttempt } from './intake/submission.ts';
import type { ClassMember } from './members.ts';
import type { Grade } from './out-folder.ts';
import type { Due } from './policy/due.ts';
import { askForDays, findLateness, penaltyFor } from './policy/lateness.ts';
import type { Marking } from './policy/manual-marks.ts';
import { type Decisions, forProblem } from './policy/policy.ts';
import { markWithNotes } from './policy/rubric.ts';
import type { LatePenalty } from './policy/schema.ts';
import { maxScoreOf, type Weights, weighGroups } from './policy/weights.ts';

export interface ScoringOptions {
  readonly problems: readonly Problem[];
  readonly weights?: Weights;
  readonly latePenalty: LatePenalty;
  readonly due?: Due;
  readonly decisions: Decisions;
  readonly marking?: Marking;
  /** A dry run has no results, and leaves this out. */
  readonly resultOf?: (student: string, problem: string) => Result | undefined;
}

type RawMark = Pick<Mark, 'state' | 'solution' | 'rawScore' | 'message' | 'messageData'>;

/**
 * A student has a total only if every problem has a score that was judged or that the policy sets, and no manual mark
 * is blank. Each part is rounded before the parts are added, so that the lines of a student's page add up.
 */
export function scoreStudent(member: ClassMember, options: ScoringOptions): Student {
  const { problems, weights, latePenalty, due, decisions, marking, resultOf } = options;
  const { id, name, submission, unlisted } = member;
  const decision = decisions.get(id) ?? {};
  const lateness = findLateness(submission, decision, due);
  const rawMarks = problems.map((problem) => ({
    problem,
    override: forProblem(decision.score, problem.id),
    rawMark: rawMarkOf(
      submission?.attempts.get(problem.id),
      resultOf && (() => weighResult(resultOf(id, problem.id), problem, weights)),
    ),
  }));
  const open = rawMarks.filter(({ override }) => override === undefined).map(({ rawMark }) => rawMark.state);
  // The penalty applies only to work that was handed in, and whose score the policy does not set.
  const penalty = open.some((state) => state !== 'absent') ? penaltyFor(lateness, latePenalty) : 0;
  const manual = listManualMarks(id, marking);
  const adjust = decision.adjust === undefined ? undefined : roundSigned(decision.adjust);
  const hasGivenPoints =
    open.length < rawMarks.length || adjust !== undefined || manual.some(({ score }) => score !== null);
  const workStatus = statusOf(member, open, hasGivenPoints);
  const isScored = workStatus === 'graded' && resultOf !== undefined;
  const blanks = manual.filter(({ score }) => score === null).map((mark) => mark.name);
  let standing: Pick<Student, 'status' | 'message' | 'messageData'> = { status: workStatus };
  if (workStatus === 'graded' && penalty === undefined) {
    standing = { status: 'ambiguous', ...store('message', askForDays(id, decisions.get(id))) };
  } else if (workStatus === 'graded' && blanks.length > 0) {
    standing = {
      status: 'unmarked',
      ...store('message', MARKS.fillIn({ marks: blanks.join(', '), file: basename(marking?.file.path ?? '') })),
    };
  }

  const marks = rawMarks.map(({ problem, override, rawMark }): Mark => {
    const rawScore = rawMark.state === 'absent' && isScored ? 0 : rawMark.rawScore;
    const score = override ?? (rawScore === null || penalty === undefined ? null : rawScore * (1 - penalty));
    return {
      problem: problem.id,
      ...rawMark,
      ...(rawMark.state === 'absent' && submission && problem.callee && { lookedFor: problem.callee.name }),
      rawScore,
      score: score === null ? null : roundScore(score),
      maxScore: maxScoreOf(problem, weights),
      overridden: override !== undefined,
    };
  });
  const lines = [...marks, ...manual];
  const notes = marking?.given?.get(id)?.notes;
  const comments = [marking?.given?.get(id)?.comment, decision.comment].map((text) => text?.trim());
  const comment = [...new Set(comments)].filter(Boolean).join('\n\n');
  const otherIds = member.aliases.filter((alias) => alias !== id);
  return {
    id,
    name,
    ...(otherIds.length > 0 && { otherIds }),
    ...standing,
    ...lateness,
    total: isScored ? totalOf([...lines.map(({ score }) => score), adjust ?? 0]) : null,
    rawTotal: isScored ? totalOf(marks.map(({ rawScore }) => rawScore)) : null,
    maxTotal: roundScore(sum(lines.map(({ maxScore }) => maxScore))),
    penalty: penalty ?? 0,
    ...(manual.length > 0 && { manual }),
    ...(notes && { notes }),
    ...(adjust !== undefined && { adjust }),
    ...(comment && { comment }),
    ...(decision.reason && { reason: decision.reason.trim() }),
    ...(unlisted && { unlisted }),
    marks,
  };
}

/** An override stays in force after a regrade, so it can end up lower than the score that the student earns. */
export function overrideWarnings(students: readonly Student[], latePenalty: LatePenalty): Message[] {
  return students.flatMap((student) =>
    student.marks.flatMap(({ problem, rawScore, score, overridden }) => {
      // If the penalty is not known, the work may earn nothing.
      const earned = roundScore((rawScore ?? 0) * (1 - (penaltyFor(student, latePenalty) ?? 1)));
      if (!overridden || Number(score) >= earned) return [];

      return MARKS.lowOverride({ student: studentLabel(student), problem, score: Number(score), earned });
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

/** The cases are scored again with the weighted points, because the result's own score is already rounded. */
function weighResult(result: Result | undefined, problem: Problem, weights: Weights | undefined): Result | undefined {
  const groups = weighGroups(problem, weights);
  return result && groups && result.score !== null ? { ...result, ...scoreOf(groups, result.cases) } : result;
}

function listManualMarks(id: string, marking: Marking | undefined): NonNullable<Student['manual']> {
  const given = marking?.given?.get(id);
  return Object.entries(marking?.manual ?? {}).map(([name, maxScore]) => {
    const score = markWithNotes(given?.marks[name], name, maxScore, given?.notes);
    return { name, score, maxScore: roundScore(maxScore) };
  });
}

function roundSigned(points: number): number {
  return points < 0 ? 0 - roundScore(-points) : roundScore(points);
}

function rawMarkOf(attempt: ProblemAttempt | undefined, judged: (() => Result | undefined) | undefined): RawMark {
  if (!attempt) return { state: 'absent', rawScore: null };
  if (attempt.state !== 'found') return { state: attempt.state, rawScore: null, ...store('message', attempt.message) };
  const result = judged?.();
  const rawScore = result?.score ?? null;
  if (!judged || rawScore !== null) return { state: 'found', solution: attempt.path, rawScore };
  const failed = result?.verdict === 'JE' && (result.message === undefined ? decidingCase(result.cases) : result);
  const message = failed ? MARKS.judgeError({ cause: messageIn(failed) }) : MARKS.interrupted();
  return { state: 'error', solution: attempt.path, rawScore, ...store('message', message) };
}

/** `open` holds the states of the problems whose score the policy does not set. */
function statusOf({ submission }: ClassMember, open: readonly Mark['state'][], hasGivenPoints: boolean): Status {
  if (open.includes('error')) return 'error';
  if (open.includes('ambiguous')) return 'ambiguous';
  if (hasGivenPoints || open.includes('found')) return 'graded';
  return submission ? 'empty' : 'missing';
}

function totalOf(scores: readonly (number | null)[]): number | null {
  return scores.every((score) => score !== null) ? Math.max(0, roundScore(sum(scores))) : null;
}
