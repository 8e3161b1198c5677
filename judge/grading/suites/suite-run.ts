// Judges one solution on one file of tests. One process runs them all, with one test's limits. If it does not reach its
// end, the rest run in a new process, and only the first test of a process is charged with a crash or a limit.
import { type Executor, overrunFactor } from '../../executor/executor.ts';
import { keyOf } from '../../files/hash.ts';
import { CRASHES, FAILURES } from '../../messages/cases.ts';
import type { Message } from '../../messages/message.ts';
import { store } from '../../messages/stored.ts';
import { TEST_FAILURES } from '../../messages/suites.ts';
import { type Execution, mayHaveBeenKilled, type SourceLine } from '../../model/execution.ts';
import { judgeRun, wallLimitMs } from '../../model/judge-run.ts';
import type { Limits } from '../../model/problem.ts';
import type { CaseResult, CaseVerdict } from '../../model/report/report.ts';
import type { Framework, TestFailure } from '../../model/suites.ts';
import { formatBytes, formatTime, MB } from '../../model/units.ts';
import {
  describeFailure,
  type EndedTest,
  judgeEnding,
  runProcess,
  type SuiteJob,
  type SuiteProcess,
} from './process.ts';

export type TestResult = Omit<CaseResult, 'name' | 'group' | 'sample' | 'inputHash'>;

type TestVerdict = CaseVerdict & { readonly location?: SourceLine };

/** What a process gets for the framework itself, on top of a test's limits. */
const FRAMEWORK_COST: Readonly<Record<Framework, { cpuMs: number; memoryBytes: number }>> = {
  unittest: { cpuMs: 500, memoryBytes: 16 * MB },
  pytest: { cpuMs: 2000, memoryBytes: 48 * MB },
  junit4: { cpuMs: 2000, memoryBytes: 64 * MB },
  junit5: { cpuMs: 3000, memoryBytes: 64 * MB },
  vitest: { cpuMs: 1000, memoryBytes: 48 * MB },
};
const OUT_OF_MEMORY = /(^|\.)(OutOf)?MemoryError$/;

export function processLimits(limits: Limits, framework: Framework, timeScale: number): Limits {
  const { cpuMs, memoryBytes } = FRAMEWORK_COST[framework];
  const startMs = Math.round(cpuMs * Math.max(1, timeScale));
  return { ...limits, cpuMs: limits.cpuMs + startMs, memoryBytes: limits.memoryBytes + memoryBytes };
}

export class SuiteRun {
  readonly #results = new Map<string, TestResult>();
  /** The tests that are left, each list for a process of its own. */
  readonly #batches: (readonly string[])[];
  #running: Promise<void> | undefined;

  constructor(
    private readonly executor: Executor,
    private readonly job: SuiteJob & { readonly tests: readonly string[] },
    /** One test's limits. */
    private readonly limits: Limits,
    private readonly signal: AbortSignal,
  ) {
    this.#batches = [job.tests];
  }

