import { CommanderError } from 'commander';
import { formatDiagnostic, InputError, messageOf } from '../model/diagnostic.ts';
import { proseLines } from '../reporters/shared/plain-text.ts';
import { EXIT, type ExitCode } from './exit-codes.ts';
import { createProgram } from './program.ts';

// A reader such as `head` may leave early, and a terminal may close. The reports are still wanted.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
// But output that was sent to a file and did not fit must not pass for whole.
process.stdout.on('error', ({ code }: NodeJS.ErrnoException) => {
  if (code !== 'ENOSPC' && code !== 'EDQUOT') return;
  process.once('exit', () => {
    process.exitCode = EXIT.judgeError;
  });
  complain(`The judge failed: its output could not be written (${code}).`);
});

createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    process.exitCode = explain(error);
  });

function explain(error: unknown): ExitCode {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
  if (error instanceof InputError) {
    complain(error.faults.map(formatDiagnostic).join('\n'));
    return EXIT.badInput;
  }
  // The system's refusals, such as a full disk, say enough. Anything else is a bug, and its stack will be wanted.
  const isBug = error instanceof Error && !('syscall' in error);
  complain(`The judge failed: ${isBug ? error.stack : messageOf(error)}`);
  return EXIT.judgeError;
}

function complain(text: string): void {
  process.stderr.write(`${proseLines(text).join('\n')}\n`);
}
