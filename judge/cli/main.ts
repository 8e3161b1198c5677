import { CommanderError } from 'commander';
import { formatDiagnostic, InputError, messageOf } from '../model/diagnostic.ts';
import { proseLines } from '../reporters/shared/plain-text.ts';
import { EXIT, type ExitCode } from './exit-codes.ts';
import { createProgram } from './program.ts';

// A program such as `head` may close the pipe early, and a terminal may close. The reports must still be written.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
// But if stdout is a file and the disk is full, the exit code must show that the output is incomplete.
process.stdout.on('error', ({ code }: NodeJS.ErrnoException) => {
  if (code !== 'ENOSPC' && code !== 'EDQUOT') return;
  process.once('exit', () => {
    process.exitCode = EXIT.judgeError;
  });
  printError(`The judge failed: its output could not be written (${code}).`);
});

createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    process.exitCode = reportError(error);
  });

function reportError(error: unknown): ExitCode {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
  if (error instanceof InputError) {
    printError(error.faults.map(formatDiagnostic).join('\n'));
    return EXIT.badInput;
  }
  // A system error, such as a full disk, has a clear message. Any other error is a bug, so its stack is printed.
  const isBug = error instanceof Error && !('syscall' in error);
  printError(`The judge failed: ${isBug ? error.stack : messageOf(error)}`);
  return EXIT.judgeError;
}

function printError(text: string): void {
  process.stderr.write(`${proseLines(text).join('\n')}\n`);
}
