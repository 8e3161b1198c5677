// Runs one process of a suite, and reads its events.
import * as z from 'zod';
import type { Executor } from '../../executor/executor.ts';
import { bytesOf, contentOf } from '../../files/content.ts';
import { verbatim } from '../../messages/message.ts';
import { TEST_FAILURES } from '../../messages/suites.ts';
import { discardExecution, type Execution } from '../../model/execution.ts';
import { judgeRun } from '../../model/judge-run.ts';
import type { Files, Limits, Program } from '../../model/problem.ts';
import type { CaseVerdict } from '../../model/report/report.ts';
import { CONTROL_TEST, SUITE_EVENTS, type SuiteEvent, type TestFailure } from '../../model/suites.ts';
import { MB } from '../../model/units.ts';

export type EndedTest = Extract<SuiteEvent, { type: 'ended' }>;

export interface SuiteJob {
  readonly program: Program;
  readonly limits: Limits;
  /** The files of the working folder. */
  readonly files: Files;
  readonly tests?: readonly string[];
  readonly fresh?: boolean;
  readonly alone?: boolean;
}

export interface SuiteProcess {
  /** Its output and files are already discarded. */
  readonly execution: Execution;
  readonly ended: ReadonlyMap<string, EndedTest>;
  /** The test in which the process ended. */
  readonly open?: string;
  readonly loadFailure?: TestFailure;
  /** The outcomes of the control test. There is none unless the solution was loaded. */
  readonly controls: readonly EndedTest['outcome'][];
  readonly isFinished: boolean;
}

const MAX_EVENT_BYTES = 64 * MB;
const MESSAGE_LENGTH = 2000;

// Most runs have no suite, so the schema is made on use.
const eventSchema: z.ZodType<SuiteEvent> = z.lazy(() => {
  const failure = z.object({
    name: z.string().optional(),
    message: z.string(),
    file: z.string().optional(),
    line: z.int().optional(),
  });
  return z.discriminatedUnion('type', [
    z.object({ type: z.literal('load-failed'), failure }),
    z.object({ type: z.literal('started'), test: z.string() }),
    z.object({
      type: z.literal('ended'),
      test: z.string(),
      outcome: z.enum(['passed', 'failed', 'error', 'skipped']),
      failure: failure.optional(),
      cpuMs: z.number(),
      printed: z.string().optional(),
    }),
    z.object({ type: z.literal('finished') }),
  ]);
});

export async function runProcess(executor: Executor, job: SuiteJob, signal: AbortSignal): Promise<SuiteProcess> {
  const { tests, ...rest } = job;
  const input = contentOf(`${JSON.stringify({ tests })}\n`);
  const execution = await executor.execute({ ...rest, input, collect: [SUITE_EVENTS], isSolution: true }, signal);
  try {
    const written = execution.files?.[SUITE_EVENTS];
    const lines = written ? bytesOf(written, 0, MAX_EVENT_BYTES).toString().split('\n') : [];
    return { execution, ...summarise(lines.flatMap(readEvent)) };
  } finally {
    discardExecution(execution);
  }
}

/** A limit may cut the last line short. */
function readEvent(line: string): SuiteEvent[] {
  try {
    return [eventSchema.parse(JSON.parse(line, (_key, value) => value ?? undefined))];
  } catch {
    return [];
  }
}

function summarise(events: readonly SuiteEvent[]): Omit<SuiteProcess, 'execution'> {
  const ended = new Map<string, EndedTest>();
  const controls: EndedTest['outcome'][] = [];
  let open: string | undefined;
  for (const event of events) {
    if (event.type === 'started' && event.test !== CONTROL_TEST) open = event.test;
    if (event.type !== 'ended') continue;
    if (event.test === open) open = undefined;
    if (event.test === CONTROL_TEST) controls.push(event.outcome);
    // A test that passed may still fail in its tear-down, but no later event takes back a failure.
    else if ((ended.get(event.test)?.outcome ?? 'passed') === 'passed') ended.set(event.test, event);
  }
  const loadFailure = events.find((event) => event.type === 'load-failed')?.failure;
  return { ended, open, loadFailure, controls, isFinished: events.some(({ type }) => type === 'finished') };
}

/** Says why a process did not reach its end. */
export function judgeEnding({ execution }: SuiteProcess, limits: Limits): CaseVerdict {
  return judgeRun(limits, execution) ?? { verdict: 'RE', message: TEST_FAILURES.endedEarly() };
}

/** A failed assertion is shown in the framework's words alone. */
export function describeFailure({ name, message }: TestFailure, isAssertion = false): ReturnType<typeof verbatim> {
  const isNamed = name && !message.startsWith(name) && !(isAssertion && message);
  const text = isNamed ? [name, message].filter(Boolean).join(': ') : message;
  return verbatim(text.length > MESSAGE_LENGTH ? `${text.slice(0, MESSAGE_LENGTH)}…` : text);
}