  /** A process starts only when a result is wanted, so tests that can no longer change a score cost nothing more. */
  async resultOf(test: string, signal: AbortSignal): Promise<TestResult> {
    for (;;) {
      const result = this.#results.get(test);
      if (result) return result;
      signal.throwIfAborted();
      // A rejection stays, and makes a JE of each test that is left.
      this.#running ??= this.#runBatch().then(() => {
        this.#running = undefined;
      });
      await this.#running;
    }
  }

  async #runBatch(): Promise<void> {
    const tests = this.#batches.shift();
    if (!tests) throw new Error('The suite has no such test.');
    let run = await runProcess(this.executor, { ...this.job, tests }, this.signal);
    const isDoubtful = this.#machineMayHaveDecided(run);
    if (isDoubtful) run = await runProcess(this.executor, { ...this.job, tests, alone: true }, this.signal);
    const record = (test: string, verdict: TestVerdict): void => {
      const result = resultOf(verdict, run.execution, run.ended.get(test));
      this.#results.set(test, isDoubtful ? { ...result, rerun: true } : result);
    };
    const whole = this.#judgeWhole(run);
    if (whole) return tests.forEach((test) => void record(test, whole));

    const started = tests.filter((test) => run.ended.has(test) || test === run.open);
    const ending = this.#judgeEnding(run);
    if (ending.verdict === 'MLE' || ending.verdict === 'OLE') {
      // Memory and output are measured for the whole process, so any of its tests may have passed the limit.
      const cut = run.open === undefined ? Math.ceil(started.length / 2) : started.length - 1;
      const before = started.slice(0, cut);
      if (started.length > 1)
        return this.#queue(
          before,
          tests.filter((test) => !before.includes(test)),
        );
      record(started[0] ?? tests[0] ?? '', ending);
    } else {
      for (const test of tests) {
        const ended = run.ended.get(test);
        if (ended) record(test, this.#judgeTest(ended));
        else if (run.isFinished) record(test, { verdict: 'RE', message: TEST_FAILURES.notRun() });
      }
      if (!tests.some((test) => this.#results.has(test))) record(started[0] ?? tests[0] ?? '', ending);
    }
    this.#queue(tests.filter((test) => !this.#results.has(test)));
  }

  #queue(...batches: (readonly string[])[]): void {
    this.#batches.unshift(...batches.filter(({ length }) => length > 0));
  }

  #machineMayHaveDecided({ execution, ended, isFinished }: SuiteProcess): boolean {
    if (mayHaveBeenKilled(execution)) return true;
    if (execution.alone) return false;
    const isNear = (cpuMs: number, most: number): boolean => cpuMs > most && cpuMs < most * overrunFactor(false);
    if ([...ended.values()].some(({ cpuMs }) => isNear(cpuMs, this.limits.cpuMs))) return true;
    // Beside other programs, a process may run further past its limit than it may alone.
    if (isFinished && execution.cpuMs > this.job.limits.cpuMs) return true;
    // A later test is not charged, since it runs again in any case.
    return !isFinished && ended.size === 0 && execution.stoppedFor === 'wall';
  }

  /** Gives the verdict of every test, if the solution did not load or the framework cannot be trusted. */
  #judgeWhole(run: SuiteProcess): TestVerdict | undefined {
    const { loadFailure, controls, isFinished } = run;
    if (loadFailure || (controls.length === 0 && !isFinished)) {
      const cause = loadFailure ? judgeException(loadFailure, this.limits) : this.#judgeEnding(run);
      return { ...cause, message: TEST_FAILURES.notLoaded({ cause: cause.message }) };
    }
    const isTrusted = controls.every((outcome) => outcome === 'failed') && (!isFinished || controls.length >= 2);
    return isTrusted ? undefined : { verdict: 'WA', message: TEST_FAILURES.switchedOff() };
  }

  /** The message names the problem's own limit, without the framework's share. */
  #judgeEnding(run: SuiteProcess): TestVerdict {
    const { execution } = run;
    const ending = judgeEnding(run, this.job.limits);
    const isWaiting = execution.stoppedFor === 'wall' || execution.wallMs > wallLimitMs(this.job.limits);
    const stated = ending.verdict === 'MLE' || (ending.verdict === 'TLE' && !isWaiting);
    const shown = stated ? judgeRun({ ...this.job.limits, ...limitBehind(ending, this.limits) }, execution) : ending;
    return { ...(shown ?? ending), location: execution.crash?.location };
  }

  #judgeTest({ outcome, failure = { message: '' }, cpuMs }: EndedTest): TestVerdict {
    const { limits } = this;
    if (cpuMs > limits.cpuMs)
      return { verdict: 'TLE', message: FAILURES.cpuLimit({ limit: formatTime(limits.cpuMs) }) };
    if (outcome === 'passed') return { verdict: 'AC', message: describeFailure({ message: '' }) };
    if (outcome === 'skipped') return { verdict: 'WA', message: TEST_FAILURES.skipped() };
    if (outcome === 'error') return judgeException(failure, limits);
    return { verdict: 'WA', message: describeFailure(failure, true), location: locationOf(failure) };
  }
}

function limitBehind({ verdict }: CaseVerdict, { cpuMs, memoryBytes }: Limits): Partial<Limits> {
  return verdict === 'TLE' ? { cpuMs } : { memoryBytes };
}

function judgeException(failure: TestFailure, { memoryBytes }: Limits): TestVerdict {
  if (OUT_OF_MEMORY.test(failure.name ?? '')) {
    return { verdict: 'MLE', message: FAILURES.heapLimit({ limit: formatBytes(memoryBytes) }) };
  }
  const what: Message = describeFailure(failure);
  const location = locationOf(failure);
  const message = location ? CRASHES.placed({ what, place: `${location.file}:${location.line}` }) : what;
  return { verdict: 'RE', message, location };
}

function locationOf({ file, line }: TestFailure): SourceLine | undefined {
  return file && line ? { file, line } : undefined;
}

function resultOf({ verdict, message, location }: TestVerdict, execution: Execution, ended?: EndedTest): TestResult {
  const { memoryBytes, cached, machine, stderr } = execution;
  const round = (ms: number): number => Math.max(0, Math.round(ms * 10) / 10);
  const stored = store('message', message);
  const result = {
    verdict,
    ...stored,
    cpuMs: round(ended?.cpuMs ?? execution.cpuMs),
    wallMs: round(ended?.cpuMs ?? execution.wallMs),
    memoryBytes,
    cached,
    ...(machine && { machine }),
  };
  if (verdict === 'AC') return result;
  return {
    ...result,
    ...(location && { location }),
    ...(ended?.printed && { output: { text: ended.printed, cut: false } }),
    ...(!ended && stderr && { stderr }),
    // An object's address differs from run to run, and would hide a common mistake.
    ...(verdict === 'WA' && { outputHash: keyOf(stored.message.replace(/(0x|@)[\da-f]{6,}/g, '')).slice(0, 12) }),
  };
}
