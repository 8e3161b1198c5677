import { constants } from 'node:os';
import { bytesOf, contentOf, contentOfFile } from '../../files/content.ts';
import { hasFreeSpace } from '../../files/free-space.ts';
import { assignBlame } from '../../languages/build-faults.ts';
import { CompileError, type ToolResult } from '../../languages/language.ts';
import { BUILD_ERRORS, BUILD_FAULTS } from '../../messages/builds.ts';
import { MessageError } from '../../messages/error.ts';
import { MACHINE_FAULTS, MACHINE_LIMITS } from '../../messages/machine.ts';
import type { Message } from '../../messages/message.ts';
import { joinParts, trimMessage } from '../../messages/message.ts';
import { joinWithAnd } from '../../messages/phrases.ts';
import type { Measurement } from '../../model/execution.ts';
import { formatBytes, formatTime, KB, MB } from '../../model/units.ts';
import type { InheritedLimits } from '../../runner/inherited-limits.ts';
import { FullDisk } from '../../runner/machine-faults.ts';
import type { Runner, RunnerJob } from '../../runner/runner.ts';
import { removeFiles, type WorkDir } from './work-dir.ts';

export type Tool = Pick<RunnerJob, 'argv' | 'env' | 'readable'> & { readonly folder: string };

export const BUILD_LIMITS = { cpuMs: 30_000, wallMs: 180_000, memoryBytes: 1024 * MB, outputBytes: 4 * MB };
const TOOL_OUTPUT_BYTES = 64 * KB;
const QUOTED_LENGTH = 300;
const WRITABLE_BYTES = 1024 * MB;
/** A shell and the JVM report a death by signal as this plus the signal's number. */
const SIGNAL_STATUS = 128;
const NEEDED_THREADS = 300;
const NEEDED_OPEN_FILES = 256;

/** Runs one tool of a build. It gives a failure only where the source may be at fault, and throws where the machine is. */
export async function runTool(
  tool: Tool,
  runner: Runner,
  { workDir, inherited }: { readonly workDir: WorkDir; readonly inherited: InheritedLimits },
  signal: AbortSignal,
): Promise<ToolResult> {
  const attempt = async (): Promise<ToolResult> => {
    const stdio = workDir.createStdio(contentOf(''));
    try {
      const run = await runner.run({ ...tool, stdio, mayStartProcesses: true, limits: BUILD_LIMITS }, signal);
      assertWithinLimits(run, inherited);
      const printed = [stdio.stdout, stdio.stderr].map((path) => bytesOf(contentOfFile(path), 0, TOOL_OUTPUT_BYTES));
      const output = Buffer.concat(printed).toString();
      if (run.exitCode !== 0) assertMachineIsBlameless(run, output, tool.folder, inherited);
      return { ok: run.exitCode === 0, output };
    } finally {
      removeFiles(...Object.values(stdio));
    }
  };
  const outcome = await attempt();
  // A tool that failed with no message runs again, because a briefly full disk also loses the message.
  return outcome.ok || assignBlame(outcome.output).on !== 'nothing' ? outcome : attempt();
}

/** A build that passes a limit is a CE. A compiler that stalls or is killed is a JE. */
function assertWithinLimits({ stoppedFor, signal }: Measurement, limits: InheritedLimits): void {
  if (stoppedFor === 'cpu') throw new CompileError(BUILD_ERRORS.timeLimit({ limit: formatTime(BUILD_LIMITS.cpuMs) }));
  if (stoppedFor === 'memory' || stoppedFor === 'stack') {
    throw new CompileError(BUILD_ERRORS.memoryLimit({ limit: formatBytes(BUILD_LIMITS.memoryBytes) }));
  }
  if (stoppedFor === 'scratch') throw new CompileError(BUILD_ERRORS.wroteTooMuch());
  if (stoppedFor === 'wall') throw new MessageError(BUILD_FAULTS.neverEnded({ time: formatTime(BUILD_LIMITS.wallMs) }));
  if (signal && stoppedFor !== 'output') throw machineFault(limits, BUILD_FAULTS.signalled({ signal }));
}

function assertMachineIsBlameless(
  { exitCode }: Measurement,
  output: string,
  folder: string,
  limits: InheritedLimits,
): void {
  const blame = assignBlame(output);
  if (blame.on === 'source') return;
  if ((blame.on === 'disk' || blame.on === 'nothing') && !hasFreeSpace(folder, WRITABLE_BYTES)) throw new FullDisk();
  // A FullDisk error also fails the other running jobs, so a tool's message alone must not raise one.
  if (blame.on === 'disk')
    throw new MessageError(joinParts([new FullDisk().data, blame.line.slice(0, QUOTED_LENGTH)], '\n'));
  // If the machine's limit on a file's size is not lower than the judge's, the build exceeded the judge's limit.
  if (blame.on === 'file size' && limits.perProcess.fileBytes >= WRITABLE_BYTES)
    throw new CompileError(BUILD_ERRORS.wroteTooMuch());
  if (blame.on === 'signal') throw machineFault(limits, BUILD_FAULTS.partCrashed(), blame.line);
  if ('line' in blame) throw machineFault(limits, BUILD_FAULTS.notRun(), blame.line);
  const [signal] = Object.entries(constants.signals).find(([, number]) => SIGNAL_STATUS + number === exitCode) ?? [];
  if (signal) throw machineFault(limits, BUILD_FAULTS.signalled({ signal }));
  if (findLowLimits(limits).length > 0) throw machineFault(limits, BUILD_FAULTS.noError(), output);
}

function machineFault(limits: InheritedLimits, cause: Message, quoted = ''): Error {
  const low = findLowLimits(limits);
  const advice = low.length > 0 ? MACHINE_FAULTS.limited({ limits: joinWithAnd(low) }) : MACHINE_FAULTS.lowerJobs();
  return new MessageError(trimMessage(joinParts([cause, ' ', advice, '\n', quoted.slice(0, QUOTED_LENGTH)], '')));
}

/** The inherited limits that may starve a compiler, as users know them. */
function findLowLimits({ perProcess, openFiles, freeThreads }: InheritedLimits): Message[] {
  return [
    perProcess.addressBytes < Infinity && MACHINE_LIMITS.addressSpace(),
    perProcess.fileBytes < WRITABLE_BYTES && MACHINE_LIMITS.fileSize(),
    perProcess.cpuMs <= BUILD_LIMITS.cpuMs && MACHINE_LIMITS.cpuTime(),
    freeThreads < NEEDED_THREADS && MACHINE_LIMITS.processes(),
    openFiles < NEEDED_OPEN_FILES && MACHINE_LIMITS.openFiles(),
  ].filter((limit) => limit !== false);
}
