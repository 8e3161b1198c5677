// A driver, an interactor or a provided file runs with every solution, so a mistake in it looks like the students' mistake.

import { parse } from 'node:path';
import { wholeWord } from '../discovery/by-name.ts';
import { hasExtension } from '../discovery/source-tree.ts';
import { PROBLEM_FAULTS } from '../messages/problems.ts';
import { messageIn, store } from '../messages/stored.ts';
import type { Problem, Solution } from '../model/problem.ts';
import type { Result } from '../model/report/report.ts';
import { decidingCase } from '../model/report/result.ts';
import type { SourceKind } from '../model/settings.ts';

/** Other solutions, whose results may show that a problem's code works. */
export interface Witnesses {
  solutionsOf(problem: Problem): readonly Solution[];
  judge(solutions: readonly Solution[]): Promise<readonly Result[]>;
}

/** Files of the problem that run with the solutions in some languages. */
interface ProblemCode {
  readonly languages: readonly string[];
  /** The driver or the interactor, which every solution uses. */
  readonly program?: string;
  readonly provided: readonly string[];
}

/** Makes a JE of each failure that may lie in the problem's own code, unless some solution is seen to work with it. */
export async function excuseProblemCode(
  results: readonly Result[],
  problems: readonly Problem[],
  kinds: readonly SourceKind[],
  witnesses: Witnesses,
): Promise<Result[]> {
  const excused = new Map<Result, Result>();
  for (const problem of problems) {
    for (const code of codeOf(problem, kinds)) {
      const seen = results.filter((one) => one.problem === problem.id && code.languages.includes(one.language));
      const doubtful = seen.filter((one) => mayBeOurs(one, code) && !isCleared(one, seen, code));
      if (doubtful.length === 0) continue;
      const isNew = ({ path, language }: Solution): boolean =>
        code.languages.includes(language) && !seen.some(({ solution }) => solution === path);
      const others = await witnesses.judge(witnesses.solutionsOf(problem).filter(isNew));
      for (const one of doubtful) if (!isCleared(one, others, code)) excused.set(one, excuse(one, code));
    }
  }
  return results.map((result) => excused.get(result) ?? result);
}

function codeOf({ drivers, provided = {}, interactor }: Problem, kinds: readonly SourceKind[]): ProblemCode[] {
  const built = kinds.map(({ id, extensions, companions }) => ({
    languages: [id],
    program: drivers?.[id]?.path,
    provided: Object.keys(provided).filter((name) => hasExtension(name, [...extensions, ...companions])),
  }));
  const all = [{ languages: kinds.map(({ id }) => id), program: interactor?.path, provided: [] }, ...built];
  return all.filter((code) => code.program !== undefined || code.provided.length > 0);
}

function mayBeOurs(result: Result, code: ProblemCode): boolean {
  if (result.score === null || !result.sources || passesACase(result)) return false;
  const failure = failureOf(result);
  if (code.provided.some((name) => hasWord(failure, name))) return true;
  const isInOwnFile =
    result.verdict === 'CE'
      ? result.sources.some(({ path }) => failure.includes(`${path}:`))
      : decidingCase(result.cases)?.location !== undefined;
  return !isInOwnFile && uses(result, code);
}

/** A compile error is the student's if another solution builds. Any other failure is, if another passes a case. */
function isCleared({ verdict }: Result, others: readonly Result[], code: ProblemCode): boolean {
  return others.some((other) => (verdict === 'CE' ? other.cases.length > 0 : passesACase(other)) && uses(other, code));
}

function uses({ sources = [] }: Result, { program, provided }: ProblemCode): boolean {
  return program !== undefined || provided.some((name) => sources.some(({ text }) => hasWord(text, parse(name).name)));
}

function excuse(result: Result, { program, provided }: ProblemCode): Result {
  const { problem, language, groups } = result;
  const files = [program, ...provided].filter(Boolean).join(', ');
  const message = PROBLEM_FAULTS.noneWorks({
    language,
    files,
    problem,
    verdict: result.verdict,
    cause: messageIn(result.message === undefined ? decidingCase(result.cases) : result),
  });
  const unscored = groups.map((group) => ({ ...group, score: null }));
  // The cases are dropped, because a student would read their verdicts as their own.
  return { ...result, verdict: 'JE', score: null, ...store('message', message), groups: unscored, cases: [] };
}

function passesACase({ cases }: Result): boolean {
  return cases.some(({ verdict, credit }) => verdict === 'AC' || Boolean(credit));
}

function failureOf({ message, cases }: Result): string {
  const failed = decidingCase(cases);
  return message ?? `${failed?.message}\n${failed?.stderr ?? ''}`;
}

/** `my_list` is another name than `list`. */
function hasWord(text: string, word: string): boolean {
  return new RegExp(`(?<!_)${wholeWord(word)}(?!_)`, 'u').test(text);
}
