import { chooseFirstSolution } from '../../../authoring/first-solution.ts';
import { importTask } from '../../../authoring/import/companion.ts';
import { receiveBatch } from '../../../authoring/import/companion-server.ts';
import { type Imported, idOf } from '../../../authoring/import/draft.ts';
import { importKattis } from '../../../authoring/import/kattis/kattis.ts';
import { importTests } from '../../../authoring/import/tests.ts';
import { InputError } from '../../../model/diagnostic.ts';
import { proseLines } from '../../../reporters/shared/plain-text.ts';
import { EXIT, type ExitCode } from '../../exit-codes.ts';
import { readProblemFlags, sessionOptionsOf } from '../../flag-values.ts';
import { listenForInterrupt } from '../../interruption.ts';
import { openWorkspaceOrFolder } from '../../locate.ts';
import { say, warn } from '../../output.ts';
import { withReplacedNotice } from '../../replaced-files.ts';
import type { CompanionFlags, KattisFlags, TestsFlags } from './options.ts';
import { printImported } from './print.ts';

export function tests(flags: TestsFlags, folder: string): Promise<ExitCode> {
  const { id, group, sample, raw } = flags;
  const options = { ...sessionOptionsOf(flags), ...readProblemFlags(flags), id, group, sample, raw };
  const workspace = openWorkspaceOrFolder(flags);
  return runImport(workspace.root, (signal) => importTests(workspace, folder, { ...options, signal }));
}

export function kattis(flags: KattisFlags, path: string): Promise<ExitCode> {
  const onMeasuring = (): void => say('The package has no time limit. Timing its accepted submissions...');
  const options = {
    ...sessionOptionsOf(flags),
    ...readProblemFlags(flags),
    id: flags.id,
    passFail: flags.passFail,
    untrusted: !flags.allowUnconfined,
    onMeasuring,
  };
  const workspace = openWorkspaceOrFolder(flags);
  return runImport(workspace.root, (signal) => importKattis(workspace, path, { ...options, signal }));
}

export async function companion(flags: CompanionFlags): Promise<ExitCode> {
  const workspace = openWorkspaceOrFolder(flags);
  const options = { ...readProblemFlags(flags), id: flags.id };
  const signal = listenForInterrupt();
  // A bad id or first solution is refused before the user is asked for anything.
  idOf(flags.id);
  const solution = chooseFirstSolution(workspace, flags.language);
  const tasks = await receiveBatch({
    port: flags.port,
    signal,
    onListening: (port) => say(`Listening on 127.0.0.1:${port}. Click Competitive Companion on a problem's page.`),
    onRefusal: (reason) => warn(`Refused a request: ${reason}.`),
  });
  const ids: string[] = [];
  for (const task of tasks) {
    try {
      await withReplacedNotice(workspace.root, () => {
        const imported = importTask(workspace, task, options, ids, solution);
        printImported(imported, workspace.root);
        ids.push(imported.id);
      });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      process.stderr.write(`${proseLines(error.message).join('\n')}\n`);
    }
  }
  if (signal.aborted) return EXIT.interrupted;
  return ids.length === tasks.length ? EXIT.ok : EXIT.badInput;
}

async function runImport(root: string, work: (signal: AbortSignal) => Promise<Imported>): Promise<ExitCode> {
  const signal = listenForInterrupt();
  try {
    await withReplacedNotice(root, async () => printImported(await work(signal)));
    return EXIT.ok;
  } catch (error) {
    if (signal.aborted) return EXIT.interrupted;
    throw error;
  }
}
