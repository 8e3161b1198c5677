import { addAbortSignal } from 'node:stream';
import { contentOf } from '../../../files/content.ts';
import { listTests } from '../../../grading/suites/list-tests.ts';
import type { ExecRun } from '../../../model/commands/exec.ts';
import type { Content } from '../../../model/content.ts';
import { InputError } from '../../../model/diagnostic.ts';
import { formatBytes, MB } from '../../../model/units.ts';
import { execLines, TYPING_PROMPT, verdictLines } from '../../../reporters/terminal/exec.ts';
import { dim, styleOf } from '../../../reporters/terminal/style.ts';
import { execFile, findCase } from '../../../solving/exec/exec.ts';
import { readNamedFile } from '../../../solving/exec/named-file.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { listenForInterrupt } from '../../interruption.ts';
import { openWorkspaceOrFolder, resolveTypedPath } from '../../locate.ts';
import { viewOf } from '../../output.ts';
import { withFileSession } from './file-session.ts';
import type { ExecFlags } from './options.ts';

const MAX_INPUT_BYTES = 256 * MB;
const LINE_FEED = 0x0a;

export async function exec(flags: ExecFlags, typed: string): Promise<ExitCode> {
  const signal = listenForInterrupt();
  const workspace = openWorkspaceOrFolder(flags);
  const file = readNamedFile(workspace, resolveTypedPath(typed, workspace), flags.problem);
  const outcome = await withFileSession(workspace, flags, file.entry, async (session) => {
    const plan = { ...file, signal, readInput: () => readStdin(signal) };
    if (flags.case === undefined) return execFile(plan, session);
    const problem = file.problem && (await listTests(file.problem, { ...session, signal }));
    return execFile({ ...plan, problem, listed: findCase(problem, flags.case) }, session);
  });
  if (signal.aborted) return EXIT.interrupted;
  const style = { ...styleOf(process.stderr), ...viewOf({}) };
  if ('compileError' in outcome) {
    printLines(verdictLines({ verdict: 'CE', message: outcome.compileError }, style));
    return EXIT.attention;
  }
  if ('judgeError' in outcome) {
    printLines(verdictLines({ verdict: 'JE', message: outcome.judgeError }, style));
    return EXIT.judgeError;
  }
  await printOutput(outcome);
  printLines(execLines(outcome, style));
  const verdict = (outcome.result ?? outcome.failure)?.verdict ?? 'AC';
  if (verdict === 'JE') return EXIT.judgeError;
  return verdict === 'AC' ? EXIT.ok : EXIT.attention;
}

async function readStdin(signal: AbortSignal): Promise<Content> {
  if (process.stdin.isTTY) printLines([dim(TYPING_PROMPT, styleOf(process.stderr))]);
  const chunks: Buffer[] = [];
  let sizeBytes = 0;
  for await (const chunk of addAbortSignal(signal, process.stdin)) {
    chunks.push(chunk);
    sizeBytes += chunk.length;
    if (sizeBytes > MAX_INPUT_BYTES) {
      throw new InputError(`The input is larger than ${formatBytes(MAX_INPUT_BYTES)}. Give a smaller one.`);
    }
  }
  return contentOf(Buffer.concat(chunks));
}

/** Writes the program's own bytes. A line that it left open is ended on stderr, so that stdout stays exact. */
async function printOutput({ stdout, stderr }: ExecRun): Promise<void> {
  const isOpen = (bytes: Buffer): boolean => bytes.length > 0 && bytes.at(-1) !== LINE_FEED;
  await new Promise((resolve) => process.stdout.write(stdout, resolve));
  if (isOpen(stdout) && process.stdout.isTTY && process.stderr.isTTY) process.stderr.write('\n');
  process.stderr.write(stderr);
  if (isOpen(stderr)) process.stderr.write('\n');
}

function printLines(lines: readonly string[]): void {
  process.stderr.write(`${lines.join('\n')}\n`);
}
