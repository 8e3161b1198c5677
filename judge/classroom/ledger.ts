import { deepKeyOf, keyOf } from '../files/hash.ts';
import { appendToJournal, readJournal } from '../files/journal.ts';
import type { Precedents } from '../grading/precedents.ts';
import type { Case, Problem } from '../model/problem.ts';
import type { CaseResult } from '../model/report.ts';
import { worthOf } from '../model/score.ts';
import type { Settings } from '../model/settings.ts';

type Outcome = Omit<CaseResult, 'name' | 'group' | 'sample' | 'inputHash' | 'cached'>;

/** `of` names a student's source under its limits, and `on` a case with its checker. */
type Entry = { readonly of: string } & (
  | { readonly on: string; readonly outcome: Outcome }
  | { readonly compileError: string }
);

interface Standing {
  compileError?: string;
  readonly outcomes: Map<string, Outcome>;
}

const KEY_DIGITS = 24;

/**
 * An assignment's outcomes, each written as it is reached. Unlike the cache, it outlasts a new machine or toolchain,
 * so that a regrade moves no grade by chance.
 */
export function openLedger(path: string, settings: Settings, use: { reads: boolean; writes: boolean }): Precedents {
  const standings = standingsOf(use.reads ? readJournal<Entry>(path) : []);
  const caseKeys = new Map<readonly Case[], ReadonlyMap<Case, string>>();
  const write = (entry: Entry): void => {
    try {
      if (use.writes) appendToJournal(path, entry);
    } catch {
      // The outcome is sound all the same, and a disk that stays full will refuse the reports.
    }
  };
  return ({ solution, source, problem, cases, limits }) => {
    const of = shortKey([solution.student, source, limits, settings.languages[source.language], settings.typecheck]);
    const { compileError, outcomes } = standings.get(of) ?? {};
    const keys = caseKeys.get(cases) ?? caseKeysOf(problem, cases);
    caseKeys.set(cases, keys);
    // A Kattis score is in points, so the credit that it gave holds only while the case is worth the same.
    const isInPoints = [problem.checker, problem.interactor].some(
      (one) => one && 'protocol' in one && one.protocol === 'kattis',
    );
    const creditKey = (key: string, testCase: Case): string =>
      isInPoints ? `${key}/${worthOf(problem, testCase)}` : key;
    return {
      compileError,
      find(testCase) {
        const key = keys.get(testCase) ?? '';
        const outcome = outcomes?.get(creditKey(key, testCase)) ?? outcomes?.get(key);
        const { name, group, sample, input } = testCase;
        return outcome && { name, group, sample, inputHash: input.hash, ...outcome, cached: true };
      },
      add(testCase, { name: _name, group: _group, sample: _sample, inputHash: _hash, cached: _cached, ...outcome }) {
        const on = keys.get(testCase);
        if (on) write({ of, on: outcome.credit === undefined ? on : creditKey(on, testCase), outcome });
      },
      addCompileError: (message) => write({ of, compileError: message }),
    };
  };
}

/** The latest entry counts. */
function standingsOf(entries: Iterable<Entry>): Map<string, Standing> {
  const standings = new Map<string, Standing>();
  for (const entry of entries) {
    const standing: Standing = standings.get(entry.of) ?? { outcomes: new Map() };
    standings.set(entry.of, standing);
    standing.compileError = 'compileError' in entry ? entry.compileError : undefined;
    if ('on' in entry) standing.outcomes.set(entry.on, entry.outcome);
  }
  return standings;
}

/** Cases with the same data are numbered, since each had an outcome of its own. */
function caseKeysOf({ id, checker, interactor }: Problem, cases: readonly Case[]): Map<Case, string> {
  const judges = checker.kind === 'program' || interactor ? deepKeyOf([checker, interactor]) : checker;
  const copies = new Map<string, number>();
  return new Map(
    cases
      .filter(({ fault }) => fault === undefined)
      .map((testCase) => {
        const key = shortKey([id, judges, testCase.input, testCase.answer]);
        copies.set(key, (copies.get(key) ?? 0) + 1);
        return [testCase, `${key}${copies.get(key)}`];
      }),
  );
}

function shortKey(value: unknown): string {
  return keyOf(value).slice(0, KEY_DIGITS);
}
