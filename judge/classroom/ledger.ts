import { keyOf } from '../files/hash.ts';
import { appendToJournal, readJournal } from '../files/journal.ts';
import type { Precedents } from '../grading/precedents.ts';
import type { Case, Problem } from '../model/problem.ts';
import type { CaseResult } from '../model/report.ts';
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
  const caseKeys = new Map<Problem, ReadonlyMap<Case, string>>();
  const write = (entry: Entry): void => {
    try {
      if (use.writes) appendToJournal(path, entry);
    } catch {
      // The outcome is sound all the same, and a disk that stays full will refuse the reports.
    }
  };
  return ({ solution, source, problem, limits }) => {
    const of = shortKey([solution.student, source, limits, settings.languages[source.language], settings.typecheck]);
    const { compileError, outcomes } = standings.get(of) ?? {};
    const keys = caseKeys.get(problem) ?? caseKeysOf(problem);
    caseKeys.set(problem, keys);
    return {
      compileError,
      find(testCase) {
        const outcome = outcomes?.get(keys.get(testCase) ?? '');
        const { name, group, sample, input } = testCase;
        return outcome && { name, group, sample, inputHash: input.hash, ...outcome, cached: true };
      },
      add(testCase, { name: _name, group: _group, sample: _sample, inputHash: _hash, cached: _cached, ...outcome }) {
        const on = keys.get(testCase);
        if (on) write({ of, on, outcome });
      },
      addCompileError: (message) => write({ of, compileError: message }),
    };
  };
}

/** The latest entry counts. */
function standingsOf(entries: readonly Entry[]): Map<string, Standing> {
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
function caseKeysOf({ id, checker, cases }: Problem): Map<Case, string> {
  const copies = new Map<string, number>();
  return new Map(
    cases.map((testCase) => {
      const key = shortKey([id, checker, testCase.input, testCase.answer]);
      copies.set(key, (copies.get(key) ?? 0) + 1);
      return [testCase, `${key}${copies.get(key)}`];
    }),
  );
}

function shortKey(value: unknown): string {
  return keyOf(value).slice(0, KEY_DIGITS);
}
