import type { Crash, Measurement } from './execution.ts';
import type { Limits } from './problem.ts';
import type { CaseVerdict } from './report/report.ts';
import { formatBytes, formatTime } from './units.ts';

export type RunFacts = Measurement & { readonly crash?: Crash };

export function wallLimitMs(limits: Limits): number {
  return 2 * limits.cpuMs + 1000;
}

/** Gives the verdict of a run that passed a limit or crashed. Otherwise it gives undefined, and the checker decides. */
export function judgeRun(limits: Limits, run: RunFacts): CaseVerdict | undefined {
  if (run.stoppedFor === 'output' || run.outputBytes > limits.outputBytes) {
    return { verdict: 'OLE', message: `output passed the limit of ${formatBytes(limits.outputBytes)}` };
  }
  if (run.stoppedFor === 'memory' || run.stoppedFor === 'stack' || run.memoryBytes > limits.memoryBytes) {
    const hint = run.stoppedFor === 'stack' || run.signal === 'SIGSEGV' ? ', as stack: is a recursion endless?' : '';
    return { verdict: 'MLE', message: `memory passed the limit of ${formatBytes(limits.memoryBytes)}${hint}` };
  }
  if (run.crash?.outOfHeap) {
    return { verdict: 'MLE', message: `ran out of heap under the limit of ${formatBytes(limits.memoryBytes)}` };
  }
  if (run.stoppedFor === 'cpu' || run.cpuMs > limits.cpuMs) {
    return { verdict: 'TLE', message: `CPU time passed the limit of ${formatTime(limits.cpuMs)}` };
  }
  if (run.stoppedFor === 'wall' || run.wallMs > wallLimitMs(limits)) {
    const limit = formatTime(wallLimitMs(limits));
    return { verdict: 'TLE', message: `wall time passed the limit of ${limit}: it slept or waited` };
  }
  if (run.exitCode !== 0 || run.stoppedFor !== null) return { verdict: 'RE', message: describeCrash(run) };
  return undefined;
}

const SIGNAL_CAUSES: Readonly<Record<string, string>> = {
  SIGSEGV: 'invalid memory access',
  SIGBUS: 'invalid memory access',
  SIGFPE: 'division by zero, or another arithmetic fault',
  SIGABRT: 'aborted',
  SIGILL: 'illegal instruction; often a function that returns no value',
  SIGXFSZ: 'wrote too large a file',
};

function describeCrash({ stoppedFor, signal, exitCode, crash }: RunFacts): string {
  if (stoppedFor === 'threads') return 'started too many threads';
  if (stoppedFor === 'scratch') return 'wrote too much to its scratch folder';
  const cause = signal && SIGNAL_CAUSES[signal];
  const ending = signal ? `${signal}${cause ? ` (${cause})` : ''}` : `exit code ${exitCode}`;
  const what = crash?.exception ? `${signal ? `${signal}: ` : ''}${crash.exception}` : ending;
  const where = crash?.location ? ` at ${crash.location.file}:${crash.location.line}` : '';
  return `${what}${where}${crash?.hint ? `. ${crash.hint}` : ''}`;
}
