import type { Measurement } from '../../model/execution.ts';
import { KB, MB } from '../../model/units.ts';
import type { RunnerJob } from '../runner.ts';
import { folderLimitBytes } from '../scratch.ts';
import { signalName } from '../supervisor/protocol.ts';

// Node cannot set a child's limits or read its CPU time, but `sh` can do both. The shell's own messages go to fd 3.
// Only its message about a signal shows whether a status above 128 is a signal or an exit code.
const SCRIPT = `exec 4>&2 2>&3
limit() { ulimit "$1" "$2" || ulimit "$1" "$(ulimit -H "$1")"; }
ulimit -c 0; limit -t "$1"; limit -f "$2"; limit -v unlimited; limit -d unlimited
ulimit -S -s "$3" || ulimit -S -s "$(ulimit -H -s)"; shift 3
echo started >&3
(exec "$@" 2>&4 3>&- 4>&-)
status=$?; echo "ended $status" >&3; times >&3`;

const CPU_BACKSTOP_S = 2;
// The stack limit is above the memory limit, so that a sample catches endless recursion before it crashes.
const STACK_HEADROOM_BYTES = 64 * MB;
const FILE_BLOCK_BYTES = 512;
const SIGNAL_STATUS = 128;

export function shellArguments(job: RunnerJob): string[] {
  const { cpuMs, memoryBytes, outputBytes } = job.limits;
  const limits = [
    cpuMs / 1000 + CPU_BACKSTOP_S,
    Math.max(outputBytes, folderLimitBytes(job)) / FILE_BLOCK_BYTES + 1,
    (memoryBytes + STACK_HEADROOM_BYTES) / KB,
  ];
  return ['-c', SCRIPT, 'sh', ...limits.map((limit) => String(Math.ceil(limit))), ...job.argv];
}

/** Returns undefined if the shell was killed before it could report. */
export function readShellReport(report: string): Pick<Measurement, 'exitCode' | 'signal' | 'cpuMs'> | undefined {
  const found = /started\n(?<remark>.*)ended (?<status>\d+)\n.*\n(?<times>[^\n]+)/s.exec(report)?.groups;
  if (!found?.times) return undefined;
  const status = Number(found.status);
  const signalled = status > SIGNAL_STATUS && found.remark !== '';
  let cpuMs = 0;
  for (const [, minutes, seconds] of found.times.matchAll(/(\d+)m([\d.]+)s/g)) {
    cpuMs += 1000 * (60 * Number(minutes) + Number(seconds));
  }
  return { exitCode: signalled ? null : status, signal: signalled ? signalName(status - SIGNAL_STATUS) : null, cpuMs };
}
