import { CRASHES, ENDINGS, FAILURES, HINTED, SIGNAL_CAUSES } from '../messages/cases.ts';
import type { Message, Part } from '../messages/message.ts';
import { joinParts, verbatim } from '../messages/message.ts';
import { NATIVE_CAUSES } from '../messages/native.ts';
import type { Crash, Measurement } from './execution.ts';
import type { Limits } from './problem.ts';
import type { CaseVerdict } from './report/report.ts';
import { formatBytes, formatTime } from './units.ts';

export type RunFacts = Measurement & { readonly crash?: Crash };

export function wallLimitMs(limits: Limits): number {
  return 2 * limits.cpuMs + 1000;
}

/**
 * Gives the verdict of a run that passed a limit, crashed, or did not end with the `exit` code that its case asks for.
 * Otherwise it gives undefined, and the checker decides.
 */
export function judgeRun(limits: Limits, run: RunFacts, exit?: number): CaseVerdict | undefined {
  if (run.stoppedFor === 'output' || run.outputBytes > limits.outputBytes) {
    return { verdict: 'OLE', message: FAILURES.outputLimit({ limit: formatBytes(limits.outputBytes) }) };
  }
  if (run.stoppedFor === 'memory' || run.stoppedFor === 'stack' || run.memoryBytes > limits.memoryBytes) {
    const describe =
      run.stoppedFor === 'stack' || run.signal === 'SIGSEGV' ? FAILURES.stackLimit : FAILURES.memoryLimit;
    const failure = describe({ limit: formatBytes(limits.memoryBytes) });
    const place = describe === FAILURES.stackLimit && placeOf(run.crash);
    return { verdict: 'MLE', message: place ? NATIVE_CAUSES.seeLine({ failure, place }) : failure };
  }
  if (run.crash?.outOfHeap) {
    return { verdict: 'MLE', message: FAILURES.heapLimit({ limit: formatBytes(limits.memoryBytes) }) };
  }
  if (run.stoppedFor === 'cpu' || run.cpuMs > limits.cpuMs) {
    return { verdict: 'TLE', message: FAILURES.cpuLimit({ limit: formatTime(limits.cpuMs) }) };
  }
  if (run.stoppedFor === 'wall' || run.wallMs > wallLimitMs(limits)) {
    const limit = formatTime(wallLimitMs(limits));
    return { verdict: 'TLE', message: FAILURES.wallLimit({ limit }) };
  }
  if (exit !== undefined && !hasCrashed(run)) return judgeExitCode(run.exitCode ?? 0, exit);
  if (run.exitCode !== 0 || run.stoppedFor !== null) return { verdict: 'RE', message: describeCrash(run) };
  return undefined;
}

export function judgeExitCode(actual: number, expected: number): CaseVerdict | undefined {
  return actual === expected ? undefined : { verdict: 'WA', message: FAILURES.exitCode({ expected, actual }) };
}

/** A runtime ends a crashed program with an ordinary code, such as 1, so only its report tells the two apart. */
function hasCrashed({ exitCode, stoppedFor, crash = {} }: RunFacts): boolean {
  // A hint is no sign of a crash: a program that catches an error and prints it gets one too.
  const isReported = Boolean(crash.exception ?? crash.restated ?? crash.location);
  return exitCode === null || stoppedFor !== null || (exitCode !== 0 && isReported);
}

const CAUSE_BY_SIGNAL: Readonly<Record<string, Message>> = {
  SIGSEGV: SIGNAL_CAUSES.memory(),
  SIGBUS: SIGNAL_CAUSES.memory(),
  SIGFPE: SIGNAL_CAUSES.arithmetic(),
  SIGABRT: SIGNAL_CAUSES.aborted(),
  SIGILL: SIGNAL_CAUSES.instruction(),
  SIGXFSZ: SIGNAL_CAUSES.fileSize(),
};

function describeCrash({ stoppedFor, signal, exitCode, crash }: RunFacts): Message {
  if (stoppedFor === 'threads') return FAILURES.threads();
  if (stoppedFor === 'scratch') return FAILURES.scratch();
  const what = describeEnding(signal, exitCode, crash?.restated ?? crash?.exception);
  const place = placeOf(crash);
  const wantsInput = typeof what === 'object' && 'id' in what && what.id === FAILURES.moreInput.id;
  const failure = !place ? what : wantsInput ? FAILURES.moreInputAt({ place }) : CRASHES.placed({ what, place });
  return crash?.hint ? HINTED.hinted({ failure, hint: crash.hint }) : failure;
}

function placeOf({ location }: Crash = {}): string | undefined {
  return location && `${location.file}:${location.line}`;
}

function describeEnding(signal: string | null, exitCode: number | null, exception: Part | undefined): Message {
  if (!signal) return exception ? joinParts([exception], '') : ENDINGS.exitCode({ code: String(exitCode) });
  if (exception) return ENDINGS.signalled({ signal, exception });
  const cause = CAUSE_BY_SIGNAL[signal];
  return cause ? ENDINGS.signal({ signal, cause }) : verbatim(signal);
}
