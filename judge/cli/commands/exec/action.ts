import { addAbortSignal } from 'node:stream';
import { contentOf } from '../../../files/content.ts';
import { listTests } from '../../../grading/suites/list-tests.ts';
import type { Content } from '../../../model/content.ts';
import { InputError } from '../../../model/diagnostic.ts';
import { formatBytes, MB } from '../../../model/units.ts';
import { execLines, TYPING_PROMPT, verdictLines } from '../../../reporters/terminal/exec.ts';
import { dim, styleOf } from '../../../reporters/terminal/style.ts';
import type { DebugOutcome } from '../../../solving/debug/debug.ts';
import { type ExecOutcome, type ExecPlan, execFile, findCase } from '../../../solving/exec/exec.ts';
import { readNamedFile } from '../../../solving/exec/named-file.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { listenForInterrupt } from '../../interruption.ts';
import { openWorkspaceOrFolder, resolveTypedPath } from '../../locate.ts';
import { viewOf } from '../../output.ts';
import { withFileSession } from './file-session.ts';
import { LiveOutput } from './live-output.ts';
import type { ExecFlags } from './options.ts';

const MAX_INPUT_BYTES = 256 * MB;

export async function exec(flags: ExecFlags, typed: string): Promise<ExitCode> {
  if (flags.debug && flags.case === undefined) {
    throw new InputError('--debug keeps stdin for the debugger. Add --case NAME to give the program its input.');
  }
  const signal = listenForInterrupt();
  const workspace = openWorkspaceOrFolder(flags);
  const file = readNamedFile(workspace, resolveTypedPath(typed, workspace), flags.problem);
  const output = new LiveOutput();
  const outcome = await withFileSession(workspace, flags, file.entry, async (session) => {
    const plan = { ...file, signal, onOutput: output.show, readInput: () => readStdin(signal) };
    const run = async (chosen: ExecPlan): Promise<ExecOutcome | DebugOutcome> => {
      if (!flags.debug) return execFile(chosen, session);
      const { debugFile } = await import('../../../solving/debug/debug.ts');
      return debugFile(chosen, session, (advice) => printLines([dim(advice, styleOf(process.stderr))]));
    };
    if (flags.case === undefined) return run(plan);
    const problem = file.problem && (await listTests(file.problem, { ...session, signal }));
    return run({ ...plan, problem, listed: findCase(problem, flags.case) });
  });
  if (signal.aborted) return EXIT.interrupted;
  if ('debugged' in outcome) return outcome.debugged ? EXIT.ok : EXIT.attention;
  const style = { ...styleOf(process.stderr), ...viewOf({}) };
  if ('compileError' in outcome) {
    printLines(verdictLines({ verdict: 'CE', message: outcome.compileError }, style));
    return EXIT.attention;
  }
  if ('judgeError' in outcome) {
    printLines(verdictLines({ verdict: 'JE', message: outcome.judgeError }, style));
    return EXIT.judgeError;
  }
  await output.finish(outcome);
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

function printLines(lines: readonly string[]): void {
  process.stderr.write(`${lines.join('\n')}\n`);
}
