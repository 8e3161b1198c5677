import type { Executor } from '../executor/executor.ts';
import { caseKeysFor, judgingLanguagesOf, submissionKeyOf, worthBehind } from '../executor/keys.ts';
import type { Session } from '../executor/session.ts';
import { keyOf } from '../files/hash.ts';
import { hashInput } from '../grading/case-input.ts';
import { createSetup } from '../grading/language-files.ts';
import type { OutcomeQuery, OutcomeStore } from '../grading/outcome-store.ts';
import { joinParts } from '../messages/message.ts';
import type { Case } from '../model/problem.ts';
import type { CaseResult } from '../model/report/report.ts';
import { worthOf } from '../model/score.ts';
import { format1CaseKeysFor, format1SubmissionKeyOf, shorten } from './format-1-keys.ts';
import { type LoggedCase, type LoggedMachine, OutcomeLog } from './outcome-log.ts';

interface OutcomeStoreOptions {
  readonly reads: boolean;
  readonly writes: boolean;
  /** These paths are left out of any `readable` folder that contains them. */
  readonly hidden?: readonly string[];
}

type CaseKeys = ReadonlyMap<Case, string>;

/**
 * Stores each outcome of an assignment at once. Unlike the cache, the store stays valid with a new machine or
 * toolchain, so that a regrade changes no grade by chance.
 */
export function openOutcomeStore(
  path: string,
  { settings, executor }: Session,
  options: OutcomeStoreOptions,
): OutcomeStore {
  const log = new OutcomeLog(path, options.writes);
  const setup = createSetup(settings, options.hidden);
  const keysOf = memoizeCaseKeys((problem) => caseKeysFor(setup, problem));
  const format1KeysOf = memoizeCaseKeys(format1CaseKeysFor);

  /** Moves entries of format 1 to the present keys, once. The old keys miss some changes that must cause a new run. */
  const migrate = (query: OutcomeQuery, of: string): void => {
    const oldOf = format1SubmissionKeyOf(query, settings);
    const olds = log.entriesOf(oldOf)?.cases;
    if (!olds?.size) return;
    for (const [testCase, on] of keysOf(query)) {
      const oldOn = format1KeysOf(query).get(testCase) ?? '';
      // Format 1 stored the credit from a Kattis score under a key that includes the worth of the case.
      for (const old of [olds.get(oldOn), olds.get(`${oldOn}/${worthOf(query.problem, testCase)}`)]) {
        if (!old) continue;
        const worth = worthBehind(query.problem, testCase, old.outcome);
        const entry = { of, on, outcome: old.outcome, worth, replaces: { of: oldOf, on: old.on } };
        log.remember(entry);
        log.write(entry);
      }
    }
  };

  return async (query) => {
    const { solution, source, problem, limits } = query;
    const of = shorten(submissionKeyOf(setup, solution.student, source, limits));
    const keys = keysOf(query);
    const here = await describeMachine(executor, [source.language, ...judgingLanguagesOf(problem)]);
    migrate(query, of);
    const { build, cases } = (options.reads && log.entriesOf(of)) || {};
    const entryOf = (testCase: Case): LoggedCase | undefined => {
      const entry = cases?.get(keys.get(testCase) ?? '');
      return entry?.worth === undefined || entry.worth === worthOf(problem, testCase) ? entry : undefined;
    };
    return {
      compileError: build && isSameInstallation(build, here) ? joinParts([build.compileError], '') : undefined,
      hasEarned: query.cases.map(entryOf).some((entry) => entry && hasEarned(entry)),
      find(testCase) {
        const entry = entryOf(testCase);
        return entry && isReusable(entry, here) ? resultOf(testCase, entry) : undefined;
      },
      findLatest(testCase) {
        const entry = entryOf(testCase);
        return entry && resultOf(testCase, entry);
      },
      add(testCase, { name: _name, group: _group, sample: _sample, inputHash: _hash, cached: _cached, ...outcome }) {
        const on = keys.get(testCase);
        if (on) log.write({ of, on, outcome, worth: worthBehind(problem, testCase, outcome), ...here });
      },
      warnings: log.warningsOf(of),
      setWarnings(warnings) {
        if (keyOf(warnings) !== keyOf(log.warningsOf(of))) log.write({ of, warnings });
      },
      addCompileError: (compileError) => log.write({ of, compileError, ...here }),
    };
  };
}

/**
 * An outcome that earned points is always reused. A failure may come from a missing package or a broken toolchain, so
 * it is reused only with the same installation. A TLE is also reused on another CPU, whose speed could change it.
 */
function isReusable(entry: LoggedCase, here: LoggedMachine): boolean {
  if (hasEarned(entry) || isSameInstallation(entry, here)) return true;
  return entry.outcome.verdict === 'TLE' && entry.cpu !== undefined && entry.cpu !== here.cpu;
}

function hasEarned({ outcome: { verdict, credit = 0 } }: LoggedCase): boolean {
  return verdict === 'AC' || credit > 0;
}

/** A machine that lacks the toolchain cannot give a better result, so it counts as the same installation. */
function isSameInstallation({ installation }: LoggedMachine, here: LoggedMachine): boolean {
  return installation !== undefined && installation === (here.installation ?? installation);
}

async function describeMachine(executor: Executor, languages: readonly string[]): Promise<LoggedMachine> {
  const toolchains = await Promise.all(languages.map((language) => executor.toolchain(language))).catch(() => {});
  const installation = toolchains ? shorten(keyOf(toolchains.map((one) => one.installation))) : undefined;
  return { installation, cpu: executor.machine.cpu };
}

function resultOf(testCase: Case, { outcome }: LoggedCase): CaseResult {
  const { name, group, sample } = testCase;
  return { name, group, sample, inputHash: hashInput(testCase), ...outcome, cached: true };
}

/** Computes a problem's case keys once. Cases with the same data are numbered, since each has its own outcome. */
function memoizeCaseKeys(
  keysFor: (problem: OutcomeQuery['problem']) => (testCase: Case) => string | undefined,
): (query: OutcomeQuery) => CaseKeys {
  const known = new Map<readonly Case[], CaseKeys>();
  return ({ problem, cases }) => {
    const earlier = known.get(cases);
    if (earlier) return earlier;
    const keyOfCase = keysFor(problem);
    const keys = new Map<Case, string>();
    const copies = new Map<string, number>();
    for (const testCase of cases) {
      const key = testCase.fault === undefined && keyOfCase(testCase);
      if (!key) continue;
      copies.set(key, (copies.get(key) ?? 0) + 1);
      keys.set(testCase, `${shorten(key)}${copies.get(key)}`);
    }
    known.set(cases, keys);
    return keys;
  };
}
