// Makes a case of each test of a problem's suites.

import { posix } from 'node:path';
import type { Session } from '../../executor/session.ts';
import { contentOf } from '../../files/content.ts';
import { causeOfError, MessageError } from '../../messages/error.ts';
import type { Message } from '../../messages/message.ts';
import { SUITE_FAULTS } from '../../messages/suites.ts';
import { InputError, messageOf } from '../../model/diagnostic.ts';
import { escapePattern } from '../../model/escape-pattern.ts';
import { groupBy } from '../../model/group-by.ts';
import { type Case, type ListedCase, type ListedSuite, type Problem, type Suite, testOf } from '../../model/problem.ts';
import { type FoundTest, findTests, suiteFor } from './reference-tests.ts';

type ListingSession = Session & { readonly signal?: AbortSignal };

const NOTHING = contentOf('');
const SHOWN_NAMES = 5;

const listings = new WeakMap<Problem, { readonly executor: Session['executor']; readonly listed: Promise<Problem> }>();

/**
 * Gives the problem with its suites' tests among its cases. What is wrong with a suite is the `fault` of a case. It
 * throws only if a framework is missing.
 */
export async function listTests(problem: Problem, session: ListingSession): Promise<Problem> {
  if (!lacksTests(problem)) return problem;
  const known = listings.get(problem);
  if (known?.executor === session.executor) return known.listed;
  const listed = addTests(problem, problem.suites ?? [], session);
  listings.set(problem, { executor: session.executor, listed });
  return listed;
}

/** Tells whether the problem has suites whose tests are not yet among its cases. */
export function lacksTests({ suites, cases }: Problem): boolean {
  return suites !== undefined && !cases.some(testOf);
}

/** Throws if a framework of the problem's suites is missing. */
export async function requireFrameworks({ suites = [] }: Problem, { executor }: Session): Promise<void> {
  for (const { file, place } of suites) {
    await executor.framework?.(file.language, file.framework).catch((error: unknown) => {
      throw new InputError(`${place}: ${file.path} cannot be run. ${messageOf(error)}`);
    });
  }
}

async function addTests(problem: Problem, suites: readonly ListedSuite[], session: ListingSession): Promise<Problem> {
  await requireFrameworks(problem, session);
  const leftOut: Message[] = [];
  const casesOf = new Map<ListedSuite, Case[]>();
  for (const entries of groupBy(suites, ({ file }) => file.path).values()) {
    const [first] = entries as [ListedSuite];
    try {
      const { suite, tests } = await readTests(problem, entries, session);
      const skipped = tests.filter(({ name, isSkipped }) => isSkipped && entries.some((one) => chooses(one, name)));
      const names = skipped.map(({ name }) => name).join(', ');
      if (names) leftOut.push(SUITE_FAULTS.leftOut({ file: suite.path, names }));
      const running = tests.filter(({ isSkipped }) => !isSkipped);
      for (const [entry, chosen] of choose(entries, running, problem.referenceProgram !== undefined)) {
        casesOf.set(
          entry,
          chosen.map((test) => caseOf(entry, suite, test)),
        );
      }
    } catch (error) {
      const unknown = { name: first.file.entry, fault: causeOfError(error) };
      casesOf.set(first, [caseOf(first, suiteFor(first.file, ''), unknown)]);
    }
  }
  const testsAfter = (count: number): Case[] =>
    suites.flatMap((one) => (one.after === count && casesOf.get(one)) || []);
  const cases = [...testsAfter(0), ...problem.cases.flatMap((one, index) => [one, ...testsAfter(index + 1)])];
  return { ...problem, cases: withUniqueNames(cases), leftOut };
}

/** A handout has no reference, so its entries give the solution's name and the tests' whole names. */
async function readTests(
  problem: Problem,
  entries: readonly ListedSuite[],
  { signal = new AbortController().signal, ...session }: ListingSession,
): Promise<{ suite: Suite; tests: FoundTest[] }> {
  const [{ file, solutionName }] = entries as [ListedSuite];
  const reference = problem.referenceProgram;
  const source = reference?.readSource();
  const suite = suiteFor(file, solutionName ?? posix.basename(source?.entry ?? ''), source);
  if (reference) return { suite, tests: await findTests(problem, reference, suite, { ...session, signal }) };
  return { suite, tests: entries.flatMap(({ tests = [] }) => tests.map((name) => ({ name }))) };
}

function choose(
  entries: readonly ListedSuite[],
  tests: readonly FoundTest[],
  hasPatterns: boolean,
): Map<ListedSuite, FoundTest[]> {
  const owners = new Map<FoundTest, ListedSuite>();
  for (const entry of entries) {
    const { place, file } = entry;
    if (tests.length === 0) throw new MessageError(SUITE_FAULTS.noTests({ file: file.path }));
    const unused = entry.tests?.find((pattern) => !tests.some(({ name }) => fits(pattern, name)));
    if (unused !== undefined) {
      const names = tests.slice(0, SHOWN_NAMES).map(({ name }) => name);
      throw new MessageError(
        SUITE_FAULTS.noMatch({ place, file: file.path, pattern: unused, names: names.join(', ') }),
      );
    }
    for (const test of tests.filter(({ name }) => (hasPatterns ? chooses(entry, name) : entry.tests?.includes(name)))) {
      const owner = owners.get(test);
      // An entry without `tests` takes the tests that no other entry names.
      if (owner && !owner.tests === !entry.tests) {
        throw new MessageError(SUITE_FAULTS.chosenTwice({ place, test: test.name, other: owner.place }));
      }
      if (!owner?.tests) owners.set(test, entry);
    }
  }
  const chosen = new Map(entries.map((entry) => [entry, tests.filter((test) => owners.get(test) === entry)]));
  const empty = entries.find((entry) => chosen.get(entry)?.length === 0);
  if (empty) throw new MessageError(SUITE_FAULTS.noneLeft({ place: empty.place }));
  return chosen;
}

function chooses({ tests }: ListedSuite, name: string): boolean {
  return tests?.some((pattern) => fits(pattern, name)) ?? true;
}

/** `*` stands for any text. A pattern may leave out the test's class or group, and its parameters. */
function fits(pattern: string, name: string): boolean {
  const parts = pattern.normalize().split('*').map(escapePattern);
  return new RegExp(`(^|\\.|::|#| > )${parts.join('.*')}($|\\[|\\(| \\[|\\.|::| > )`, 's').test(name.normalize());
}

function caseOf({ group, sample, hint }: ListedSuite, suite: Suite, { name, fault }: FoundTest): Case {
  // The input is never read. It tells a test from all others, where two reports are compared.
  const input = contentOf(`${suite.path}\n${name}\n`);
  return { name, group, sample, hint, input, answer: NOTHING, test: { suite, name }, ...(fault && { fault }) };
}

function withUniqueNames(cases: readonly ListedCase[]): ListedCase[] {
  const byName = groupBy(cases, ({ name }) => name);
  return cases.map((one) =>
    'test' in one && one.test && byName.get(one.name)?.length !== 1
      ? { ...one, name: `${one.test.suite.path.replace(/^testcases\//, '')}: ${one.name}` }
      : one,
  );
}
