// The program that runs a file of vitest or Jest tests, as model/suites.ts describes. suite.ts embeds it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type File, getFn, type Suite, startTests, type Test, type VitestRunner } from '@vitest/runner';
import { getNames, getSuites, getTests } from '@vitest/runner/utils';
import { processError } from '@vitest/utils/error';
import { setSafeTimers } from '@vitest/utils/timers';
import { CONTROL_TEST, type SuiteRequest } from '../../../model/suites.ts';
import { createApi } from './api.ts';
import { emit, startTest } from './events.ts';
import { checkCount, expect, matchersFail, matchThrownAsJest, startCounting } from './expect.ts';
import { describeFailure, isAssertion, type Thrown } from './failure.ts';

declare const setup: { script: string; isJest: boolean; numberedNames: string[] };

const request: SuiteRequest = JSON.parse(readFileSync(0, 'utf8') || '{}');
const script = join(__dirname, setup.script);
const [later, exit] = [setImmediate, process.exit.bind(process)];
const names = new Map<Test, string>();
const unstarted = new Set<Test>();
/** A test stays open until the next one starts, so that it answers for the `afterAll` hooks that follow it. */
let open: { test: Test; end: ReturnType<typeof startTest>; errors: Thrown[] } | undefined;
let interrupt: ((error: unknown) => void) | undefined;

/** Node reports an unhandled rejection only once the promises at hand have settled. */
const settle = (): Promise<void> => new Promise((resolve) => later(resolve));
const chosenIn = (suite: Suite): Test[] => getTests(suite).filter(({ mode }) => mode === 'run');

function begin(test: Test | undefined): void {
  if (open?.test === test) return;
  if (open) {
    const { result } = open.test;
    const [error] = [...(result?.errors ?? []), ...open.errors];
    if (!error) open.end({ outcome: result?.state === 'pass' ? 'passed' : 'skipped' });
    else
      open.end({
        outcome: isAssertion(error) ? 'failed' : 'error',
        failure: describeFailure(error, script, setup.numberedNames),
      });
  }
  if (test) unstarted.delete(test);
  open = test && { test, end: startTest(names.get(test) ?? test.name), errors: [] };
}

function runControl(): void {
  startTest(CONTROL_TEST)({ outcome: matchersFail() ? 'failed' : 'passed' });
}

function failLoading(error: Thrown): never {
  emit({ type: 'load-failed', failure: describeFailure(error, script, setup.numberedNames) });
  return exit(0);
}

/** Names the tests, and leaves only the requested ones to run, one at a time. */
function choose(file: File): void {
  const wanted = request.tests && new Set(request.tests);
  const taken = new Set([CONTROL_TEST]);
  for (const test of getTests(file)) {
    const title = getNames(test).slice(1).join(' > ');
    let name = title;
    for (let count = 2; taken.has(name); count += 1) name = `${title} (${count})`;
    taken.add(name);
    names.set(test, name);
    test.concurrent = false;
    if (wanted && !wanted.has(name)) test.mode = 'skip';
    else if (test.mode === 'run') unstarted.add(test);
    else startTest(name)({ outcome: 'skipped' });
  }
  for (const suite of getSuites(file)) {
    suite.concurrent = false;
    if (chosenIn(suite).length === 0) suite.mode = 'skip';
  }
}

const runner: VitestRunner = {
  config: {
    ...{ root: __dirname, setupFiles: [], tags: [], passWithNoTests: true, allowOnly: true },
    ...{ testTimeout: 0, hookTimeout: 0, retry: 0, maxConcurrency: 1 },
    sequence: { seed: 1, hooks: setup.isJest ? 'list' : 'stack', setupFiles: 'list' },
  } as unknown as VitestRunner['config'],
  importFile: () => (script.endsWith('.mjs') ? import(pathToFileURL(script).href) : require(script)),
  async onBeforeRunFiles([file]) {
    const error = file?.result?.errors?.[0];
    if (error || !file) failLoading(error ?? {});
    await settle();
    runControl();
    choose(file);
  },
  onBeforeRunSuite: (suite) => (suite.mode === 'run' ? begin(chosenIn(suite)[0]) : undefined),
  onBeforeRunTask: (test) => (test.mode === 'run' ? begin(test) : undefined),
  onBeforeTryTask: (test) => startCounting(names.get(test) ?? ''),
  runTask: (test) =>
    new Promise<void>((resolve, reject) => {
      interrupt = reject;
      Promise.resolve(getFn(test)()).then(resolve, reject);
    }).finally(() => {
      interrupt = undefined;
    }),
  async onAfterTryTask(test) {
    await Promise.all(test.promises ?? []);
    checkCount();
  },
  onAfterRunTask: (test) => (test === open?.test ? settle() : undefined),
  onAfterRunSuite(suite) {
    const errors = suite.result?.errors ?? [];
    if (errors.length === 0) return;
    open?.errors.push(...errors);
    // After a failed `beforeAll`, the runner skips the tests. Each of them fails with its error.
    for (const test of getTests(suite).filter((one) => unstarted.has(one))) {
      begin(test);
      open?.errors.push(...errors);
    }
  },
  extendTaskContext: (context) => Object.assign(context, { expect }),
};

/** An error outside every test comes from the student's own trials, and costs nothing. */
function onStrayError(error: unknown): void {
  open?.errors.push(processError(error));
  interrupt?.(error);
}

process.on('uncaughtException', onStrayError).on('unhandledRejection', onStrayError);
process.on('beforeExit', () => {
  const stop = interrupt;
  if (stop) later(() => stop(new Error('The test waits for a promise or a callback that nothing will complete.')));
});
if (setup.isJest) matchThrownAsJest();
setSafeTimers();
Error.stackTraceLimit = 30;
Object.assign(globalThis, { judgeFramework: createApi(setup.isJest) });
startTests([script], runner).then(() => {
  begin(undefined);
  runControl();
  emit({ type: 'finished' });
  exit(0);
}, failLoading);
