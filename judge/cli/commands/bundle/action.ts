import { resolve } from 'node:path';
import { resolveLinks } from '../../../files/paths.ts';
import { bundleLines } from '../../../reporters/terminal/bundle.ts';
import { verdictLines } from '../../../reporters/terminal/exec.ts';
import { dim, styleOf } from '../../../reporters/terminal/style.ts';
import { bundleFile } from '../../../solving/bundle/bundle.ts';
import { checkOutFile, warnOfPlace, writeOutFile } from '../../../solving/bundle/out-file.ts';
import { readNamedFile } from '../../../solving/exec/named-file.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { listenForInterrupt } from '../../interruption.ts';
import { openWorkspaceOrFolder, resolveTypedPath } from '../../locate.ts';
import { shownPath, viewOf, warn } from '../../output.ts';
import { withFileSession } from '../exec/file-session.ts';
import type { BundleFlags } from './options.ts';

export async function bundle(flags: BundleFlags, typed: string): Promise<ExitCode> {
  const signal = listenForInterrupt();
  const workspace = openWorkspaceOrFolder(flags);
  const file = readNamedFile(workspace, resolveTypedPath(typed, workspace), flags.problem);
  const out = flags.out === undefined ? undefined : resolveLinks(resolve(flags.out));
  if (out) checkOutFile(out, file, flags.force === true);
  const outcome = await withFileSession(workspace, flags, file.entry, (session) => bundleFile(file, session, signal));
  if (signal.aborted) return EXIT.interrupted;
  const style = { ...styleOf(process.stderr), ...viewOf({}) };
  // Stdout holds the bundle and nothing else.
  const print = (lines: readonly string[]): void => void process.stderr.write(`${lines.join('\n')}\n`);
  if ('compileError' in outcome) {
    print(verdictLines({ verdict: 'CE', message: outcome.compileError }, style));
    return EXIT.attention;
  }
  if ('judgeError' in outcome) {
    print(verdictLines({ verdict: 'JE', message: outcome.judgeError }, style));
    return EXIT.judgeError;
  }
  if (outcome.check?.regression) {
    print(bundleLines(outcome.check, style));
    return EXIT.attention;
  }
  const kept = out ? writeOutFile(out, outcome.bytes) : [];
  if (!out) process.stdout.write(outcome.bytes);
  print([...bundleLines(outcome.check, style), ...(out ? [dim(`Wrote ${shownPath(out)}`, style)] : [])]);
  for (const text of [...outcome.warnings, ...kept, ...(out ? warnOfPlace(out, workspace) : [])]) warn(text);
  return EXIT.ok;
}
