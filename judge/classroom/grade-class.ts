import { type GradeOptions, grade } from '../grading/grade.ts';
import { headingsOf } from '../grading/headings.ts';
import { languagesOf } from '../languages/registry.ts';
import { storeList, warningsIn } from '../messages/stored.ts';
import { findMistakes } from '../model/class/mistakes.ts';
import { groupBy } from '../model/group-by.ts';
import type { Solution } from '../model/problem.ts';
import type { Report } from '../model/report/report.ts';
import { compareResults } from '../model/report/result.ts';
import type { SelectedWork } from '../workspace/selection.ts';
import type { Course } from './course.ts';
import { overrideWarnings, scoreStudent } from './marks.ts';
import { withCheckedProblems } from './preflight.ts';
import { excuseProblemCode, type Witnesses } from './problem-code.ts';

/** The solutions are ordered by student, so that an interrupted run leaves complete grades. */
export function solutionsOf({ members, problems }: Course): Solution[] {
  return members.flatMap(({ id: student, submission }) =>
    problems.flatMap(({ id: problem }): Solution[] => {
      const attempt = submission?.attempts.get(problem);
      if (attempt?.state !== 'found') return [];
      const { path, language, readSource } = attempt;
      return [{ problem, path, language, readSource, student, expected: ['AC'] }];
    }),
  );
}

export interface ClassGradeOptions extends GradeOptions {
  /** Gives the teacher's solutions of a problem and the whole class's, also where only some students are graded. */
  readonly witnessesOf: Witnesses['solutionsOf'];
}

export async function gradeClass(course: Course, options: ClassGradeOptions, dryRun: boolean): Promise<Report> {
  const { problems, members, warnings, marking } = course;
  const solutions = dryRun ? [] : solutionsOf(course);
  const work = { problems, warnings, solutions };
  const hasManualMarks = Object.keys(marking?.manual ?? {}).length > 0;
  const report = dryRun
    ? await gradeOnce(work, options)
    : await withCheckedProblems(work, options, hasManualMarks, (prepared) => gradeOnce(work, { ...options, prepared }));
  const results = new Map(report.results.map((result) => [`${result.problem}/${result.student}`, result]));
  const scoring = {
    ...course,
    resultOf: dryRun ? undefined : (student: string, problem: string) => results.get(`${problem}/${student}`),
  };
  const students = members.map((member) => scoreStudent(member, scoring));
  return {
    ...report,
    ...storeList('warnings', [...warningsIn(report), ...overrideWarnings(students, course.latePenalty)]),
    problems: await headingsOf(problems),
    students,
    mistakes: findMistakes(report.results),
    assignment: { ...course.assignment, ...(dryRun && { dryRun }) },
  };
}

/** The members of a team share a solution. It is judged once, so that they cannot get different verdicts. */
async function gradeOnce(work: SelectedWork, options: ClassGradeOptions): Promise<Report> {
  const sharers = groupBy(work.solutions, ({ problem, path }) => `${problem}/${path}`);
  const report = await grade({ ...work, solutions: [...sharers.values()].flatMap((all) => all.slice(0, 1)) }, options);
  const { executor, settings, signal, prepared } = options;
  const settled = await excuseProblemCode(report.results, work.problems, languagesOf(settings), {
    solutionsOf: options.witnessesOf,
    judge: async (solutions) => (await grade({ ...work, solutions }, { executor, settings, signal, prepared })).results,
  });
  const results = settled.flatMap(
    (result) =>
      sharers.get(`${result.problem}/${result.solution}`)?.map(({ student }) => ({ ...result, student })) ?? result,
  );
  return { ...report, results: results.sort(compareResults) };
}
