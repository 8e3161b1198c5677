import { bytesOf } from '../../files/content.ts';
import { HINTS } from '../../messages/cases.ts';
import { MessageError } from '../../messages/error.ts';
import { MACHINE_FAULTS, MACHINE_LIMITS, MACHINE_WARNINGS } from '../../messages/machine.ts';
import type { Message } from '../../messages/message.ts';
import { InputError } from '../../model/diagnostic.ts';
import { judgeRun, type RunFacts } from '../../model/judge-run.ts';
import type { Limits, Program } from '../../model/problem.ts';
import { formatBytes, formatTime, MB } from '../../model/units.ts';
import type { InheritedLimits } from '../../runner/inherited-limits.ts';

/** A stack overflow is graded if the stack may grow this large. macOS allows just under 64 MB, and must pass. */
const FAIR_STACK_BYTES = 63 * MB;
/** Few problems allow more memory, so a higher stack limit is not worth a warning. */
const AMPLE_STACK_BYTES = 512 * MB;
/** What a program gets where the machine allows it. */
const USUAL = { openFiles: 1024, scratchBytes: 64 * MB };
/** A solution may have 256 threads, and its supervisor and interactor need some more. */
const THREADS_PER_SLOT = 300;
/** A program can pass its 256 threads for a moment, by about this many. */
const THREAD_BURST = 4096;
const FILES_OF_JUDGE = 56;
const FILES_PER_SLOT = 8;

const STACK_OVERFLOW = /overflowed its stack|stack-overflow/;
const NO_MEMORY = /memory|alloc|thread|resource temporarily|ENOMEM|EAGAIN/i;
const NO_THREAD = /(start|create)[\w ]{0,20}thread|thread_create|Resource temporarily unavailable|EAGAIN/i;
const START_AGAIN = 'Start the judge from a shell without that limit.';

/** Fewer programs run at once where they would use up each other's threads or open files. */
export function slotsWithin({ openFiles, freeThreads }: InheritedLimits, wanted: number): number {
  const byFiles = Math.floor((openFiles - FILES_OF_JUDGE) / FILES_PER_SLOT);
  if (byFiles < 1) {
    const needed = FILES_OF_JUDGE + FILES_PER_SLOT;
    throw new InputError(`\`ulimit -n\` allows ${openFiles} open files, and the judge needs ${needed}. ${START_AGAIN}`);
  }
  return Math.max(1, Math.min(wanted, byFiles, Math.floor(freeThreads / THREADS_PER_SLOT)));
}

export function warningsOfLimits(
  { perProcess, freeThreads }: InheritedLimits,
  wanted: number,
  slots: number,
): Message[] {
  const { stackBytes, addressBytes } = perProcess;
  const crash = stackBytes < FAIR_STACK_BYTES ? MACHINE_WARNINGS.asJudgeError() : MACHINE_WARNINGS.asRuntimeError();
  return [
    stackBytes < AMPLE_STACK_BYTES && MACHINE_WARNINGS.stack({ size: formatBytes(stackBytes), verdict: crash }),
    addressBytes < Infinity && MACHINE_WARNINGS.addressSpace({ size: formatBytes(addressBytes) }),
    freeThreads < THREADS_PER_SLOT && MACHINE_WARNINGS.threads(),
    slots < wanted && MACHINE_WARNINGS.fewerSlots({ slots, wanted }),
  ].filter((warning) => warning !== false);
}

/** Throws where an inherited limit may have spoiled the run. Gives a note where the run is graded in spite of one. */
export function checkInheritedLimits(
  { perProcess, openFiles, freeThreads }: InheritedLimits,
  limits: Limits,
  run: RunFacts & { readonly stderr: string },
): Message | undefined {
  const { stackBytes, addressBytes, cpuMs, fileBytes } = perProcess;
  const { signal, crash, stderr } = run;
  const blame = (limit: Message): never => {
    throw new MessageError(MACHINE_FAULTS.mayHaveFailed({ limit }));
  };
  // Some runtimes lose a write that does not fit, and still exit with 0.
  const lostOutput = run.outputBytes >= fileBytes && run.outputBytes <= limits.outputBytes;
  if (lostOutput) blame(MACHINE_LIMITS.fileSizeOf({ limit: formatBytes(fileBytes) }));
  // A limit of the problem's that was really passed decides, whatever the machine allows.
  if (judgeRun(limits, { ...run, exitCode: 0, crash: undefined })) return undefined;
  if (run.exitCode === 0 && !/^Exception in thread /m.test(stderr)) return undefined;

  if (fileBytes < USUAL.scratchBytes && (signal === 'SIGXFSZ' || /EFBIG|File too large/.test(stderr))) {
    blame(MACHINE_LIMITS.fileSizeOf({ limit: formatBytes(fileBytes) }));
  }
  if (cpuMs <= limits.cpuMs && (signal === 'SIGKILL' || signal === 'SIGXCPU')) {
    blame(MACHINE_LIMITS.cpuTimeOf({ limit: formatTime(cpuMs) }));
  }
  if (openFiles < USUAL.openFiles && /EMFILE|Too many open files/.test(stderr)) {
    blame(MACHINE_LIMITS.openFilesOf({ limit: openFiles }));
  }
  if (freeThreads < THREAD_BURST && NO_THREAD.test(stderr)) blame(MACHINE_LIMITS.threads());
  // A failed allocation can end a program in any way, so only an exception of another kind clears the limit.
  if (addressBytes < Infinity && (!crash?.exception || crash.outOfHeap || NO_MEMORY.test(crash.exception))) {
    blame(MACHINE_LIMITS.addressSpaceOf({ limit: formatBytes(addressBytes) }));
  }
  const mayHaveOverflowed = signal === 'SIGSEGV' || signal === 'SIGBUS' || STACK_OVERFLOW.test(stderr);
  if (stackBytes >= limits.memoryBytes || !mayHaveOverflowed) return undefined;
  if (stackBytes < FAIR_STACK_BYTES) blame(MACHINE_LIMITS.stackOf({ limit: formatBytes(stackBytes) }));
  return HINTS.smallStack({ limit: formatBytes(stackBytes) });
}

/** For a program that crashed with no /tmp or /dev/shm of its own. C's `tmpfile` and Python's `ThreadPool` need them. */
export function assertNeedsNoTmp({ files, main }: Program, stderr: string): void {
  const executable = files[main];
  const callsTmpfile = executable && /\0tmpfile(64)?\0/.test(bytesOf(executable, 0, MB).toString('latin1'));
  if (!callsTmpfile && !(stderr.includes('ThreadPool') && stderr.includes('SemLock'))) return;
  throw new MessageError(MACHINE_FAULTS.needsTmp());
}
